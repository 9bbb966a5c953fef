package io.diwall.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Region;
import io.diwall.Verdict;
import io.diwall.WatchResult;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;

/** The French names and shapes that results and state files use. */
final class Wire {
  static final ObjectMapper JSON = new ObjectMapper();

  private Wire() {}

  static JsonNode read(Path file) throws IOException {
    return JSON.readTree(TextFiles.bytes(file, 8 << 20));
  }

  static String name(WatchResult.State state) {
    return switch (state) {
      case SAVED -> "reference_enregistree";
      case UNCHANGED -> "inchange";
      case CHANGED -> "change";
      case UNAVAILABLE -> "indisponible";
      case BLOCKED -> "waf";
      case LOGIN_LOST -> "connexion_perdue";
      case ERROR -> "erreur";
    };
  }

  static String name(Verdict verdict) {
    return switch (verdict) {
      case STABLE -> "stable";
      case DRIFT -> "drift";
      case REGRESSION -> "regression";
      case SIZE_MISMATCH -> "viewport_mismatch";
    };
  }

  static ObjectNode json(Region r) {
    return JSON.createObjectNode()
        .put("x", r.x())
        .put("y", r.y())
        .put("largeur", r.width())
        .put("hauteur", r.height());
  }

  static Region region(JsonNode json) {
    return new Region(
        json.path("x").asInt(),
        json.path("y").asInt(),
        json.path("largeur").asInt(),
        json.path("hauteur").asInt());
  }

  static <T> List<T> list(JsonNode array, Function<JsonNode, T> read) {
    return StreamSupport.stream(array.spliterator(), false).map(read).toList();
  }
}
