package io.diwall.vision;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.diwall.DiwallException;
import io.diwall.VisionModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what a model wrote. No message quotes a reply, which may repeat the page. */
final class Replies {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_CHARACTERS = 100_000;

  /** A position as fractions of the width and height. */
  record Position(double x, double y) {}

  private Replies() {}

  static Optional<Position> position(String reply, int width, int height) {
    JsonNode answer = single(reply);
    JsonNode found = answer.path("found");
    if (found.isBoolean() && !found.asBoolean()) {
      return Optional.empty();
    }
    boolean point = answer.has("point_2d");
    JsonNode numbers = answer.path(point ? "point_2d" : "bbox_2d");
    if (!(found.isMissingNode() || found.isBoolean())
        || !numbers.isArray()
        || numbers.size() != (point ? 2 : 4)) {
      throw unusable("has no coordinates");
    }
    double[] sums = new double[2];
    boolean onlyFractions = true;
    for (int i = 0; i < numbers.size(); i++) {
      double value = numbers.get(i).asDouble();
      if (!numbers.get(i).isNumber()) {
        throw unusable("has no coordinates");
      }
      if (value < 0 || value > (i % 2 == 0 ? width : height)) {
        throw unusable("points outside the image");
      }
      sums[i % 2] += value;
      onlyFractions &= value <= 1;
    }
    // [0, 0] fills a schema, and [0.4, 0.6] is on another scale: both would click the corner.
    if (onlyFractions) {
      throw unusable("has no coordinates on the scale that was asked for");
    }
    // A model that cannot point gives [0, 5] as readily, and nothing has its centre on the edge.
    if (sums[0] == 0 || sums[1] == 0) {
      throw unusable("points at the edge of the image");
    }
    int corners = numbers.size() / 2;
    return Optional.of(new Position(sums[0] / corners / width, sums[1] / corners / height));
  }

  static VisionModel.Comparison comparison(String reply) {
    JsonNode answer = single(reply);
    JsonNode changed = answer.path("changement_detecte");
    if (!changed.isBoolean() || !answer.path("analyse").isTextual()) {
      throw unusable("does not say whether and what the page changed");
    }
    return new VisionModel.Comparison(
        changed.asBoolean(),
        answer.path("analyse").asText().strip(),
        answer.path("priorite").asText().equalsIgnoreCase("haute"));
  }

  /** Returns the last JSON object of a train of thought: the earlier ones are drafts. */
  static String conclusion(String thinking) {
    List<JsonNode> objects = objects(thinking);
    return objects.isEmpty() ? "" : objects.get(objects.size() - 1).toString();
  }

  private static JsonNode single(String reply) {
    int thoughtEnd = reply.lastIndexOf("</think>");
    String said = reply.substring(Math.max(thoughtEnd, 0));
    List<JsonNode> objects =
        said.contains("<think>") ? List.of() : objects(said).stream().distinct().toList();
    if (objects.size() != 1) {
      throw unusable(objects.isEmpty() ? "holds no JSON answer" : "holds several answers");
    }
    return objects.get(0);
  }

  private static List<JsonNode> objects(String text) {
    if (text.length() > MAX_CHARACTERS) {
      throw unusable("is far too long");
    }
    char[] characters = text.toCharArray();
    var objects = new ArrayList<JsonNode>();
    for (int at = text.indexOf('{'); at >= 0; at = text.indexOf('{', at)) {
      try (JsonParser parser = JSON.createParser(characters, at, characters.length - at)) {
        objects.add(JSON.readTree(parser));
        at += (int) parser.currentLocation().getCharOffset();
      } catch (IOException prose) {
        at++;
      }
    }
    return objects;
  }

  private static DiwallException unusable(String why) {
    return Backend.failed(
        "The model's reply " + why + ". Reword the request, or try another model.");
  }
}
