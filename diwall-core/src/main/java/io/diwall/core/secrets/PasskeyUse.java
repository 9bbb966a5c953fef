package io.diwall.core.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.support.Fault;
import io.diwall.core.vault.Passkey;
import io.diwall.internal.Urls;
import java.util.Optional;

/** One step's use of a passkey entry: the passkey that it has, or the one that the site makes. */
public final class PasskeyUse {
  private final Credentials credentials;
  private final WritableVault vault;
  private final VaultEntry entry;
  private final Optional<Passkey> held;
  private volatile Optional<VaultEntry> kept = Optional.empty();
  private volatile Optional<Fault> fault = Optional.empty();

  PasskeyUse(Credentials credentials, WritableVault vault, VaultEntry named, Destination to) {
    this.credentials = credentials;
    this.vault = vault;
    boolean exists =
        credentials.entries(named.origin()).stream()
            .anyMatch(
                stored ->
                    stored.name().equals(named.name())
                        && (named.account().isEmpty() || stored.account().equals(named.account())));
    entry =
        exists
            ? credentials.entry(named.origin(), named.account().orElse(null), named.name())
            : named.ofKind(VaultEntry.Kind.PASSKEY);
    if (entry.kind() != VaultEntry.Kind.PASSKEY) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a passkey, or a free name for a new one",
          entry + ", which is neither",
          "Nothing was clicked. Use another name.");
    }
    credentials.requireRelease(entry, to);
    held =
        exists
            ? Optional.of(Passkey.of(Secret.copyOf(credentials.read(entry, to).toCharArray())))
            : Optional.empty();
  }

  public VaultEntry entry() {
    return entry;
  }

  public Optional<Passkey> held() {
    return held;
  }

  /** Stores a passkey that was made or used. Any thread may call this. Returns whether it could. */
  public boolean keep(Passkey passkey) {
    fault = Fault.caught(() -> kept = Optional.of(store(passkey))).or(() -> fault);
    return fault.isEmpty();
  }

  /** A second passkey takes a name of its own, since the site still accepts the first. */
  private VaultEntry store(Passkey passkey) {
    if (!("." + Urls.host(entry.origin())).endsWith("." + passkey.relyingParty())) {
      throw new Fault(
          ErrorCodes.SECRETS_CLOSED,
          "a passkey for " + entry.origin(),
          "one for another site",
          "Name the passkey on a page of that site.");
    } else if (held.filter(own -> own.credentialId().equals(passkey.credentialId())).isPresent()) {
      vault.put(entry, held.get().withCounter(passkey.counter()).toSecret());
      return entry;
    }
    for (int copy = 1; ; copy++) {
      VaultEntry free =
          NewSecrets.entry(
                  entry.origin(),
                  entry.account().orElse(null),
                  entry.name() + (copy == 1 ? "" : "-" + copy))
              .ofKind(VaultEntry.Kind.PASSKEY)
              .fromAgent(entry.isFromAgent());
      if (vault.putIfAbsent(free, passkey.toSecret())) {
        return free;
      }
    }
  }

  /**
   * Returns the entry that was stored, and hides its key. Throws what kept it from being stored.
   */
  public Optional<VaultEntry> finish() {
    if (fault.isPresent()) {
      throw new Fault(
          fault.get().code(),
          "the vault to keep the passkey",
          fault.get().found(),
          "This session sends nothing more, so that the site does not hear of it. Start a new"
              + " one.");
    }
    kept.ifPresent(
        stored -> vault.read(stored).ifPresent(value -> credentials.remember(stored, value)));
    return kept;
  }
}
