package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Json;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What an agent was shown, as a line of a run's folder.
 *
 * @param afterSteps how many steps had been taken
 */
public record ShownPage(int afterSteps, String text, Optional<Path> capture) {
  public static ShownPage read(JsonNode json) {
    return new ShownPage(
        json.path("apres").asInt(),
        json.path("texte").asText(),
        Json.text(json, "capture").map(Path::of));
  }

  public ObjectNode toJson() {
    return Json.object()
        .put("apres", afterSteps)
        .put("texte", text)
        .put("capture", capture.map(Path::toString).orElse(null));
  }
}
