package io.diwall.core.secrets;

import io.diwall.CredentialBroker;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Fault;
import io.diwall.core.vault.Totp;
import io.diwall.internal.Urls;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way in for vault values: each is checked against its origin, read, and from then on
 * hunted.
 */
public final class Credentials {
  /** The strict broker. */
  private static final CredentialBroker OWN_ORIGIN_ONLY =
      (entry, origin) -> entry.origin().equals(origin);

  private final Settings.Guards settings;
  private final KnownSecrets known;
  private final Consumer<String> warn;
  private final Set<VaultEntry> used = new LinkedHashSet<>();

  public Credentials(Settings.Guards settings, KnownSecrets known, Consumer<String> warn) {
    this.settings = settings;
    this.known = known;
    this.warn = warn;
  }

  /** Returns a value for an origin, to be typed at once. A seed is never given out this way. */
  public String release(String origin, @Nullable String account, String name) {
    VaultEntry entry = entry(origin, account, name);
    if (entry.kind() == VaultEntry.Kind.TOTP_SEED) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a value that may be typed",
          "\"" + name + "\" is a TOTP seed",
          "Type its code instead (fillTotp, or depuis_secrets_totp).");
    }
    return read(entry, origin);
  }

  /** Returns the current code of the named seed, or of the origin's only one. */
  public String totpCode(String origin, @Nullable String account, Optional<String> name) {
    List<String> seeds =
        entries(origin).stream()
            .filter(entry -> entry.kind() == VaultEntry.Kind.TOTP_SEED)
            .map(VaultEntry::name)
            .distinct()
            .toList();
    String code =
        Totp.code(
            read(
                entry(origin, account, name.orElse(seeds.size() == 1 ? seeds.get(0) : "totp_cle")),
                origin),
            Instant.now());
    known.addSecret(code);
    return code;
  }

  public boolean has(String origin, String name) {
    return entries(origin).stream().anyMatch(entry -> entry.name().equals(name));
  }

  public List<VaultEntry> entries(String origin) {
    Vault vault = settings.vault();
    return vault == null || Urls.findOrigin(origin).isEmpty() ? List.of() : vault.entries(origin);
  }

  /** Stores a value for an origin, and hunts it. An entry with another value is left as it is. */
  public VaultEntry store(String origin, @Nullable String account, String name, String value) {
    known.addSecret(value);
    if (!(requireVault() instanceof WritableVault vault)) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a vault that can store",
          "a read-only one",
          "Use a vault file.");
    }
    VaultEntry entry = VaultEntry.of(requireWebOrigin(origin), name);
    entry = account == null ? entry : entry.forAccount(account);
    entry = value.startsWith("otpauth://") ? entry.ofKind(VaultEntry.Kind.TOTP_SEED) : entry;
    requireRelease(entry, origin);
    if (!vault.putIfAbsent(entry, Secret.copyOf(value.toCharArray()))
        && !vault
            .read(entry)
            .map(stored -> Arrays.equals(stored.insecureReveal(), value.toCharArray()))
            .orElse(false)) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a name that is free",
          "the vault already holds " + entry,
          "Nothing was replaced. Use another name or account, or remove that entry first.");
    }
    used.add(entry);
    return entry;
  }

  /** Hunts a resumed login's secrets, and those of its site, as if they had just been typed. */
  public void arm(List<VaultEntry> usedBefore, String url) {
    var entries = new LinkedHashSet<>(usedBefore);
    Urls.findOrigin(url).ifPresent(origin -> entries.addAll(entries(origin)));
    Vault vault = settings.vault();
    for (VaultEntry entry : entries) {
      Optional<Secret> secret = vault == null ? Optional.empty() : vault.read(entry);
      secret.ifPresentOrElse(
          value -> remember(entry, value),
          () ->
              warn.accept(
                  "The resumed login used "
                      + entry
                      + ", which this vault lacks: it cannot be hunted."));
    }
  }

  /** The entries whose values this context has seen. */
  public List<VaultEntry> used() {
    return List.copyOf(used);
  }

  private VaultEntry entry(String origin, @Nullable String account, String name) {
    requireVault();
    List<VaultEntry> own = entries(requireWebOrigin(origin));
    if (own.isEmpty()) {
      throw new Fault(
          ErrorCodes.SECRETS_CLOSED,
          "a field on an origin that the secret \"" + name + "\" belongs to",
          "a field on " + origin + ", for which the vault holds nothing" + nearMiss(origin),
          "Nothing was typed. Check that this is the right site before you add a secret for it.");
    }
    List<VaultEntry> named = own.stream().filter(entry -> entry.name().equals(name)).toList();
    Optional<VaultEntry> exact =
        named.stream()
            .filter(entry -> entry.account().equals(Optional.ofNullable(account)))
            .findFirst();
    if (exact.isPresent() || (account == null && named.size() == 1)) {
      return exact.orElse(named.get(0));
    }
    throw new Fault(
        ErrorCodes.SECRETS_ERROR,
        "one secret \""
            + name
            + "\""
            + (account == null ? "" : " of " + account)
            + " for "
            + origin,
        "the vault holds: "
            + own.stream()
                .map(
                    entry ->
                        entry.name() + entry.account().map(a -> " (account " + a + ")").orElse(""))
                .collect(Collectors.joining(", ")),
        named.isEmpty()
            ? "Nothing was typed. Use one of these names, or add the secret to the vault."
            : "Nothing was typed. Name the account.");
  }

  /** Names a spelling of the same site that the vault does know. */
  private String nearMiss(String origin) {
    return Stream.of(
            origin.replace("://localhost", "://127.0.0.1"),
            origin.replace("://127.0.0.1", "://localhost"),
            origin.replace("http://", "https://"),
            origin.replace("https://", "http://"),
            origin.contains("://www.")
                ? origin.replace("://www.", "://")
                : origin.replace("://", "://www."))
        .filter(other -> !other.equals(origin) && !entries(other).isEmpty())
        .findFirst()
        .map(other -> " (it has secrets for " + other + ", which is another origin)")
        .orElse("");
  }

  private String read(VaultEntry entry, String origin) {
    requireRelease(entry, origin);
    if (origin.startsWith("http://") && !Urls.isLoopback(origin)) {
      warn.accept(
          "A secret went to " + origin + " over plain HTTP, which anyone on the path can read.");
    }
    return remember(
        entry,
        requireVault()
            .read(entry)
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.SECRETS_ERROR,
                        "a value for " + entry,
                        "the vault lists it but gave none",
                        "Nothing was typed.")));
  }

  private String remember(VaultEntry entry, Secret secret) {
    char[] chars = secret.insecureReveal();
    String value = new String(chars);
    Arrays.fill(chars, '\0');
    used.add(entry);
    switch (entry.kind()) {
      case IDENTIFIER -> known.addIdentifier(value);
      case TOTP_SEED -> known.addSecret(Totp.seed(value));
      case SECRET -> known.addSecret(value);
    }
    return value;
  }

  private void requireRelease(VaultEntry entry, String origin) {
    boolean released;
    try {
      released =
          OWN_ORIGIN_ONLY.releases(entry, origin)
              && settings.brokers().stream().allMatch(broker -> broker.releases(entry, origin));
    } catch (RuntimeException e) {
      released = false;
    }
    if (!released) {
      throw new Fault(
          ErrorCodes.SECRETS_CLOSED,
          "the credential broker to release " + entry,
          "it refused " + origin,
          "Nothing was typed.");
    }
  }

  private static String requireWebOrigin(String origin) {
    return Urls.findOrigin(origin)
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.SECRETS_CLOSED,
                    "a field on an http or https origin",
                    "a field in a sandboxed or blank document",
                    "Nothing was typed."));
  }

  private Vault requireVault() {
    Vault vault = settings.vault();
    if (vault == null) {
      throw new Fault(
          ErrorCodes.SECRETS_NOT_CONFIGURED,
          "a vault",
          "none is configured",
          "Give the runner one with vault(...). On the command line, create one with: diwall vault"
              + " --help");
    }
    return vault;
  }
}
