package io.diwall.core.secrets;

import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an owner has typed during one take-over: the secrets to hide, and the login to store. */
public final class TypedLogins {
  /** Searching for less would hide pieces of ordinary words, and so tell what was typed. */
  private static final int SHORTEST_SOUGHT = 3;

  /** What a field takes, from the least guarded to the most. */
  public enum Role {
    OTHER,
    NAME,
    SECRET,
    PASSWORD;

    public boolean isSecret() {
      return compareTo(SECRET) >= 0;
    }

    public Role or(Role other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** A login that the vault could take. */
  public record Offer(String words, Runnable store) {}

  private static final class Typed {
    final String origin;
    final Role role;
    final String value;

    Typed(String origin, Role role, String value) {
      this.origin = Urls.findOrigin(origin).orElse("");
      this.role = role;
      this.value = value;
    }
  }

  private final Credentials credentials;
  private final KnownSecrets known;
  private final List<Typed> typed = new ArrayList<>();
  private @Nullable Typed offered;

  public TypedLogins(Credentials credentials, KnownSecrets known) {
    this.credentials = credentials;
    this.known = known;
  }

  public void add(String origin, Role role, String value) {
    var next = new Typed(origin, role, value);
    if (role != Role.OTHER
        && !value.isBlank()
        && !last(typed, role)
            .filter(before -> before.value.equals(value) && before.origin.equals(next.origin))
            .isPresent()) {
      typed.add(next);
    }
  }

  /** Hides the secrets from now on, like the vault's own. Returns whether there were any. */
  public boolean rememberSecrets() {
    List<Typed> secrets = typed.stream().filter(each -> each.role.isSecret()).toList();
    for (Typed secret : secrets) {
      known.noteSensitiveField(secret.value, secret.value);
      // One that was only begun may be a word, which would be hidden wherever it stands.
      boolean begun =
          secret.value.length() < 8
              && secrets.stream()
                  .skip(secrets.indexOf(secret))
                  .anyMatch(
                      other ->
                          other.value.startsWith(secret.value)
                              && !other.value.equals(secret.value));
      if (begun || secret.value.length() < SHORTEST_SOUGHT) {
        continue;
      }
      if (secret.origin.isEmpty()) {
        known.addSecret(secret.value);
      } else {
        known.addSecret(secret.value, VaultEntry.of(secret.origin, "typed-by-the-owner"));
        credentials.noteLogin(secret.origin);
      }
    }
    return !secrets.isEmpty();
  }

  /** The last password with the name that was typed before it, once, and if the vault can store. */
  public Optional<Offer> takeOffer() {
    Optional<Typed> password = last(typed, Role.PASSWORD).filter(found -> !found.equals(offered));
    password.ifPresent(found -> offered = found);
    return password.flatMap(
        found -> credentials.writableVault().map(vault -> offer(vault, found, nameBefore(found))));
  }

  private Optional<String> nameBefore(Typed password) {
    return last(
            typed.subList(0, typed.indexOf(password)).stream()
                .filter(each -> each.origin.equals(password.origin))
                .toList(),
            Role.NAME)
        .map(name -> name.value.strip());
  }

  private static Optional<Typed> last(List<Typed> all, Role role) {
    return all.stream()
        .filter(each -> each.role == role && !each.origin.isEmpty())
        .reduce((earlier, later) -> later);
  }

  private Offer offer(WritableVault vault, Typed password, Optional<String> name) {
    VaultEntry usualName = VaultEntry.of(password.origin, "username");
    Optional<String> otherAccount =
        name.filter(
            given ->
                vault
                    .read(usualName)
                    .filter(stored -> !Arrays.equals(stored.insecureReveal(), given.toCharArray()))
                    .isPresent());
    VaultEntry usualPassword = VaultEntry.of(password.origin, "password");
    VaultEntry nameEntry = otherAccount.map(usualName::forAccount).orElse(usualName);
    VaultEntry entry = otherAccount.map(usualPassword::forAccount).orElse(usualPassword);
    return new Offer(
        "You typed a password on "
            + password.origin
            + name.map(given -> ", with the name “" + given + "”").orElse("")
            + ". Once it is stored, the agent can log in there without seeing it."
            + (otherAccount.isPresent() ? " It becomes a further account of that name." : "")
            + (vault.entries(password.origin).contains(entry)
                ? " It replaces the password that the vault has."
                : ""),
        () -> {
          vault.put(entry, Secret.copyOf(password.value.toCharArray()));
          name.ifPresent(given -> vault.put(nameEntry, Secret.copyOf(given.toCharArray())));
        });
  }
}
