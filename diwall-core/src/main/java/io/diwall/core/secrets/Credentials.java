package io.diwall.core.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.WritableVault;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.mail.LoginMail;
import io.diwall.core.secrets.detection.Randomness;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.support.HttpLogin;
import io.diwall.core.support.Sites;
import io.diwall.core.vault.LockedVault;
import io.diwall.core.vault.Mailbox;
import io.diwall.core.vault.Passkey;
import io.diwall.core.vault.Totp;
import io.diwall.core.vault.UsedCodes;
import io.diwall.internal.ReservedEntries;
import io.diwall.internal.Urls;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way in for vault values: each is checked against its origin, read, and from then on
 * hidden.
 */
public final class Credentials {
  /** The strict broker. */
  private final Settings.Guards settings;

  private final KnownSecrets known;
  private final Consumer<String> warn;
  private final Set<VaultEntry> used = new LinkedHashSet<>();
  private final Set<String> armedOrigins = new HashSet<>();
  private final LoginMail mail = new LoginMail();
  private final Instant opened = Instant.now();

  /** When each origin last got a name or a password: its login cannot have mailed a code before. */
  private final Map<String, Instant> loginStarts = new HashMap<>();

  private final Set<String> logins = ConcurrentHashMap.newKeySet();
  private final Set<VaultEntry> askedAbout = ConcurrentHashMap.newKeySet();
  private final Set<String> typedAt = ConcurrentHashMap.newKeySet();
  private final AtomicInteger typings = new AtomicInteger();

  public Credentials(Settings.Guards settings, KnownSecrets known, Consumer<String> warn) {
    this.settings = settings;
    this.known = known;
    this.warn = warn;
  }

  public String release(String origin, @Nullable String account, String name) {
    return release(entry(origin, account, name), Destination.of(origin));
  }

  /** Returns a value, to be typed at once. A seed is never given out this way. */
  public String release(VaultEntry entry, Destination to) {
    if (entry.kind() != VaultEntry.Kind.SECRET && entry.kind() != VaultEntry.Kind.IDENTIFIER) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a value that may be typed",
          "\"" + entry.name() + "\" is a TOTP seed, a passkey, a mailbox or a file",
          "Nothing was typed. Name a password or a token. A passkey is named in the click that asks"
              + " for it.");
    }
    loginStarts.put(entry.origin(), Instant.now());
    return read(entry, to);
  }

  /** The named seed, or the origin's only one. */
  public VaultEntry seedEntry(String origin, @Nullable String account, Optional<String> name) {
    List<String> seeds =
        entries(origin).stream()
            .filter(entry -> entry.kind() == VaultEntry.Kind.TOTP_SEED)
            .map(VaultEntry::name)
            .distinct()
            .toList();
    return entry(origin, account, name.orElse(seeds.size() == 1 ? seeds.get(0) : "totp_cle"));
  }

  /** Returns a code that no login has had. {@code await} returns once its time has come. */
  public String totpCode(VaultEntry seed, Destination to, Consumer<Instant> await) {
    String value = read(seed, to);
    Instant time =
        UsedCodes.claim(seed, Totp.period(value), Environment.current().stateDirectory());
    await.accept(time);
    String code = Totp.code(value, time);
    known.addCode(code, seed);
    return code;
  }

  /** Waits for the code that the entry's sender mails during this login. */
  public String mailedCode(VaultEntry mailbox, Destination to, Duration patience) {
    String code = reveal(mail.awaitCode(mailboxOf(mailbox, to), loginStart(mailbox), patience));
    known.addCode(code, mailbox);
    return code;
  }

  /** Likewise for a sign-in link to the entry's site. Its tokens are hidden, and not its host. */
  public String mailedLink(VaultEntry mailbox, Destination to, Duration patience) {
    String link =
        reveal(
            mail.awaitLink(
                mailboxOf(mailbox, to),
                origin -> Sites.isSame(mailbox.origin(), origin),
                loginStart(mailbox),
                patience));
    Stream.of(link.replaceFirst("^\\w+://[^/?#]*", "").split("[/?#&=;]"))
        .filter(
            part ->
                (part.length() >= 6 && part.matches(".*\\d.*")) || Randomness.looksGenerated(part))
        .forEach(token -> known.addCode(Urls.decode(token), mailbox));
    return link;
  }

  private Instant loginStart(VaultEntry entry) {
    return loginStarts.getOrDefault(entry.origin(), opened);
  }

  private Mailbox mailboxOf(VaultEntry mailbox, Destination to) {
    if (mailbox.kind() != VaultEntry.Kind.MAILBOX) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a mailbox",
          mailbox + ", which is none",
          "Nothing was typed. The owner can store one with diwall vault mailbox.");
    }
    return Mailbox.of(Secret.copyOf(read(mailbox, to).toCharArray()));
  }

  /** The origin's {@code http_username} and {@code http_password}, or else its usual login. */
  public HttpLogin httpLogin(String origin) {
    return new HttpLogin(
        origin,
        release(origin, null, has(origin, "http_username") ? "http_username" : "username"),
        release(origin, null, has(origin, "http_password") ? "http_password" : "password"));
  }

  /** Empty if the vault has none, or cannot say: most proxies need none. */
  public Optional<HttpLogin> proxyLogin(String proxy) {
    try {
      return Urls.findOrigin(proxy)
          .filter(origin -> has(origin, "password") || has(origin, "http_password"))
          .map(this::httpLogin);
    } catch (RuntimeException e) {
      warn.accept(
          "The proxy's login could not be read from the vault (" + Fault.of(e).code() + ").");
      return Optional.empty();
    }
  }

  public boolean has(String origin, String name) {
    return entries(origin).stream().anyMatch(entry -> entry.name().equals(name));
  }

  /** The entries that a step can name. */
  public List<VaultEntry> entries(String origin) {
    return allEntries(origin).stream().filter(entry -> !ReservedEntries.isReserved(entry)).toList();
  }

  public boolean hasPending(String origin, String name) {
    return allEntries(origin).stream()
        .flatMap(entry -> ReservedEntries.replacedBy(entry).stream())
        .anyMatch(entry -> entry.name().equals(name));
  }

  private List<VaultEntry> allEntries(String origin) {
    Vault vault = settings.vault();
    return vault == null || Urls.findOrigin(origin).isEmpty() ? List.of() : vault.entries(origin);
  }

  /** Hides a resumed login's secrets, and those of its site, as if they had just been typed. */
  public void arm(List<VaultEntry> usedBefore, String url) {
    var entries = new LinkedHashSet<>(usedBefore);
    Urls.findOrigin(url).ifPresent(origin -> entries.addAll(allEntries(origin)));
    Vault vault = settings.vault();
    for (VaultEntry entry : entries) {
      Optional<Secret> secret = vault == null ? Optional.empty() : vault.read(entry);
      secret.ifPresentOrElse(
          value -> remember(entry, value),
          () ->
              warn.accept(
                  "The resumed login used "
                      + entry
                      + ", which this vault lacks: it cannot be hidden."));
    }
  }

  /** Notes that a step gives an origin a secret, which may log the session in there. */
  public void noteTyped(String origin) {
    typedAt.add(origin);
    typings.incrementAndGet();
    noteLogin(origin);
  }

  /** How often a step has given a secret. Any thread may ask. */
  public int typings() {
    return typings.get();
  }

  /** Any thread may ask. */
  public Set<String> typedAt() {
    return Collections.unmodifiableSet(typedAt);
  }

  /** Notes that the session is logged in at an origin, or may be. */
  public void noteLogin(String origin) {
    logins.add(origin);
  }

  /** The origins at which a secret was typed or a login resumed. Any thread may ask. */
  public Set<String> logins() {
    return Collections.unmodifiableSet(logins);
  }

  /** Whether the owner has stored anything for an origin's site. A vault that fails has not. */
  public boolean ownerKeepsEntriesFor(String origin) {
    try {
      List<VaultEntry> candidates =
          settings.vault() != null
                  && LockedVault.unlocked(settings.vault()) instanceof WritableVault all
              ? all.entries()
              : allEntries(origin);
      return candidates.stream()
          .anyMatch(
              entry ->
                  !entry.isFromAgent()
                      && !ReservedEntries.isReserved(entry)
                      && Sites.isSame(entry.origin(), origin));
    } catch (RuntimeException e) {
      return false;
    }
  }

  /**
   * Notes that the owner was asked whether an entry may go to another site. Any thread may call
   * this.
   */
  public void noteAskedAbout(VaultEntry entry) {
    askedAbout.add(entry);
  }

  boolean wasAskedAbout(VaultEntry entry) {
    return askedAbout.contains(entry);
  }

  /** What stores a further destination with an entry; empty if the vault is read-only. */
  public Optional<Runnable> allowance(VaultEntry entry, String origin) {
    return writableVault().map(vault -> () -> vault.allowSending(entry, origin));
  }

  Optional<WritableVault> writableVault() {
    return settings.vault() != null
            && LockedVault.unlocked(settings.vault()) instanceof WritableVault writable
        ? Optional.of(writable)
        : Optional.empty();
  }

  /** The entries whose values this context has seen. */
  public List<VaultEntry> used() {
    return List.copyOf(used);
  }

  /** Hides an origin's secrets before they are typed, since its pages may show them. */
  public void armFor(String origin) {
    Vault vault = settings.vault();
    try {
      if (vault != null && vault.allowsReadAhead() && armedOrigins.add(origin)) {
        for (VaultEntry entry : allEntries(origin)) {
          if (entry.kind() != VaultEntry.Kind.IDENTIFIER) {
            readAhead(vault, entry);
          }
        }
      }
    } catch (RuntimeException e) {
      warnUnread(origin, e);
    }
  }

  /** A link whose program fails must not leave the origin's other secrets readable. */
  private void readAhead(Vault vault, VaultEntry entry) {
    try {
      vault
          .read(entry)
          .map(secret -> secretPart(entry, secret))
          .filter(Randomness::isNoPlainWord)
          .ifPresent(
              value -> {
                if (entry.kind() == VaultEntry.Kind.FILE) {
                  known.learnFile(entry.name(), value);
                } else {
                  known.addSecret(value, entry);
                }
              });
    } catch (RuntimeException e) {
      warnUnread(entry.origin(), e);
    }
  }

  private void warnUnread(String origin, RuntimeException e) {
    warn.accept(
        "The secrets of "
            + origin
            + " could not be read ("
            + Fault.of(e).code()
            + "), so its pages may show them.");
  }

  public VaultEntry entry(String origin, @Nullable String account, String name) {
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

  String read(VaultEntry entry, Destination to) {
    requireRelease(entry, to);
    String origin = to.origin();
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

  private static String reveal(Secret secret) {
    char[] chars = secret.insecureReveal();
    String value = new String(chars);
    Arrays.fill(chars, '\0');
    return value;
  }

  String remember(VaultEntry entry, Secret secret) {
    String value = reveal(secret);
    used.add(entry);
    switch (entry.kind()) {
      case IDENTIFIER -> known.addIdentifier(value);
      case TOTP_SEED -> known.addSecret(Totp.seed(value), entry);
      case SECRET, PASSKEY, MAILBOX -> known.addSecret(secretPart(entry, secret), entry);
      case FILE -> known.learnFile(entry.name(), value);
    }
    return value;
  }

  /** The other parts of a passkey or a mailbox, such as an address, are on the site's own pages. */
  private static String secretPart(VaultEntry entry, Secret value) {
    return reveal(
        switch (entry.kind()) {
          case PASSKEY -> Passkey.of(value).privateKey();
          case MAILBOX -> Mailbox.of(value).password();
          case IDENTIFIER, SECRET, TOTP_SEED, FILE -> value;
        });
  }

  void forget(VaultEntry entry) {
    used.remove(entry);
  }

  void requireRelease(VaultEntry entry, Destination to) {
    String origin = to.origin();
    boolean released;
    try {
      released =
          entry.origin().equals(origin)
              && settings.brokers().stream()
                  .allMatch(broker -> broker.releases(to.requestFor(entry)));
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

  static String requireWebOrigin(String origin) {
    return Urls.findOrigin(origin)
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.SECRETS_CLOSED,
                    "a field on an http or https origin",
                    "a field in a sandboxed or blank document",
                    "Nothing was typed."));
  }

  Vault requireVault() {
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
