package io.diwall.core.gate;

import io.diwall.VaultEntry;

/** The one command with which an owner allows what Diwall would otherwise ask about. */
public final class Remedies {
  private Remedies() {}

  static String allowSending(VaultEntry secret, String origin) {
    return "diwall vault allow " + words(secret) + " --send-to " + word(origin);
  }

  /** A removed entry stays in the history, and its name is free. */
  public static String remove(VaultEntry entry) {
    return "diwall vault remove " + words(entry);
  }

  private static String words(VaultEntry entry) {
    return word(entry.origin())
        + " "
        + word(entry.name())
        + entry.account().map(account -> " --account " + word(account)).orElse("");
  }

  public static String trust(String origin) {
    return "--trust-site " + word(origin) + " (in Java, trustSites on the runner)";
  }

  /** A page or a model may have chosen the text, and the owner will paste it into a shell. */
  private static String word(String text) {
    return text.matches("\\w[\\w.:/@-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
