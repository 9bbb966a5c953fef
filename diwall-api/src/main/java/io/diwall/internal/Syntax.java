package io.diwall.internal;

/**
 * The language of a text. It decides how a parameter is escaped there, and how an export cleans it:
 * every text may take parameters, and all but a vault's names may hold a secret.
 */
public enum Syntax {
  PLAIN,
  /** Words copied from a page, to find an element by. */
  PAGE_WORDS,
  VAULT_NAME,
  URL,
  CSS,
  JSON,
  REGEX,
  SCRIPT
}
