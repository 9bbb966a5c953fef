package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.KeptLogins;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code diwall logins}. */
@Command(name = "logins", description = "List or forget the logins that --keep-logins has kept.")
final class LoginsCommand {

  @Command(
      name = "list",
      mixinStandardHelpOptions = true,
      description = "List the origins at which a login is kept.")
  int list(@Mixin VaultFileOptions options) {
    try (Vault vault = options.openAny()) {
      return print(Diwall.keptLogins(vault));
    }
  }

  @Command(
      name = "forget",
      mixinStandardHelpOptions = true,
      description = "Forget an origin's kept login. The site is not told.")
  int forget(
      @Parameters(paramLabel = "ORIGIN", description = "As the list shows it.") String origin,
      @Mixin VaultFileOptions options) {
    try (Vault vault = options.openAny()) {
      KeptLogins logins = Diwall.keptLogins(vault);
      if (!logins.forget(origin)) {
        throw new DiwallException(
            ErrorCodes.FILE_NOT_FOUND, "No login is kept for that origin. Run diwall logins list.");
      }
      return print(logins);
    }
  }

  private static int print(KeptLogins logins) {
    ObjectNode document = Output.success();
    logins.origins().forEach(document.putArray("origines")::add);
    return Output.print(document, 0);
  }
}
