package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.internal.Checks;
import io.diwall.internal.Doors;
import io.diwall.internal.Urls;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a vault knows about a secret apart from its value. Immutable, and safe to show. */
public final class VaultEntry {
  /** How a value is guarded once it has been read. */
  public enum Kind {
    /** A user name: hidden in the field that it is typed into, readable elsewhere. */
    IDENTIFIER,
    /** Hidden wherever it shows up. */
    SECRET,
    /** A base32 seed or {@code otpauth://} URI. Only its codes are ever typed. */
    TOTP_SEED,
    /** A passkey: its private key, with its relying party and counter. Never typed. */
    PASSKEY,
    /** The mailbox that a site sends its codes to, with the mail password. Never typed. */
    MAILBOX,
    /** A download that held a secret. Never typed. */
    FILE
  }

  static {
    Doors.<VaultEntry, Map.Entry<String, VaultEntry>>register(
        VaultEntry.class,
        entry -> Map.entry(entry.origin, entry),
        stored ->
            new VaultEntry(
                stored.getKey(),
                stored.getValue().account,
                stored.getValue().name,
                stored.getValue().kind,
                stored.getValue().destinations,
                stored.getValue().fromAgent));
  }

  private final String origin;
  private final @Nullable String account;
  private final String name;
  private final Kind kind;
  private final Set<String> destinations;
  private final boolean fromAgent;

  private VaultEntry(
      String origin,
      @Nullable String account,
      String name,
      Kind kind,
      Set<String> destinations,
      boolean fromAgent) {
    this.fromAgent = fromAgent;
    this.origin = origin;
    this.account = account;
    this.name = name;
    this.kind = kind;
    this.destinations = destinations;
  }

  /**
   * Describes an entry. {@code username}, {@code http_username}, {@code login} and {@code email}
   * are identifiers, {@code totp_cle} and {@code totp} are seeds, and any other name is a secret.
   *
   * @param origin scheme, host and port, such as {@code https://wiki.example}; a path is dropped
   * @param name the name that scenarios use
   */
  public static VaultEntry of(String origin, String name) {
    Kind kind =
        switch (Checks.notBlank(name, "secret name")) {
          case "username", "http_username", "login", "email" -> Kind.IDENTIFIER;
          case "totp_cle", "totp" -> Kind.TOTP_SEED;
          default -> Kind.SECRET;
        };
    return new VaultEntry(Urls.origin(origin), null, name, kind, Set.of(), false);
  }

  /** Returns this entry for one of the site's several accounts. */
  public VaultEntry forAccount(String account) {
    return new VaultEntry(
        origin, Checks.notBlank(account, "account"), name, kind, destinations, fromAgent);
  }

  /** Returns this entry with another kind. */
  public VaultEntry ofKind(Kind kind) {
    return new VaultEntry(
        origin, account, name, requireNonNull(kind, "kind"), destinations, fromAgent);
  }

  /**
   * Returns this entry with these {@linkplain #destinations destinations}, for a vault to list.
   * Storing such an entry allows nothing: {@link WritableVault#allowSending} does.
   */
  public VaultEntry withDestinations(Collection<String> origins) {
    var exact = new TreeSet<String>();
    origins.forEach(destination -> exact.add(Urls.origin(destination)));
    exact.remove(origin);
    return new VaultEntry(
        origin, account, name, kind, Collections.unmodifiableSet(exact), fromAgent);
  }

  /** Returns the only origin on whose pages the value may be typed. */
  public String origin() {
    return origin;
  }

  /** Returns the account, where the site has several. */
  public Optional<String> account() {
    return Optional.ofNullable(account);
  }

  /** Returns the name that scenarios use. */
  public String name() {
    return name;
  }

  /** Returns how the value is guarded. */
  public Kind kind() {
    return kind;
  }

  /**
   * Returns the further origins to which a page may send the value, such as a hosted identity
   * provider. Only an entry that a vault has listed has them.
   */
  public Set<String> destinations() {
    return destinations;
  }

  /** Returns this entry as one that a model has {@linkplain #isFromAgent stored}, or not. */
  public VaultEntry fromAgent(boolean stored) {
    return new VaultEntry(origin, account, name, kind, destinations, stored);
  }

  /**
   * Returns whether a model's step made this entry. Such an entry does not vouch for its site. It
   * is no part of the entry's identity.
   */
  public boolean isFromAgent() {
    return fromAgent;
  }

  /** Entries are equal when origin, account and name are: a vault holds one value for those. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VaultEntry entry
        && origin.equals(entry.origin)
        && Objects.equals(account, entry.account)
        && name.equals(entry.name);
  }

  @Override
  public int hashCode() {
    return Objects.hash(origin, account, name);
  }

  @Override
  public String toString() {
    return name + (account == null ? "" : " of " + account) + " for " + origin;
  }
}
