package io.diwall;

import java.util.Optional;

/**
 * Releases or refuses a secret. The strict broker releases an entry to its own origin only; a
 * host's broker can refuse more. An exception counts as a refusal.
 */
@FunctionalInterface
public interface CredentialBroker {
  /** Decides whether a value may be read from the vault, to go where the request says. */
  boolean releases(Request request);

  /** A secret, and where it would go. Hosts read this and never implement it. */
  interface Request {
    /** Returns the secret that is asked for. */
    VaultEntry entry();

    /** Returns the origin of the frame, or HTTP challenge, that would receive it. */
    String origin();

    /** Returns the cleaned address of the tab. Empty for an HTTP challenge. */
    Optional<String> pageUrl();

    /** Returns the field that has the focus. Empty unless the value is about to be typed. */
    Optional<Field> field();
  }

  /** A field, in the page's own words, cleaned. Hosts read this and never implement it. */
  interface Field {
    /** Returns an input's type, such as {@code password}, or else the tag's name. */
    String type();

    /** Returns the {@code name} attribute, which may be empty. */
    String name();

    /** Returns the {@code id} attribute, which may be empty. */
    String id();

    /** Returns the label, which may be empty. */
    String label();

    /** Returns whether it is a single-line password field, revealed or not. */
    boolean isPassword();
  }
}
