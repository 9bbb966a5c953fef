package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the vault commands print: entries, and never a value. */
final class VaultOutput {
  private VaultOutput() {}

  static int print(VaultFile vault, List<VaultEntry> entries) {
    return Output.print(document(vault, vault.file(), entries), 0);
  }

  static ObjectNode document(Vault vault, Path file, List<VaultEntry> entries) {
    ObjectNode document = Output.success().put("coffre", file.toString());
    Map<VaultEntry, List<String>> links = vault instanceof VaultFile own ? own.links() : Map.of();
    ArrayNode list = document.putArray("entrees");
    for (VaultEntry entry : entries) {
      ObjectNode json = list.addObject().put("origine", entry.origin());
      entry.account().ifPresent(account -> json.put("compte", account));
      json.put("nom", entry.name()).put("genre", VaultKindOption.nameOf(entry.kind()));
      entry.destinations().forEach(origin -> json.withArray("destinations").add(origin));
      links.getOrDefault(entry, List.of()).forEach(word -> json.withArray("link").add(word));
    }
    return document;
  }
}
