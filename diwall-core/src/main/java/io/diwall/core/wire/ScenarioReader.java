package io.diwall.core.wire;

import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.Scenario;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.TextFiles;
import io.diwall.core.syntax.FileValue;
import io.diwall.core.syntax.JsonSyntax;
import io.diwall.core.syntax.YamlSyntax;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.ScenarioSpec.Inclusion;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one scenario, and inlines the sub-scenarios that it names. */
final class ScenarioReader {
  static final List<String> ROOT_KEYS =
      List.of(
          "url",
          "actions",
          "$schema",
          "nom",
          "description",
          "intention",
          "parametres",
          "auth_indicator",
          "auth_indicator_negative",
          "wait_until",
          "http_credentials",
          "shadow_dom",
          "som_brut",
          "som_rafraichir",
          "sans_action",
          "chainage");
  private static final List<String> FLAGS =
      List.of("http_credentials", "shadow_dom", "som_brut", "som_rafraichir", "sans_action");
  private static final List<String> CHAIN_KEYS =
      List.of("scenario", "profondeur", "action_debut", "action_fin");

  private final List<Path> folders;
  private final Deque<Path> open = new ArrayDeque<>();
  private final Map<Path, FileValue> parsed = new HashMap<>();
  private final List<Action> steps = new ArrayList<>();
  private final List<Inclusion> inclusions = new ArrayList<>();
  private final Map<String, Optional<String>> parameters = new LinkedHashMap<>();

  /** Sub-scenarios are confined to these folders. */
  ScenarioReader(List<Path> folders) {
    this.folders = folders;
  }

  Scenario read(Path file) {
    return read(file.toString(), file, () -> load(file));
  }

  Scenario parse(String json) {
    return read("The actions", null, () -> syntax(json, false));
  }

  private Scenario read(String label, @Nullable Path file, Supplier<FileValue> source) {
    try {
      Map<String, FileValue> root = rootFields(source.get());
      FileValue url = root.get("url");
      String start =
          url == null || url.isNull()
              ? null
              : url.checked(() -> Urls.requireWebOrPath(url.words("url")));
      ScenarioSpec.Header header = header(root, file);
      addSteps(label, file, root, 0);
      return Specs.scenario(new ScenarioSpec(start, steps, header, parameters, inclusions));
    } catch (FileValue.Fault fault) {
      throw located(label, "", fault);
    }
  }

  /** A list of actions, or a single one, stands for a scenario with nothing else. */
  private static Map<String, FileValue> rootFields(FileValue root) {
    if (root.isList()) {
      return Map.of("actions", root);
    } else if (root.fields("A scenario").containsKey("type")
        && !root.fields("").containsKey("actions")) {
      return Map.of("actions", FileValue.list(root.line, List.of(root)));
    }
    Map<String, FileValue> fields = root.fields("The scenario", ROOT_KEYS);
    root.required("The scenario", "actions");
    FLAGS.forEach(key -> flag(fields, key));
    return fields;
  }

  private static ScenarioSpec.Header header(Map<String, FileValue> root, @Nullable Path file) {
    return new ScenarioSpec.Header(
        optional(root, "nom", FileValue::text),
        optional(root, "description", FileValue::text),
        optional(root, "intention", FileValue::text),
        file == null ? null : String.valueOf(file.getFileName()),
        optional(root, "auth_indicator", Targets::read),
        optional(root, "auth_indicator_negative", Targets::read),
        optional(root, "wait_until", ScenarioReader::loadState),
        flag(root, "http_credentials"));
  }

  private static LoadState loadState(FileValue node, String key) {
    return Stream.of(LoadState.values())
        .filter(state -> ScenarioWriter.name(state).equals(node.text(key)))
        .findFirst()
        .orElseThrow(() -> node.fault(key + " must be load, domcontentloaded or networkidle."));
  }

  private void addSteps(String label, @Nullable Path file, Map<String, FileValue> root, int depth) {
    FileValue actions = requireNonNull(root.get("actions"));
    List<FileValue> items = actions.items("actions");
    if (items.isEmpty() && !flag(root, "sans_action")) {
      throw actions.fault(
          "actions is empty. Add an action, or \"sans_action\": true to only look at the page.");
    }
    FileValue declared = root.get("parametres");
    if (declared != null) {
      declared.fields("parametres").forEach(this::declare);
    }
    int offset = steps.size();
    if (file != null) {
      open.push(real(file));
    }
    for (int i = 0; i < items.size(); i++) {
      FileValue item = items.get(i);
      try {
        if (ActionReader.type(item).equals(ActionKeys.INCLUDE)) {
          item.fields(ActionKeys.INCLUDE, List.of("type", "scenario"));
          include(item.required(ActionKeys.INCLUDE, "scenario"), depth + 1);
        } else {
          steps.add(ActionReader.read(item));
        }
        if (Math.max(steps.size(), inclusions.size()) > ScenarioSpec.MAX_ACTIONS) {
          throw new FileValue.Fault(
              ErrorCodes.LIMIT_EXCEEDED,
              item.line,
              "The scenario has more than 10,000 actions, the limit. Split it into several runs.");
        }
      } catch (FileValue.Fault fault) {
        throw located(label, ", step " + (i + 1) + " of " + items.size(), fault);
      }
    }
    open.poll();
    FileValue chain = root.get("chainage");
    if (chain != null) {
      chain.items("chainage").forEach(link -> inclusions.add(inlined(link, depth, offset)));
    }
  }

  private void declare(String name, FileValue value) {
    value.checked(() -> Scenario.atSavedLogin().parameter(name));
    parameters.putIfAbsent(
        name, value.isNull() ? Optional.empty() : Optional.of(value.text("The parameter " + name)));
  }

  /** Reads where steps came from that an export has already inlined. */
  private static Inclusion inlined(FileValue link, int depth, int offset) {
    link.fields("chainage", CHAIN_KEYS);
    int max = ScenarioSpec.MAX_ACTIONS;
    return new Inclusion(
        link.required("chainage", "scenario").text("scenario"),
        link.required("chainage", "profondeur").integer("profondeur", 1, max) + depth,
        link.required("chainage", "action_debut").integer("action_debut", 0, max) + offset,
        link.required("chainage", "action_fin").integer("action_fin", -1, max) + offset);
  }

  private void include(FileValue name, int depth) {
    Path file = find(name);
    if (open.contains(real(file))) {
      throw new FileValue.Fault(
          ErrorCodes.SUB_SCENARIOS_TOO_DEEP,
          name.line,
          file.getFileName() + " includes itself, directly or through others. Break the cycle.");
    } else if (depth > ScenarioSpec.MAX_DEPTH) {
      throw new FileValue.Fault(
          ErrorCodes.SUB_SCENARIOS_TOO_DEEP,
          name.line,
          "Sub-scenarios are nested more than 5 deep, the limit. Inline the deepest one.");
    }
    int place = inclusions.size();
    int first = steps.size();
    try {
      addSteps(
          file.toString(),
          file,
          rootFields(parsed.computeIfAbsent(file, ScenarioReader::load)),
          depth);
    } catch (FileValue.Fault fault) {
      throw located(file.toString(), "", fault);
    }
    inclusions.add(
        place, new Inclusion(String.valueOf(file.getFileName()), depth, first, steps.size() - 1));
  }

  private Path find(FileValue node) {
    String name = node.words("scenario");
    var bases = new LinkedHashSet<Path>();
    Optional.ofNullable(open.peek()).map(Path::getParent).ifPresent(bases::add);
    folders.forEach(folder -> bases.add(real(folder)));
    for (Path base : bases) {
      for (String extension : List.of("", ".json", ".yaml", ".yml")) {
        Path file = node.checked(() -> base.resolve(name + extension));
        if (folders.stream().noneMatch(folder -> real(file).startsWith(real(folder)))) {
          throw new FileValue.Fault(
              ErrorCodes.PATH_REFUSED,
              node.line,
              "A sub-scenario must lie in one of " + folders + ". Move it there.");
        } else if (Files.isRegularFile(file)) {
          return file.normalize();
        }
      }
    }
    throw new FileValue.Fault(
        ErrorCodes.FILE_NOT_FOUND,
        node.line,
        bases.isEmpty()
            ? "Sub-scenarios need a folder to be read from. Put the actions in a file."
            : "There is no sub-scenario \"" + name + "\" (.json, .yaml or .yml) in " + bases + ".");
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path.toAbsolutePath().normalize();
    }
  }

  private static FileValue load(Path file) {
    try {
      return syntax(TextFiles.read(file, FileValue.MAX_BYTES), ScenarioFiles.isYaml(file));
    } catch (IOException e) {
      throw new DiwallException(
          e instanceof NoSuchFileException
              ? ErrorCodes.FILE_NOT_FOUND
              : ErrorCodes.SCENARIO_INVALID,
          "Cannot read the scenario " + file + ": " + IoErrors.reason(e) + ".");
    }
  }

  static FileValue syntax(String text, boolean yaml) {
    if (text.isBlank()) {
      throw new FileValue.Fault(1, "There is no text. A scenario has a url and a list of actions.");
    }
    if (text.stripLeading().startsWith("```")) {
      throw new FileValue.Fault(
          1, "The text is inside a Markdown fence. Remove the lines of backquotes.");
    }
    return yaml ? YamlSyntax.parse(text) : JsonSyntax.parse(text);
  }

  private static boolean flag(Map<String, FileValue> fields, String key) {
    return Boolean.TRUE.equals(optional(fields, key, FileValue::flag));
  }

  private static <T> @Nullable T optional(
      Map<String, FileValue> fields, String key, BiFunction<FileValue, String, T> reader) {
    FileValue value = fields.get(key);
    return value == null ? null : reader.apply(value, key);
  }

  private static DiwallException located(String label, String step, FileValue.Fault fault) {
    return new DiwallException(
        fault.code, label + ", line " + fault.line + step + ": " + fault.getMessage());
  }
}
