package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.PasswordRules;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code diwall vault}. */
@Command(
    name = "vault",
    description = {
      "Keep secrets in the encrypted vault file.",
      "",
      "  diwall vault create",
      "  diwall vault put https://wiki.example password",
      "",
      "Values and passphrases come from a prompt, standard input or a key file, never from an"
          + " argument. No command prints a value.",
      ""
    },
    synopsisSubcommandLabel = "COMMAND")
final class VaultCommand {
  private static final String ORIGIN =
      "The only site that may receive the value, such as https://wiki.example.";
  private static final String NAME = "What scenarios call it in secret_cle.";
  private static final String ACCOUNT = "For a site with several logins.";

  enum Genre {
    IDENTIFIANT(VaultEntry.Kind.IDENTIFIER),
    IDENTIFIER(VaultEntry.Kind.IDENTIFIER),
    SECRET(VaultEntry.Kind.SECRET),
    TOTP(VaultEntry.Kind.TOTP_SEED);

    private final VaultEntry.Kind kind;

    Genre(VaultEntry.Kind kind) {
      this.kind = kind;
    }

    static String of(VaultEntry entry) {
      return Stream.of(values())
          .filter(genre -> genre.kind == entry.kind())
          .findFirst()
          .orElse(SECRET)
          .name()
          .toLowerCase(Locale.ROOT);
    }
  }

  @Command(name = "create", mixinStandardHelpOptions = true, description = "Create an empty vault.")
  int create(@Mixin VaultFileOptions options) {
    try (VaultFile vault = options.createFile()) {
      return done(vault, List.of());
    }
  }

  @Command(
      name = "put",
      mixinStandardHelpOptions = true,
      description =
          "Store a value, from a prompt or else from the rest of standard input. A TOTP seed is"
              + " base32 or an otpauth:// URI.")
  int put(
      @Parameters(index = "0", paramLabel = "ORIGIN", description = ORIGIN) String origin,
      @Parameters(index = "1", paramLabel = "NAME", description = NAME) String name,
      @Option(names = "--account", paramLabel = "ACCOUNT", description = ACCOUNT)
          @Nullable String account,
      @Option(
              names = "--kind",
              paramLabel = "KIND",
              description =
                  "identifier, secret or totp. Default: identifier for username, login and email;"
                      + " totp for totp_cle; else secret.")
          @Nullable Genre genre,
      @Option(names = "--replace", description = "Replace the value if there is one.")
          boolean replace,
      @Option(
              names = "--multiline",
              description = "Take a value of several lines, such as a private key.")
          boolean multiline,
      @Mixin VaultFileOptions options) {
    VaultEntry entry =
        genre == null
            ? entry(origin, name, account)
            : entry(origin, name, account).ofKind(genre.kind);
    try (VaultFile vault = options.openFile()) {
      char[] value =
          Terminal.takesInput()
              ? SecretInput.askNew("Value of " + entry)
              : SecretInput.rest(System.in);
      if (!multiline && CharBuffer.wrap(value).chars().anyMatch(c -> c == '\n' || c == '\r')) {
        Arrays.fill(value, '\0');
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "The input has several lines, and nothing was stored. Pipe it through head -n 1, or add"
                + " --multiline to keep them all.");
      }
      Secret secret = Secret.copyOf(value);
      Arrays.fill(value, '\0');
      if (replace) {
        vault.put(entry, secret);
      } else if (!vault.putIfAbsent(entry, secret)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "The vault already holds " + entry + ". Add --replace to replace it.");
      }
      return done(vault, List.of(entry));
    }
  }

  @Command(
      name = "list",
      mixinStandardHelpOptions = true,
      description = "List the entries, without their values.")
  int list(@Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      return done(vault, vault.entries());
    }
  }

  @Command(name = "remove", mixinStandardHelpOptions = true, description = "Remove an entry.")
  int remove(
      @Parameters(index = "0", paramLabel = "ORIGIN", description = ORIGIN) String origin,
      @Parameters(index = "1", paramLabel = "NAME", description = NAME) String name,
      @Option(names = "--account", paramLabel = "ACCOUNT", description = ACCOUNT)
          @Nullable String account,
      @Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      // An entry of an older release goes by the origin that the list shows.
      VaultEntry entry =
          vault.entries().stream()
              .filter(
                  own ->
                      own.origin().equals(origin)
                          && own.name().equals(name)
                          && own.account().equals(Optional.ofNullable(account)))
              .findFirst()
              .orElseGet(() -> entry(origin, name, account));
      List<VaultEntry> stored = vault.entries().stream().filter(entry::equals).toList();
      if (!vault.remove(entry)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR, "The vault has no " + entry + ". Run diwall vault list.");
      }
      return done(vault, stored);
    }
  }

  @Command(
      name = "pending",
      mixinStandardHelpOptions = true,
      description = "List the entries whose new password awaits confirmation.")
  int pending(@Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      return done(vault, vault.pendingEntries());
    }
  }

  @Command(
      name = "confirm",
      mixinStandardHelpOptions = true,
      description = "The site took the pending password: keep it, and forget the old one.")
  int confirm(
      @Parameters(index = "0", paramLabel = "ORIGIN", description = ORIGIN) String origin,
      @Parameters(index = "1", paramLabel = "NAME", description = NAME) String name,
      @Option(names = "--account", paramLabel = "ACCOUNT", description = ACCOUNT)
          @Nullable String account,
      @Mixin VaultFileOptions options) {
    return settle(entry(origin, name, account), options, VaultFile::confirmPending);
  }

  @Command(
      name = "discard",
      mixinStandardHelpOptions = true,
      description = "The site did not take the pending password: forget it, and keep the old one.")
  int discard(
      @Parameters(index = "0", paramLabel = "ORIGIN", description = ORIGIN) String origin,
      @Parameters(index = "1", paramLabel = "NAME", description = NAME) String name,
      @Option(names = "--account", paramLabel = "ACCOUNT", description = ACCOUNT)
          @Nullable String account,
      @Mixin VaultFileOptions options) {
    return settle(entry(origin, name, account), options, VaultFile::discardPending);
  }

  @Command(
      name = "rules",
      mixinStandardHelpOptions = true,
      description = "Show or set what the passwords generated for a site look like.")
  int rules(
      @Parameters(paramLabel = "ORIGIN", description = "The site, such as https://wiki.example.")
          String origin,
      @Option(names = "--length", paramLabel = "N", description = "From 6 to 128. Default: 24.")
          @Nullable Integer length,
      @Option(
              names = "--alphabet",
              paramLabel = "CHARACTERS",
              description = "Characters and ranges, such as 'a-zA-Z0-9!#'.")
          @Nullable String alphabet,
      @Option(names = "--reset", description = "Start again from the default rules.") boolean reset,
      @Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      PasswordRules rules = PasswordRules.defaults();
      rules = reset ? rules : vault.passwordRules(origin).orElse(rules);
      rules = length == null ? rules : rules.length(length);
      rules = alphabet == null ? rules : rules.alphabet(alphabet);
      if (length != null || alphabet != null) {
        vault.putPasswordRules(origin, rules);
      } else if (reset) {
        vault.removePasswordRules(origin);
      }
      ObjectNode document = Output.success().put("coffre", vault.file().toString());
      document
          .putObject("regles")
          .put("longueur", rules.length())
          .put("alphabet", rules.alphabet());
      return Output.print(document, 0);
    }
  }

  @Command(
      name = "passphrase",
      mixinStandardHelpOptions = true,
      description =
          "Change the passphrase. The new one comes from a key file, a prompt, or else the next"
              + " line of standard input.")
  int passphrase(
      @Option(
              names = "--new-key-file",
              paramLabel = "FILE",
              description = "An owner-only file that holds the new passphrase.")
          @Nullable Path keyFile,
      @Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      char[] passphrase =
          keyFile != null
              ? Diwall.readKeyFile(keyFile)
              : Terminal.takesInput()
                  ? SecretInput.askNew("New passphrase")
                  : SecretInput.line(System.in);
      vault.changePassphrase(passphrase);
      Arrays.fill(passphrase, '\0');
      return done(vault, List.of());
    }
  }

  @Command(
      name = "import",
      mixinStandardHelpOptions = true,
      description = "Copy a folder of HOST.json files into the vault. The folder is left as it is.")
  int importFolder(
      @Parameters(paramLabel = "DIR", description = "The secrets folder.") Path directory,
      @Option(
              names = "--origin",
              paramLabel = "ORIGIN",
              description =
                  "Bind this host's file to this origin instead of https://HOST. Repeatable.")
          @Nullable List<String> origins,
      @Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      return done(
          vault,
          vault.importFolder(
              directory, origins == null ? new String[0] : origins.toArray(String[]::new)));
    }
  }

  private static int settle(
      VaultEntry entry, VaultFileOptions options, BiPredicate<VaultFile, VaultEntry> decision) {
    try (VaultFile vault = options.openFile()) {
      if (!decision.test(vault, entry)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "No replacement of " + entry + " is pending. Run diwall vault pending.");
      }
      return done(vault, List.of(entry.ofKind(VaultEntry.Kind.SECRET)));
    }
  }

  private static VaultEntry entry(String origin, String name, @Nullable String account) {
    VaultEntry entry = VaultEntry.of(origin, name);
    return account == null ? entry : entry.forAccount(account);
  }

  private static int done(VaultFile vault, List<VaultEntry> entries) {
    ObjectNode document = Output.success().put("coffre", vault.file().toString());
    ArrayNode list = document.putArray("entrees");
    for (VaultEntry entry : entries) {
      ObjectNode json = list.addObject().put("origine", entry.origin());
      entry.account().ifPresent(account -> json.put("compte", account));
      json.put("nom", entry.name()).put("genre", Genre.of(entry));
    }
    return Output.print(document, 0);
  }
}
