package io.diwall.core.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.diwall.core.secrets.SensitiveWords;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scripts that run in pages. */
final class PageScripts {
  static final String HAND_OVER = read("hand-over");
  static final String SCRIPT_RESULT = read("script-result");

  private static final String HOOKS = read("hooks");
  private static final String AGENT =
      Stream.of(
              "registry",
              "semantics",
              "geometry",
              "describe",
              "captions",
              "scan",
              "watch",
              "pointer",
              "fields",
              "durable",
              "agent")
          .map(PageScripts::read)
          .collect(Collectors.joining("\n"));

  private PageScripts() {}

  static String hooks(String channel) {
    return "((CHANNEL) => {\n" + HOOKS + "\n})('" + channel + "')";
  }

  /** An expression for the document's agent, which is made on first use. */
  static String agent(String channel) {
    return "globalThis."
        + channel
        + " ??= ((CHANNEL, TOKEN_NAME) => {'use strict';\n"
        + AGENT
        + "\nreturn agent})('"
        + channel
        + "', /token|"
        + SensitiveWords.CSRF
        + "/i)";
  }

  /** A file that holds one function loses the semicolon that the formatter ends it with. */
  private static String read(String name) {
    try (InputStream in =
        requireNonNull(
            PageScripts.class.getResourceAsStream("/io/diwall/core/page/" + name + ".js"))) {
      String script = new String(in.readAllBytes(), UTF_8).strip();
      return name.contains("-") && script.endsWith(";")
          ? script.substring(0, script.length() - 1)
          : script;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
