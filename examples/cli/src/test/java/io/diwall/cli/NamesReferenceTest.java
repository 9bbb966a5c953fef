package io.diwall.cli;

import static io.diwall.core.testing.GeneratedPart.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.core.testing.GeneratedPart;
import io.diwall.core.testing.Repository;
import io.diwall.core.tools.ToolCatalogue;
import io.diwall.core.tools.ToolDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Writes the reference's tools, error codes and result keys from the code that has them. */
class NamesReferenceTest {
  private static final String CLI = "examples/cli/src/main/java/io/diwall/cli/";
  private static final String WIRE = "diwall-core/src/main/java/io/diwall/core/wire/";
  private static final String WATCH = "diwall-watch/src/main/java/io/diwall/watch/";
  private static final Pattern CODE =
      Pattern.compile(
          "/\\*\\*((?:(?!\\*/).)*?)<p>((?:(?!\\*/).)*?)\\*/\\s*(?:public )?static final String \\w+"
              + " = \"(\\w+)\"",
          Pattern.DOTALL);
  private static final Pattern KEY =
      Pattern.compile(
          "(?:\\.(?:put\\w*|set|with\\w+|file)|\\b(?:flag|keep|draw|putUnlessEmpty))\\(\\s*(?:\\w+,\\s*)?\"/?(\\w+)\"|\"(capture_echec)\","
              + " file|KEY = \"(\\w+)\"");

  @Test
  void everyToolIsListedWithItsArguments() throws IOException {
    var text = new StringBuilder();
    for (ToolDefinition tool : ToolCatalogue.tools(true, true, true)) {
      text.append("## " + tool.name() + "\n\n" + tool.description() + "\n\n");
      JsonNode schema = Output.parse(tool.inputSchema());
      if (!schema.path("properties").isEmpty()) {
        text.append("| Argument | Takes | Note |\n|---|---|---|\n");
        for (var argument : schema.path("properties").properties()) {
          boolean required =
              schema.path("required").toString().contains('"' + argument.getKey() + '"');
          text.append(
              row(
                  "`" + argument.getKey() + "`" + (required ? " (required)" : ""),
                  takes(argument.getValue()),
                  argument.getValue().path("description").asText().replace("\\", "\\\\")));
        }
        text.append("\n");
      }
    }
    GeneratedPart.of("tools.md", "tools").mustBe(text.toString());
  }

  private static String takes(JsonNode schema) {
    var names = new ArrayList<String>();
    schema.path("enum").forEach(value -> names.add("`" + value.asText() + "`"));
    schema.path("properties").fieldNames().forEachRemaining(name -> names.add("`" + name + "`"));
    return switch (schema.path("type").asText()) {
      case "object" -> "an object with " + String.join(", ", names);
      case "array" -> "a list";
      case "boolean" -> "true or false";
      case "integer" -> "a number";
      default -> names.isEmpty() ? "text" : "one of " + String.join(", ", names);
    };
  }

  @Test
  void everyErrorCodeHasItsCauseAndItsFix() throws IOException, IllegalAccessException {
    var entries = new TreeMap<String, String>();
    CODE.matcher(
            source("diwall-api/src/main/java/io/diwall/ErrorCodes.java")
                + source(CLI + "Refusal.java"))
        .results()
        .forEach(
            code ->
                entries.put(
                    code.group(3),
                    "**Cause:** "
                        + plain(code.group(1))
                        + "\n\n**Fix:** "
                        + plain(code.group(2))
                        + "\n\n"));
    var text = new StringBuilder();
    var constants = new TreeMap<String, String>();
    for (Class<?> type : new Class<?>[] {ErrorCodes.class, Refusal.class}) {
      for (var field : type.getDeclaredFields()) {
        if (field.getName().matches("[A-Z_]+")) {
          constants.put(
              (String) field.get(null),
              type == Refusal.class
                  ? "Only the `diwall` command gives this code.\n\n"
                  : "In Java this is `ErrorCodes." + field.getName() + "`.\n\n");
        }
      }
    }
    assertThat(entries.keySet())
        .as("Each code's Javadoc has its cause, and a second paragraph with its fix")
        .isEqualTo(constants.keySet());
    entries.forEach(
        (code, entry) -> text.append("## " + code + "\n\n" + entry + constants.get(code)));
    GeneratedPart.of("errors.md", "codes").mustBe(text.toString());
  }

  @Test
  void noCommandMakesUpACodeThatHasNoEntry() throws IOException {
    try (Stream<Path> files = Files.list(Repository.file(CLI))) {
      assertThat(files)
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content()
                      .doesNotContainPattern("new (Refusal|DiwallException)\\(\\s*\""));
    }
  }

  private static String plain(String javadoc) {
    return javadoc
        .replaceAll("(\\s*\n\\s*\\*?)+\\s*", " ")
        .replaceAll("\\{@code\\s+([^}]*)}", "`$1`")
        .strip();
  }

  /** {@link ReleasedNamesTest} checks with real runs that this search misses no key. */
  @Test
  void everyResultKeyIsListed() throws IOException {
    Set<String> run =
        keysIn(
            WIRE + "ResultJson",
            WIRE + "StepJson",
            WIRE + "WriteJson",
            WIRE + "QuestionJson",
            WIRE + "ModelJson",
            CLI + "Output");
    run.add("chemins_testes");
    GeneratedPart.of("results.md", "run").mustList(run);
    GeneratedPart.of("results.md", "watch")
        .mustList(
            keysIn(
                WATCH + "ResultBuilder",
                WATCH + "Operation",
                WATCH + "Wire",
                CLI + "PixelComparison"));
  }

  private static Set<String> keysIn(String... writers) throws IOException {
    var keys = new LinkedHashSet<String>();
    for (String writer : writers) {
      KEY.matcher(source(writer + ".java"))
          .results()
          .forEach(key -> keys.add(key.group(key.start(1) >= 0 ? 1 : key.start(2) >= 0 ? 2 : 3)));
    }
    return keys;
  }

  private static String source(String file) throws IOException {
    return Files.readString(Repository.file(file));
  }
}
