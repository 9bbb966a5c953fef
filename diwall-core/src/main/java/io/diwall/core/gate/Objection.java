package io.diwall.core.gate;

import io.diwall.Question;
import io.diwall.VaultEntry;
import io.diwall.core.text.Texts;
import io.diwall.internal.ReservedEntries;
import java.util.Optional;

/**
 * One reason why a request waits for the owner.
 *
 * @param rule the reason in words, not yet cleaned
 * @param secret the one that it carries, if that is the reason
 * @param remedy how the owner can allow it in advance
 */
record Objection(
    Question.Kind kind,
    String origin,
    String rule,
    Optional<VaultEntry> secret,
    Optional<String> remedy) {
  static Objection ofRule(String origin, String rule) {
    return new Objection(Question.Kind.REQUEST, origin, rule, Optional.empty(), Optional.empty());
  }

  static Objection ofSecret(String origin, VaultEntry carried) {
    VaultEntry secret = ReservedEntries.replacedBy(carried).orElse(carried);
    return new Objection(
        Question.Kind.SECRET_TO_ANOTHER_SITE,
        origin,
        "it carries the secret "
            + Texts.quote(secret.name())
            + " of "
            + secret.origin()
            + " to another site",
        Optional.of(secret),
        Optional.of(Remedies.allowSending(secret, origin)));
  }

  static Objection ofUnnamedSite(String origin) {
    return new Objection(
        Question.Kind.DATA_TO_AN_UNNAMED_SITE,
        origin,
        "the agent wrote this address after a login, and you have not named the site",
        Optional.empty(),
        Optional.of(Remedies.trust(origin)));
  }

  /** Whether an answer holds for the like of it, for the rest of the session. */
  boolean isRemembered() {
    return kind != Question.Kind.REQUEST;
  }
}
