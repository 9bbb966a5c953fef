package io.diwall.core.page.secrets;

import io.diwall.VaultEntry;
import io.diwall.core.secrets.detection.SensitiveWords;

/** The kind of field that a secret may go into. A label is page text, so it proves little. */
public enum FieldRequirement {
  PASSWORD("a single-line password field"),
  KEY("a field that takes a token or key, and is no search box"),
  SHORT_TEXT("a single-line field that is no search box");

  public final String wanted;

  FieldRequirement(String wanted) {
    this.wanted = wanted;
  }

  /** A secret counts as a login password unless its name says that it is something else. */
  public static FieldRequirement of(VaultEntry entry) {
    if (entry.kind() == VaultEntry.Kind.IDENTIFIER) {
      return SHORT_TEXT;
    }
    return entry.kind() == VaultEntry.Kind.TOTP_SEED || SensitiveWords.namesAKey(entry.name())
        ? KEY
        : PASSWORD;
  }

  public boolean isMetBy(SecretField field) {
    return switch (this) {
      case PASSWORD -> field.isPassword();
      case KEY -> field.isPassword() || (field.sensitive() && !field.search());
      case SHORT_TEXT -> field.isPassword() || (field.singleLine() && !field.search());
    };
  }
}
