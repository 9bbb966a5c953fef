package io.diwall.core.support;

import io.diwall.ErrorCodes;
import io.diwall.internal.Urls;

/**
 * How every Diwall knows a console, whichever process serves it. A host has many spellings, so it
 * goes by the path: a console answers under this one alone. hooks.js has it too.
 */
public final class ConsoleAddress {
  public static final String PATH = "/.diwall-console/";

  private ConsoleAddress() {}

  public static boolean matches(String url) {
    return url.contains(PATH) && Urls.withoutQuery(url).contains(PATH);
  }

  public static void refuse(String url) {
    if (matches(url)) {
      throw new Fault(
          ErrorCodes.URL_FORBIDDEN,
          "a site",
          "an owner's console",
          "Nothing was sent there. Only the owner opens it, in their own browser.");
    }
  }
}
