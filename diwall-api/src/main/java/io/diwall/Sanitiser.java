package io.diwall;

/**
 * Cleans text on its way out. A host's sanitiser runs after the strict one, on any thread. If it
 * throws, the text is withheld.
 */
@FunctionalInterface
public interface Sanitiser {
  /** Returns the text without what must not be shown. */
  String sanitise(String text);
}
