package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall vault allow}. */
@Command(
    name = "allow",
    description =
        "Let a site's pages send a value to another site, such as its identity provider. With no"
            + " option, show where it may be sent.")
final class VaultAllow implements Callable<Integer> {
  @Mixin VaultEntryArguments named = new VaultEntryArguments();

  @Option(
      names = "--send-to",
      paramLabel = "ORIGIN",
      description = "Allow this origin. Repeatable.")
  List<String> allowed = new ArrayList<>();

  @Option(
      names = "--revoke",
      paramLabel = "ORIGIN",
      description = "Take this origin back. Repeatable.")
  List<String> revoked = new ArrayList<>();

  @Mixin VaultFileOptions options = new VaultFileOptions();

  @Override
  public Integer call() {
    try (VaultFile vault = options.openFile()) {
      VaultEntry entry = named.among(vault.entries());
      if (!vault.entries().contains(entry)) {
        throw refusal("The vault has no " + entry + ". Run diwall vault list.");
      }
      // Every origin is checked first, so that a mistake in one changes nothing.
      var toAllow = entry.withDestinations(allowed).destinations();
      var toRevoke = entry.withDestinations(revoked).destinations();
      for (String origin : toRevoke) {
        if (!entry.destinations().contains(origin)) {
          throw refusal(
              "Sending "
                  + entry
                  + " to "
                  + origin
                  + " was not allowed, and nothing was changed. Leave out --revoke to see what"
                  + " is.");
        }
      }
      toAllow.forEach(origin -> vault.allowSending(entry, origin));
      toRevoke.forEach(origin -> vault.revokeSending(entry, origin));
      return VaultOutput.print(vault, List.of(named.among(vault.entries())));
    }
  }

  private static DiwallException refusal(String message) {
    return new DiwallException(ErrorCodes.SECRETS_ERROR, message);
  }
}
