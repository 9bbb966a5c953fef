package io.diwall.core.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.StoredFile;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.secrets.detection.SensitiveWords;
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
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Puts values into the vault, from a page or a generator, and hides them. */
public final class NewSecrets {
  /** Where a value of a page went, and whether it took the place of another. */
  public record Stored(VaultEntry entry, boolean replaced) {}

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
    // The old one is hidden too, and this asks the brokers.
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
  public Stored store(VaultEntry named, String value, Destination from) {
    VaultEntry entry = kindOf(named, value);
    put(entry, value, from);
    takenFromPages.add(value);
    return new Stored(entry, false);
  }

  private static VaultEntry kindOf(VaultEntry named, String value) {
    return value.startsWith("otpauth://") ? named.ofKind(VaultEntry.Kind.TOTP_SEED) : named;
  }

  /**
   * Stores what a model has pointed at. A password must not become something that other fields or
   * sites take, nor a secret an identifier, which is hidden only in its field.
   *
   * @param askOwner gets an entry that would be replaced and the reason to ask, and throws unless
   *     the owner says yes
   */
  public Stored storeForModel(
      VaultEntry named,
      String value,
      boolean hidden,
      Destination from,
      BiConsumer<VaultEntry, String> askOwner) {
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
    boolean demoted = hidden && named.kind() == VaultEntry.Kind.IDENTIFIER;
    VaultEntry entry =
        kindOf(demoted ? named.ofKind(VaultEntry.Kind.SECRET) : named, value).fromAgent(true);
    Optional<VaultEntry> held =
        credentials.entries(named.origin()).stream().filter(named::equals).findFirst();
    // What the model can read is never compared with the vault, which would confirm a guess.
    return held.isEmpty() || (hidden && takenBefore && holds(entry, value))
        ? store(entry, value, from)
        : replace(
            held.get(), entry.fromAgent(held.get().isFromAgent()), value, hidden, from, askOwner);
  }

  private Stored replace(
      VaultEntry held,
      VaultEntry entry,
      String value,
      boolean hidden,
      Destination from,
      BiConsumer<VaultEntry, String> askOwner) {
    WritableVault vault = vault();
    Replacements.requireUnlinked(vault, held);
    // The old value stays hidden, and this asks the brokers.
    boolean fromThisSession = takenFromPages.contains(credentials.read(held, from));
    boolean token =
        held.kind() == VaultEntry.Kind.SECRET
            && entry.kind() == VaultEntry.Kind.SECRET
            && (fromThisSession || SensitiveWords.namesAKey(held.name()));
    if (!Replacements.keepsEveryValue(vault, held)) {
      askOwner.accept(held, "an earlier value would be lost for good");
    } else if (!held.isFromAgent() || !token) {
      askOwner.accept(held, "it is no token that an agent stored");
    } else if (!held.destinations().isEmpty() || credentials.wasAskedAbout(held)) {
      askOwner.accept(
          held, "the new value could be sent to the other sites that the old one may go to");
    } else if (!hidden || value.matches("[\\p{L}.,]+( [\\p{L}.,]+)+")) {
      // Naming an element hides it, so prose is told by its form.
      askOwner.accept(held, "the new value is ordinary text of the page");
    }
    remember(entry, value);
    Secret secret = Secret.copyOf(value.toCharArray());
    vault.put(entry, secret);
    credentials.remember(entry, secret);
    takenFromPages.add(value);
    return new Stored(entry, true);
  }

  private void remember(VaultEntry entry, String value) {
    known.addSecret(value);
    if (entry.kind() == VaultEntry.Kind.TOTP_SEED) {
      known.addSecret(Totp.seed(value));
    }
  }

  private boolean holds(VaultEntry entry, String value) {
    return vault()
        .read(entry)
        .map(stored -> Arrays.equals(stored.insecureReveal(), value.toCharArray()))
        .orElse(false);
  }

  private void put(VaultEntry entry, String value, Destination where) {
    remember(entry, value);
    WritableVault vault = vault();
    credentials.requireRelease(entry, where);
    Secret secret = Secret.copyOf(value.toCharArray());
    if (!vault.putIfAbsent(entry, secret) && !holds(entry, value)) {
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
