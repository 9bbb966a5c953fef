package io.diwall;

/**
 * Releases or refuses a secret. The strict broker releases an entry to its own origin only; a
 * host's broker can refuse more. An exception counts as a refusal.
 */
@FunctionalInterface
public interface CredentialBroker {
  /**
   * Decides whether a value may be read from the vault.
   *
   * @param entry the secret that is asked for
   * @param origin the origin of the frame, or HTTP challenge, that would receive it
   * @return whether it may go there
   */
  boolean releases(VaultEntry entry, String origin);
}
