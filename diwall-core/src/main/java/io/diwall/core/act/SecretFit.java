package io.diwall.core.act;

import io.diwall.VaultEntry;
import io.diwall.core.secrets.detection.SensitiveWords;

/** The kind of field that a secret may go into. A label is page text, so it proves little. */
enum SecretFit {
  PASSWORD("a single-line password field"),
  KEY("a field that takes a token or key, and is no search box"),
  SHORT_TEXT("a single-line field that is no search box");

  final String wanted;

  SecretFit(String wanted) {
    this.wanted = wanted;
  }

  /** A secret counts as a login password unless its name says that it is something else. */
  static SecretFit of(VaultEntry entry) {
    if (entry.kind() == VaultEntry.Kind.IDENTIFIER) {
      return SHORT_TEXT;
    }
    return entry.kind() == VaultEntry.Kind.TOTP_SEED || SensitiveWords.namesAKey(entry.name())
        ? KEY
        : PASSWORD;
  }

  boolean isMetBy(SecretFields.Focused field) {
    return switch (this) {
      case PASSWORD -> field.isPassword();
      case KEY -> field.isPassword() || (field.sensitive() && !field.search());
      case SHORT_TEXT -> field.isPassword() || (field.singleLine() && !field.search());
    };
  }
}
