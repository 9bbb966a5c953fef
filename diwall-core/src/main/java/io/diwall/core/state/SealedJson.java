package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Json;
import io.diwall.core.vault.LoginKey;
import io.diwall.core.wire.stored.StateKeys;
import java.io.IOException;
import java.util.Base64;
import java.util.Optional;

/** JSON that is encrypted inside a state file. */
final class SealedJson {
  private SealedJson() {}

  static ObjectNode seal(ObjectNode envelope, JsonNode content, LoginKey key) {
    return envelope.put(
        StateKeys.SEALED, Base64.getEncoder().encodeToString(key.seal(Json.bytes(content))));
  }

  /** Empty if it was altered, or sealed with another key. */
  static Optional<JsonNode> open(JsonNode envelope, LoginKey key) {
    try {
      Optional<byte[]> clear =
          key.open(Base64.getDecoder().decode(envelope.path(StateKeys.SEALED).asText()));
      return clear.isEmpty() ? Optional.empty() : Optional.of(Json.MAPPER.readTree(clear.get()));
    } catch (IOException | IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }
}
