package io.diwall.core.vault;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.core.support.Json;
import java.io.IOException;

/** A value that has several parts. It is one JSON text, so that any store can keep it. */
final class ValueFields {
  private final String what;
  private final JsonNode json;

  ValueFields(Secret stored, String what) {
    this.what = what;
    try {
      json = Json.MAPPER.readTree(Contents.reveal(stored));
    } catch (IOException quotesTheValue) {
      throw unusable("it is not JSON");
    }
  }

  static Secret toSecret(JsonNode json) {
    return Secret.copyOf(json.toString().toCharArray());
  }

  String textOrEmpty(String key) {
    return json.path(key).asText();
  }

  String text(String key) {
    if (textOrEmpty(key).isEmpty()) {
      throw unusable("it has no " + key);
    }
    return textOrEmpty(key);
  }

  Secret secret(String key) {
    return Secret.copyOf(text(key).toCharArray());
  }

  long count(String key) {
    long count = json.path(key).asLong(-1);
    if (count < 0) {
      throw unusable("it has no " + key);
    }
    return count;
  }

  private DiwallException unusable(String reason) {
    return new DiwallException(
        ErrorCodes.SECRETS_ERROR,
        "The value is no " + what + ": " + reason + ". Store it under another kind.");
  }
}
