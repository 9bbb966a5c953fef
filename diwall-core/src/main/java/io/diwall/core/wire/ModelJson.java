package io.diwall.core.wire;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.VisionModel;

/** An item of {@code modeles_utilises}. */
public final class ModelJson {
  private ModelJson() {}

  public static ObjectNode of(VisionModel.Identity model, String role) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("nom", model.name())
        .put("version", model.name().substring(model.name().indexOf(':') + 1))
        .put("quantization", model.quantization())
        .put("hash_tag_ollama", model.digest())
        .put("role", role)
        .put("endpoint", model.endpoint());
  }
}
