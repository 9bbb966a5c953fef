package io.diwall.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.support.Json;
import io.diwall.core.syntax.FileValue;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads and writes scenario files: YAML for .yaml and .yml, else JSON. */
public final class ScenarioFiles {

  private ScenarioFiles() {}

  public static Scenario read(Path file, List<Path> libraries) {
    var folders = new ArrayList<Path>();
    try {
      // Where the file is a link, its sub-scenarios lie beside what it points to.
      Optional.ofNullable(file.toRealPath().getParent()).ifPresent(folders::add);
    } catch (IOException reportedByTheReader) {
      folders.clear();
    }
    folders.addAll(libraries);
    return new ScenarioReader(folders).read(file);
  }

  public static Scenario parse(String json, List<Path> libraries) {
    if (json.getBytes(UTF_8).length > FileValue.MAX_BYTES) {
      throw tooLarge("The scenario");
    }
    return new ScenarioReader(libraries).parse(json);
  }

  public static ObjectNode toJson(Scenario scenario) {
    return ScenarioWriter.write(scenario);
  }

  public static ObjectNode toJson(ActionSpec step) {
    return ScenarioWriter.action(Specs.action(step));
  }

  public static void write(Scenario scenario, Path file) {
    ObjectNode json = toJson(scenario);
    try {
      OwnerOnly.replace(file, isYaml(file) ? yaml(json) : Json.indented(json));
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  /** Returns {@code chainage}, which exports and the journal share. */
  public static ArrayNode chain(List<ScenarioSpec.Inclusion> inclusions) {
    ArrayNode chain = Json.MAPPER.createArrayNode();
    for (ScenarioSpec.Inclusion link : inclusions) {
      chain
          .addObject()
          .put("scenario", link.scenario())
          .put("profondeur", link.depth())
          .put("action_debut", link.first())
          .put("action_fin", link.last());
    }
    return chain;
  }

  private static byte[] yaml(JsonNode json) throws IOException {
    return YAMLMapper.builder()
        .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
        .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
        .build()
        .writeValueAsBytes(json);
  }

  static boolean isYaml(Path file) {
    return file.toString().matches("(?is).*\\.ya?ml");
  }

  static DiwallException tooLarge(String what) {
    return new DiwallException(
        ErrorCodes.LIMIT_EXCEEDED,
        what + " is larger than 5 MB, the limit for a scenario. Split it into several runs.");
  }
}
