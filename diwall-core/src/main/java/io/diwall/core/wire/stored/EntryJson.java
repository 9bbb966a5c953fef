package io.diwall.core.wire.stored;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.VaultEntry;
import io.diwall.core.support.Json;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;

/** A {@link VaultEntry} as saved logins and version 1 of the vault file store it. */
public final class EntryJson {
  private EntryJson() {}

  public static ObjectNode write(VaultEntry entry) {
    ObjectNode json = Json.object().put("origine", entry.origin());
    entry.account().ifPresent(account -> json.put("compte", account));
    return json.put("nom", entry.name())
        .put(
            "genre",
            switch (entry.kind()) {
              case IDENTIFIER -> "identifiant";
              case SECRET -> "secret";
              case TOTP_SEED -> "totp";
              case PASSKEY -> "passkey";
              case MAILBOX -> "mailbox";
              case FILE -> "fichier";
            });
  }

  public static VaultEntry read(JsonNode json) {
    return respelled(readAsSpelled(json));
  }

  /** With its origin as a browser writes it, if a browser would take it. */
  public static VaultEntry respelled(VaultEntry entry) {
    return Urls.findOrigin(entry.origin())
        .map(origin -> Specs.entry(new Specs.StoredEntry(entry, origin)))
        .orElse(entry);
  }

  static VaultEntry readAsSpelled(JsonNode json) {
    VaultEntry entry =
        VaultEntry.of("http://localhost", json.path("nom").asText())
            .ofKind(
                switch (json.path("genre").asText()) {
                  case "identifiant" -> VaultEntry.Kind.IDENTIFIER;
                  case "totp" -> VaultEntry.Kind.TOTP_SEED;
                  case "passkey" -> VaultEntry.Kind.PASSKEY;
                  case "fichier" -> VaultEntry.Kind.FILE;
                  case "mailbox" -> VaultEntry.Kind.MAILBOX;
                  default -> VaultEntry.Kind.SECRET;
                });
    return Specs.entry(
        new Specs.StoredEntry(
            json.hasNonNull("compte") ? entry.forAccount(json.path("compte").asText()) : entry,
            json.path("origine").asText()));
  }
}
