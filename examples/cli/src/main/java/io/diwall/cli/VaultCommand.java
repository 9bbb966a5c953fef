package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.KeePassFile;
import io.diwall.PasswordRules;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.UserTerminal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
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
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      VaultAllow.class,
      VaultSave.class,
      VaultHistory.Show.class,
      VaultHistory.Restore.class,
      VaultHistory.Purge.class,
      VaultLink.class,
      VaultMailbox.class,
      VaultImport.class
    })
final class VaultCommand {
  @Command(name = "create", mixinStandardHelpOptions = true, description = "Create an empty vault.")
  int create(@Mixin VaultFileOptions options) {
    try (VaultFile vault = options.createFile()) {
      return VaultOutput.print(vault, List.of());
    }
  }

  @Command(
      name = "put",
      mixinStandardHelpOptions = true,
      description =
          "Store a value, from a prompt or else from the rest of standard input. A TOTP seed is"
              + " base32 or an otpauth:// URI.")
  int put(
      @Mixin VaultEntryArguments named,
      @Mixin VaultKindOption kind,
      @Option(
              names = "--replace",
              description = "Replace the value if there is one. That stays in the history.")
          boolean replace,
      @Option(
              names = "--multiline",
              description = "Take a value of several lines, such as a private key.")
          boolean multiline,
      @Mixin VaultFileOptions options) {
    VaultEntry entry = kind.applyTo(named.entry());
    try (VaultFile vault = options.openFile()) {
      Secret secret = SecretInput.value("Value of " + entry, multiline);
      if (replace) {
        vault.put(entry, secret);
      } else if (!vault.putIfAbsent(entry, secret)) {
        throw taken(entry);
      }
      return VaultOutput.print(vault, List.of(entry));
    }
  }

  @Command(
      name = "list",
      mixinStandardHelpOptions = true,
      description = "List the entries, without their values.")
  int list(
      @Option(names = "--removed", description = "List the removed entries that can be restored.")
          boolean removed,
      @Mixin VaultFileOptions options) {
    if (options.isKeePass() && !removed) {
      try (KeePassFile database = options.openKeePass()) {
        return Output.print(VaultOutput.document(database, database.file(), database.entries()), 0);
      }
    }
    try (VaultFile vault = options.openFile()) {
      return VaultOutput.print(vault, removed ? vault.removedEntries() : vault.entries());
    }
  }

  @Command(
      name = "remove",
      mixinStandardHelpOptions = true,
      description = "Remove an entry. Its value stays in the history.")
  int remove(@Mixin VaultEntryArguments named, @Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      VaultEntry entry = named.among(vault.entries());
      if (!vault.remove(entry)) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR, "The vault has no " + entry + ". Run diwall vault list.");
      }
      Output.note(
          "Its value stays in the history: diwall vault restore brings it back, and diwall vault"
              + " purge forgets it.");
      return VaultOutput.print(vault, List.of(entry));
    }
  }

  @Command(
      name = "pending",
      mixinStandardHelpOptions = true,
      description = "List the entries whose new password awaits confirmation.")
  int pending(@Mixin VaultFileOptions options) {
    try (VaultFile vault = options.openFile()) {
      return VaultOutput.print(vault, vault.pendingEntries());
    }
  }

  @Command(
      name = "confirm",
      mixinStandardHelpOptions = true,
      description =
          "The site took the pending password: keep it. The old one goes into the history.")
  int confirm(@Mixin VaultEntryArguments named, @Mixin VaultFileOptions options) {
    return settle(named.entry(), options, VaultFile::confirmPending);
  }

  @Command(
      name = "discard",
      mixinStandardHelpOptions = true,
      description = "The site did not take the pending password: remove it, and keep the old one.")
  int discard(@Mixin VaultEntryArguments named, @Mixin VaultFileOptions options) {
    return settle(named.entry(), options, VaultFile::discardPending);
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
              : UserTerminal.takesInput()
                  ? SecretInput.askNew("New passphrase")
                  : SecretInput.line(System.in);
      vault.changePassphrase(passphrase);
      Arrays.fill(passphrase, '\0');
      return VaultOutput.print(vault, List.of());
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
      return VaultOutput.print(vault, List.of(entry.ofKind(VaultEntry.Kind.SECRET)));
    }
  }

  static DiwallException taken(VaultEntry entry) {
    return new DiwallException(
        ErrorCodes.SECRETS_ERROR,
        "The vault already holds " + entry + ". Add --replace to replace it.");
  }
}
