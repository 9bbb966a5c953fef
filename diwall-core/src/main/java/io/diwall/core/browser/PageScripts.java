package io.diwall.core.browser;

import io.diwall.core.io.TextFiles;
import io.diwall.core.secrets.detection.Vocabulary;
import io.diwall.core.support.Json;
import io.diwall.core.support.Roles;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scripts that run in pages. */
final class PageScripts {
  static final String HAND_OVER = read("hand-over");
  static final String SITE_STORAGE = read("site-storage");
  static final String SCRIPT_RESULT = read("script-result");

  private static final String HOOKS = read("hooks") + read("canvas") + read("passkeys");
  private static final String AGENT =
      Stream.of(
              "registry",
              "semantics",
              "names",
              "geometry",
              "hits",
              "describe",
              "usable",
              "columns",
              "captions",
              "pictures",
              "reach",
              "stretches",
              "scan",
              "watch",
              "idle",
              "messages",
              "loading",
              "aim",
              "pointer",
              "scrolling",
              "editors",
              "choices",
              "fields",
              "typing",
              "forms",
              "wholeness",
              "durable",
              "owner",
              "agent")
          .map(PageScripts::read)
          .collect(Collectors.joining("\n"));

  private static final String WORDS =
      Json.object()
          .put("roles", Roles.ARIA)
          .put("csrf", Vocabulary.CSRF.source())
          .put("button", Vocabulary.BUTTON.source())
          .put("valueColumn", Vocabulary.VALUE_COLUMN.source())
          .toString();

  private PageScripts() {}

  static String hooks(String channel) {
    return "((CHANNEL) => {\n" + HOOKS + "\n})('" + channel + "')";
  }

  /** A script for each new document, so that the agent need not be sent and compiled for each. */
  static String agentInWaiting(String channel) {
    return "globalThis." + channel + "Make = () => " + agent(channel);
  }

  /** An expression for that agent. It is undefined in a document that came without the script. */
  static String waitingAgent(String channel) {
    return "Object.getOwnPropertyDescriptor(globalThis, '" + channel + "Make')?.value()";
  }

  /** An expression for the document's agent, which is made on first use. */
  static String agent(String channel) {
    return "globalThis."
        + channel
        + " ??= ((CHANNEL, WORDS) => {'use strict';\n"
        + AGENT
        + "\nreturn agent})('"
        + channel
        + "', "
        + WORDS
        + ")";
  }

  /** A file that holds one function loses the semicolon that the formatter ends it with. */
  private static String read(String name) {
    String script =
        TextFiles.resource(
                PageScripts.class.getResourceAsStream("/io/diwall/core/page/" + name + ".js"))
            .strip();
    return name.contains("-") && script.endsWith(";")
        ? script.substring(0, script.length() - 1)
        : script;
  }
}
