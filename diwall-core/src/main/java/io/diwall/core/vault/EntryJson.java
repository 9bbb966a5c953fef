package io.diwall.core.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.VaultEntry;
import io.diwall.core.wire.Json;

/** A {@link VaultEntry} as the vault file and saved logins store it. */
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
            });
  }

  public static VaultEntry read(JsonNode json) {
    VaultEntry entry =
        VaultEntry.of(json.path("origine").asText(), json.path("nom").asText())
            .ofKind(
                switch (json.path("genre").asText()) {
                  case "identifiant" -> VaultEntry.Kind.IDENTIFIER;
                  case "totp" -> VaultEntry.Kind.TOTP_SEED;
                  default -> VaultEntry.Kind.SECRET;
                });
    return json.hasNonNull("compte") ? entry.forAccount(json.path("compte").asText()) : entry;
  }
}
