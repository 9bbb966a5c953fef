package io.diwall.cli;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the Python tool's flags that do nothing here, so that its scripts keep running. */
final class LegacyOptions {
  private final Set<String> used = new LinkedHashSet<>();

  @Option(names = "--stealth", hidden = true)
  void stealth(boolean given) {
    note(given, "--stealth does nothing: Diwall does not hide that it is automated.");
  }

  @Option(names = "--shadow-dom", hidden = true)
  void shadowDom(boolean given) {
    note(given, "--shadow-dom does nothing: shadow roots are always included.");
  }

  @Option(
      names = {"--som-brut", "--som-rafraichir"},
      hidden = true)
  void markModes(boolean[] given) {
    note(
        given != null && given.length > 0,
        "--som-brut and --som-rafraichir do nothing: a mark always names one element.");
  }

  @Option(names = "--guide-version", hidden = true)
  void guideVersion(@Nullable String version) {
    note(version != null, "--guide-version does nothing: there is no guide lock.");
  }

  @Option(
      names = {"--source-scenario", "--chainage"},
      hidden = true)
  void internal(@Nullable List<String> values) {
    note(
        values != null && !values.isEmpty(),
        "--source-scenario and --chainage do nothing: both come from the scenario file.");
  }

  private void note(boolean given, String notice) {
    if (given) {
      used.add(notice);
    }
  }

  void warn() {
    used.forEach(Output::note);
  }
}
