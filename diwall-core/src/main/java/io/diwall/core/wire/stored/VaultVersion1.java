package io.diwall.core.wire.stored;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import java.util.LinkedHashMap;
import java.util.Map;

/** The body of a vault file of version 1, which is read and never written. */
public record VaultVersion1(String loginKey, Map<VaultEntry, Secret> values) {
  public static VaultVersion1 read(JsonNode json) {
    var values = new LinkedHashMap<VaultEntry, Secret>();
    for (JsonNode entry : json.path("entrees")) {
      values.put(
          EntryJson.readAsSpelled(entry),
          Secret.copyOf(entry.path("valeur").asText().toCharArray()));
    }
    return new VaultVersion1(json.path("cle_sessions").asText(), values);
  }
}
