package io.diwall.core.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.core.result.StepFacts;
import io.diwall.core.wire.StepJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files of a run's folder, and how to know one. */
final class RunFolder {
  /** The run's first journal entry. Nothing but Diwall's own folders has one. */
  static final String START = "debut.json";

  static final String STEPS = "etapes.jsonl";
  static final String SHOWN = "observations.jsonl";
  static final String RESULT = "resultat.json";
  static final String SCENARIO = "scenario.json";
  static final String REPORT = "rapport.html";

  private static final Pattern NAME = Pattern.compile("\\d{8}T\\d{6}Z-[0-9a-f]{12}");
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private RunFolder() {}

  /** Names sort by start time. */
  static String name(Instant start, String operationId) {
    return STAMP.format(start) + "-" + operationId;
  }

  /** Returns whether the file of steps could be read to its end. */
  static boolean readSteps(Path folder, Consumer<StepFacts> reader) {
    try (var lines = new JsonLines(folder.resolve(STEPS))) {
      for (ObjectNode step = lines.nextObject(); step != null; step = lines.nextObject()) {
        reader.accept(StepJson.read(step));
      }
      return true;
    } catch (IOException | DiwallException unreadable) {
      return false;
    }
  }

  static boolean isOurs(Path folder) {
    return NAME.matcher(String.valueOf(folder.getFileName())).matches()
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        && Files.isRegularFile(folder.resolve(START));
  }
}
