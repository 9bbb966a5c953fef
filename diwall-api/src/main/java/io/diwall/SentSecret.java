package io.diwall;

/** A vault value that a page sent, or tried to send, to an origin not its own. Immutable. */
public interface SentSecret {

  /** Returns the secret's name. */
  String name();

  /** Returns the cleaned origin that it was addressed to. */
  String origin();

  /** Returns what the gate did with the request. */
  Write.Decision decision();
}
