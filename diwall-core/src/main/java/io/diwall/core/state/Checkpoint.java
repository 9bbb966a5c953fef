package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.io.IoErrors;
import io.diwall.core.support.Json;
import io.diwall.core.wire.stored.StateKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a scenario has come.
 *
 * @param completedActions how many steps are done, over all attempts
 * @param scenarioDigest what identifies those steps; the Python tool's files have none
 * @param valuesDigest what identifies their texts and parameters; absent from the files of 0.1.0
 */
public record Checkpoint(
    int completedActions, @Nullable String scenarioDigest, @Nullable String valuesDigest) {
  private static final String WHAT = "checkpoint";

  public static Optional<Checkpoint> read(Path file) {
    if (Files.notExists(file)) {
      return Optional.empty();
    }
    JsonNode json = StateFiles.read(file, WHAT);
    JsonNode completed = json.path(StateKeys.COMPLETED_STEPS);
    if (!completed.isInt() || completed.asInt() < 0) {
      throw StateFiles.unreadable(
          file,
          WHAT,
          StateKeys.COMPLETED_STEPS
              + " is not a count; name another file, or delete it to start over");
    }
    return Optional.of(
        new Checkpoint(
            completed.asInt(),
            json.path(StateKeys.STEPS_DIGEST).textValue(),
            json.path(StateKeys.VALUES_DIGEST).textValue()));
  }

  public void write(Path file) {
    ObjectNode json =
        StateFiles.document()
            .put(StateKeys.COMPLETED_STEPS, completedActions)
            .put("session_file", loginFile(file).toString());
    Json.removeNulls(
        json.put(StateKeys.STEPS_DIGEST, scenarioDigest)
            .put(StateKeys.VALUES_DIGEST, valuesDigest));
    StateFiles.write(file, json);
  }

  /** The file's own {@code session_file} is not followed: it could name any file to delete. */
  public static Path loginFile(Path file) {
    return file.resolveSibling(file.getFileName() + ".session.json");
  }

  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
      Files.deleteIfExists(loginFile(file));
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }
}
