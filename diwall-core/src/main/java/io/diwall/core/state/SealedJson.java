package io.diwall.core.state;

import java.util.Base64;
import java.io.IOException;
import io.diwall.core.support.Json;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.vault.LoginKey;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import io.diwall.core.wire.stored.StateKeys;

/** JSON that is encrypted inside a state file. */
final class SealedJson {
  private SealedJson() {}

  static ObjectNode seal(ObjectNode envelope, JsonNode content, LoginKey key) {
    return envelope.put(StateKeys.SEALED, Base64.getEncoder().encodeToString(key.seal(Json.bytes(content))));
  }

  /** Empty if it was altered, or sealed with another key. */
  static Optional<JsonNode> open(JsonNode envelope, LoginKey key) {
    try {
      Optional<byte[]> clear = key.open(Base64.getDecoder().decode(envelope.path(StateKeys.SEALED).asText()));
      return clear.isEmpty() ? Optional.empty() : Optional.of(Json.MAPPER.readTree(clear.get()));
    } catch (IOException | IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }
}
