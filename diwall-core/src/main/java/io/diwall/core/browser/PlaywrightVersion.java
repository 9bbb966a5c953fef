package io.diwall.core.browser;

import com.microsoft.playwright.Playwright;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.lang.module.ModuleDescriptor;
import java.util.Optional;

/** A host's build can put an older Playwright in place of ours, which would fail in odd ways. */
final class PlaywrightVersion {
  private static final String OLDEST = "1.60";

  private PlaywrightVersion() {}

  static void require() {
    // On the module path, a package has no version.
    String version =
        Optional.ofNullable(Playwright.class.getModule().getDescriptor())
            .flatMap(ModuleDescriptor::rawVersion)
            .orElse(Playwright.class.getPackage().getImplementationVersion());
    if (version != null
        && ModuleDescriptor.Version.parse(version).compareTo(ModuleDescriptor.Version.parse(OLDEST))
            < 0) {
      throw new Fault(
          ErrorCodes.DEPENDENCY_MISSING,
          "Playwright " + OLDEST + " or later",
          "version " + version,
          "Your build pins com.microsoft.playwright:playwright. Raise that version, or let Diwall"
              + " choose it.");
    }
  }
}
