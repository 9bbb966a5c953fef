package io.diwall.core.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.StoredFile;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.OwnedSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.vault.LockedVault;
import io.diwall.core.vault.Passwords;
import io.diwall.core.vault.Replacements;
import io.diwall.core.vault.Totp;
import io.diwall.internal.ReservedEntries;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts values into the vault, from a page or a generator, and hunts them. */
public final class NewSecrets {
  private final Credentials credentials;
  private final KnownSecrets known;
  private final Set<String> takenFromPages = new HashSet<>();

  public NewSecrets(Credentials credentials, KnownSecrets known) {
    this.credentials = credentials;
    this.known = known;
  }

  public static VaultEntry entry(String origin, @Nullable String account, String name) {
    VaultEntry entry =
        Replacements.requireUnreserved(VaultEntry.of(Credentials.requireWebOrigin(origin), name));
    return account == null ? entry : entry.forAccount(account);
  }

  /** Stores a new password. It is stored before it is typed, or the site alone could have it. */
  public String generate(VaultEntry entry, Optional<Integer> length, Destination to) {
    String password = new String(Passwords.generate(vault(), entry.origin(), length));
    put(entry, password, to);
    return password;
  }

  /** Returns the entry's pending password, which is generated and stored if there is none. */
  public String replacement(VaultEntry entry, Destination to) {
    WritableVault vault = vault();
    // The old one is hunted too, and this asks the brokers.
    credentials.release(entry, to);
    return credentials.remember(
        ReservedEntries.pendingOf(entry), Replacements.pendingOrNew(vault, entry));
  }

  public void confirmReplacement(VaultEntry entry, Destination to) {
    WritableVault vault = vault();
    credentials.requireRelease(entry, to);
    VaultEntry pending = ReservedEntries.pendingOf(entry);
    if (credentials.hasPending(entry.origin(), entry.name())) {
      requireDelivered(pending);
    }
    Replacements.confirm(vault, entry);
    known.owned().confirmed(pending);
    credentials.forget(pending);
    vault.read(entry).ifPresent(value -> credentials.remember(entry, value));
  }

  /** The vault must not give up a password that the site still has. */
  private void requireDelivered(VaultEntry pending) {
    OptionalInt status = known.owned().deliveryOf(pending);
    if (status.isEmpty() || status.getAsInt() == OwnedSecrets.FAILED || status.getAsInt() >= 400) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a request that took the new password to the site",
          status.isEmpty()
              ? "none in this session"
              : status.getAsInt() == OwnedSecrets.FAILED
                  ? "one that got no answer"
                  : "one that the site answered with HTTP " + status.getAsInt(),
          "The old password stays. Send the form first, or sign in with the replacement. If the"
              + " site has it already, the owner can run: diwall vault confirm");
    }
  }

  public PasskeyUse passkey(VaultEntry named, Destination to) {
    return new PasskeyUse(credentials, vault(), named, to);
  }

  /** Keeps a download whole, under the first free name that is like its own. */
  public VaultEntry storeFile(String origin, String name, byte[] content) {
    WritableVault vault = vault();
    Secret value = StoredFile.of(content);
    String stem = name.replaceAll("[^\\p{L}\\p{N}._-]+", "_").replaceFirst("^[._-]*$", "download");
    for (int copy = 1; ; copy++) {
      VaultEntry entry =
          entry(origin, null, copy == 1 ? stem : copy + "-" + stem)
              .ofKind(VaultEntry.Kind.FILE)
              .fromAgent(true);
      if (vault.putIfAbsent(entry, value)) {
        return entry;
      }
    }
  }

  /** Stores what a page shows. An entry with another value is left as it is. */
  public VaultEntry store(VaultEntry named, String value, Destination from) {
    VaultEntry entry =
        value.startsWith("otpauth://") ? named.ofKind(VaultEntry.Kind.TOTP_SEED) : named;
    put(entry, value, from);
    takenFromPages.add(value);
    return entry;
  }

  /**
   * Stores what a model has pointed at. A password must not become something that other fields or
   * sites take, nor a secret an identifier, which is not hunted.
   */
  public VaultEntry storeForModel(
      VaultEntry named, String value, boolean hidden, Destination from) {
    boolean takenBefore =
        takenFromPages.stream()
            .anyMatch(taken -> taken.contains(value) || Totp.seedsIn(value).contains(taken));
    if (hidden && !takenBefore && !known.findVaultValues(value).isEmpty()) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a secret that the page has made",
          "one that the vault holds already",
          "Nothing was stored. Call list_secrets for its name.");
    }
    // Storing an equal value succeeds, which would confirm a guess.
    if (!hidden && credentials.entries(named.origin()).contains(named)) {
      throw nameTaken(named);
    }
    boolean demoted = hidden && named.kind() == VaultEntry.Kind.IDENTIFIER;
    return store(
        (demoted ? named.ofKind(VaultEntry.Kind.SECRET) : named).fromAgent(true), value, from);
  }

  private void put(VaultEntry entry, String value, Destination where) {
    known.addSecret(value);
    WritableVault vault = vault();
    if (entry.kind() == VaultEntry.Kind.TOTP_SEED) {
      known.addSecret(Totp.seed(value));
    }
    credentials.requireRelease(entry, where);
    Secret secret = Secret.copyOf(value.toCharArray());
    if (!vault.putIfAbsent(entry, secret)
        && !vault
            .read(entry)
            .map(stored -> Arrays.equals(stored.insecureReveal(), value.toCharArray()))
            .orElse(false)) {
      throw nameTaken(entry);
    }
    credentials.remember(entry, secret);
  }

  private static Fault nameTaken(VaultEntry entry) {
    return new Fault(
        ErrorCodes.SECRETS_ERROR,
        "a name that is free",
        "the vault already holds " + entry,
        "Nothing was replaced. Use another name or account, or remove that entry first.");
  }

  private WritableVault vault() {
    if (LockedVault.unlocked(credentials.requireVault()) instanceof WritableVault writable) {
      return writable;
    }
    throw new Fault(
        ErrorCodes.SECRETS_ERROR, "a vault that can store", "a read-only one", "Use a vault file.");
  }
}
