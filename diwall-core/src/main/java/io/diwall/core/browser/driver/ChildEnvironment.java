package io.diwall.core.browser.driver;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The environment of the driver and the browser: what they need to run, and none of the host's
 * keys.
 */
public final class ChildEnvironment {
  private static final Pattern NEEDED =
      Pattern.compile(
          "(?i)PATH|HOME|LANG|LANGUAGE|LC_\\w+|TZ|TMPDIR|TEMP|TMP|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY"
              + "|XDG_(RUNTIME_DIR|CACHE_HOME|CONFIG_HOME|DATA_DIRS|DATA_HOME)|FONTCONFIG_(FILE|PATH)|LD_LIBRARY_PATH"
              + "|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS"
              + "|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|PROGRAM(FILES.*|DATA)");

  /** Chromium puts a socket 46 characters below its temporary folder, and such paths end at 104. */
  private static final int MAX_TEMPORARY_PATH = 57;

  private ChildEnvironment() {}

  /** What a killed browser leaves in its temporary folder then goes with the scratch folder. */
  public static Map<String, String> forBrowser(Path scratch) {
    Map<String, String> env = needed();
    if (scratch.toString().length() <= MAX_TEMPORARY_PATH) {
      env.put("TMPDIR", scratch.toString());
    }
    // Under a locale that is unset, not installed or not UTF-8, Chromium drops a file's name for
    // one accent. The language, which it reads from the same variables, stays as it was.
    Stream.of("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
        .map(name -> env.getOrDefault(name, ""))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .ifPresent(language -> env.put("LANGUAGE", language));
    env.put("LC_ALL", "C.UTF-8");
    return env;
  }

  private static Map<String, String> needed() {
    var env = new HashMap<>(System.getenv());
    env.keySet().removeIf(name -> !NEEDED.matcher(name).matches());
    return env;
  }

  static Map<String, String> forDriver(Path scratch) {
    Map<String, String> env = needed();
    env.put("PW_LANG_NAME", "java");
    env.put("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");
    for (String name : List.of("TMPDIR", "TEMP", "TMP")) {
      env.put(name, scratch.toString());
    }
    return env;
  }

  /** With this setting Playwright prints every message from inside the host's JVM, out of reach. */
  public static boolean logsChannel() {
    return Objects.requireNonNullElse(System.getenv("DEBUG"), "").contains("pw:channel");
  }

  public static void refuseChannelLogging() {
    if (logsChannel()) {
      throw new Fault(
          ErrorCodes.UNSAFE_DEBUG,
          "a DEBUG variable without pw:channel",
          "a setting that would print typed secrets, cookies and unmasked captures",
          "No browser was started. Unset DEBUG.");
    }
  }
}
