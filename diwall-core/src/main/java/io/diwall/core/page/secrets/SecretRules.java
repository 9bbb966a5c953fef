package io.diwall.core.page.secrets;

import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.guard.page.ShownSecret;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.internal.Kind;

/** What the author of a step may do with secrets. The page asks at the moment that it knows. */
public interface SecretRules {
  /** How closely the secrets in a page's fields are watched during a step. */
  enum Watch {
    NONE,
    /** Each stays whole, or is taken out. */
    FIELDS,
    /** Besides, no key may move, copy or search one. */
    FIELDS_AND_KEYS
  }

  Watch watchDuring(Kind kind);

  /** May refuse a step that could send a form with a secret in it. */
  void beforeActing(Kind kind);

  /** May refuse the field that has the focus, just before a secret is read for it. */
  void beforeTyping(SecretField field, FieldRequirement requirement);

  /** May refuse the form that a stored password, token or key would go into. */
  void beforeTypingStored(SecretField field, VaultEntry entry);

  /** May refuse the form that an entry's replacement would go into. */
  void beforeTypingReplacement(SecretField field, VaultEntry entry);

  /** Returns the entry under which a password is stored that is generated for a field. */
  VaultEntry beforeGenerating(SecretField field, VaultEntry named);

  /** Returns the entry under which a value is stored that the site makes. */
  VaultEntry newEntry(VaultEntry named);

  /** May refuse to make one-time codes from an entry. */
  void beforeUsingAsSeed(VaultEntry entry);

  /** Stores what a page shows at a target, or refuses to. */
  NewSecrets.Stored store(ShownSecret shown, Target target, VaultEntry named, Destination from);

  /** Whether a reply may say that hidden text holds certain words. */
  boolean mayLearnOfHiddenText();
}
