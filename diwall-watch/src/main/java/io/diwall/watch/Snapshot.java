package io.diwall.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Region;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.core.png.PngFile;
import io.diwall.internal.Specs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A capture with its text and the places of its targets. All of it is stored in one PNG, the notes
 * in a private chunk, so that a single rename replaces a reference.
 *
 * @param png the image
 * @param notes what is known beyond the pixels; null for an image made by another tool
 */
record Snapshot(PngFile png, @Nullable Notes notes) {
  private static final String CHUNK = "diWL";
  private static final int VERSION = 1;

  /** Its sudden appearance gives away a lost login. */
  static final Target PASSWORD_FIELD = Target.css("input[type=password]");

  record Line(String text, Region bounds) {}

  /** {@code areas} is keyed by the targets' descriptions. */
  record Notes(List<Line> lines, Map<String, List<Region>> areas) {}

  static Snapshot of(Still still, List<Target> targets) {
    var areas = new LinkedHashMap<String, List<Region>>();
    targets.forEach(target -> areas.put(Specs.of(target).identity(), still.regionsOf(target)));
    List<Line> lines =
        still.lines().stream().map(line -> new Line(line.text(), line.bounds())).toList();
    return new Snapshot(new PngFile(still.image().png(), "of the page"), new Notes(lines, areas));
  }

  static Snapshot read(Path file) {
    PngFile png = PngFile.read(file);
    List<PngFile.Chunk> chunks = png.chunks(CHUNK);
    if (chunks.isEmpty()) {
      return new Snapshot(png, null);
    }
    try {
      JsonNode json = Wire.JSON.readTree(png.bytes, chunks.get(0).offset(), chunks.get(0).length());
      if (json.path("version").asInt() != VERSION) {
        throw new DiwallException(
            ErrorCodes.STATE_UNREADABLE,
            file + " was saved by a newer Diwall. Upgrade, or save it again.");
      }
      var lines = new ArrayList<Line>();
      json.path("lignes")
          .forEach(line -> lines.add(new Line(line.path("texte").asText(), Wire.region(line))));
      var areas = new LinkedHashMap<String, List<Region>>();
      json.path("zones")
          .properties()
          .forEach(area -> areas.put(area.getKey(), Wire.list(area.getValue(), Wire::region)));
      return new Snapshot(png, new Notes(lines, areas));
    } catch (IOException | IllegalArgumentException e) {
      throw png.corrupt();
    }
  }

  /** Empty if the target was not looked for when this was taken. */
  Optional<List<Region>> regionsOf(Target target) {
    return Optional.ofNullable(notes).map(known -> known.areas().get(Specs.of(target).identity()));
  }

  boolean showsPasswordField() {
    return !regionsOf(PASSWORD_FIELD).orElse(List.of()).isEmpty();
  }

  byte[] bytes() {
    if (notes == null) {
      return png.bytes;
    }
    ObjectNode json = Wire.JSON.createObjectNode().put("version", VERSION);
    ArrayNode lines = json.putArray("lignes");
    notes.lines().forEach(line -> lines.add(Wire.json(line.bounds()).put("texte", line.text())));
    ObjectNode areas = json.putObject("zones");
    notes
        .areas()
        .forEach(
            (target, regions) ->
                areas.putArray(target).addAll(regions.stream().map(Wire::json).toList()));
    return png.with(CHUNK, json.toString().getBytes(UTF_8));
  }
}
