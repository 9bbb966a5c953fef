package io.diwall.cli;

import io.diwall.VaultEntry;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A mixin for the entry that a vault command is about. */
final class VaultEntryArguments {
  @Parameters(
      index = "0",
      paramLabel = "ORIGIN",
      description = "The site that the value belongs to, such as https://wiki.example.")
  String origin = "";

  @Parameters(index = "1", paramLabel = "NAME", description = "What scenarios and agents call it.")
  String name = "";

  @Option(
      names = "--account",
      paramLabel = "ACCOUNT",
      description = "For a site with several logins.")
  @Nullable String account;

  VaultEntry entry() {
    VaultEntry entry = VaultEntry.of(origin, name);
    return account == null ? entry : entry.forAccount(account);
  }

  /** As it is listed, if it is. An entry of an older release goes by the origin that lists show. */
  VaultEntry among(List<VaultEntry> listed) {
    return listed.stream()
        .filter(
            own ->
                own.origin().equals(origin)
                    && own.name().equals(name)
                    && own.account().equals(Optional.ofNullable(account)))
        .findFirst()
        .or(() -> listed.stream().filter(entry()::equals).findFirst())
        .orElseGet(this::entry);
  }
}
