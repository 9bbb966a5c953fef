package io.diwall.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.VisionModel;
import io.diwall.core.io.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What has been reported and what still waits for delivery, kept across restarts. */
final class Alerts {
  private static final int VERSION = 1;
  private static final int MAX_WAITING = 20;

  private final Path stateFile;
  private final Path changeFile;
  private final ObjectNode state;

  Alerts(Path directory, Consumer<String> warnings) throws IOException {
    stateFile = directory.resolve("alertes.json");
    changeFile = directory.resolve("changement.png");
    state = load(stateFile, warnings);
  }

  private static ObjectNode load(Path file, Consumer<String> warnings) throws IOException {
    ObjectNode fresh = Wire.JSON.createObjectNode().put("version", VERSION);
    if (!Files.exists(file)) {
      return fresh;
    }
    try {
      if (Wire.read(file) instanceof ObjectNode saved) {
        if (saved.path("version").asInt() > VERSION) {
          throw new DiwallException(
              ErrorCodes.STATE_UNREADABLE,
              file + " was written by a newer Diwall. Upgrade, or delete it.");
        }
        return saved;
      }
    } catch (JsonProcessingException damaged) {
      // Repeating an alert is better than ending the watch.
    }
    warnings.accept(file + " was damaged and is started afresh, so an alert may be repeated.");
    OwnerOnly.replace(file, fresh.toString().getBytes(UTF_8));
    return fresh;
  }

  /** The page as it was when its change was reported. */
  Optional<Snapshot> lastChange() {
    try {
      return Optional.of(Snapshot.read(changeFile));
    } catch (DiwallException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /** Starts the record of another change. */
  void forgetChange() throws IOException {
    Files.deleteIfExists(changeFile);
    if (state.remove("changement") != null) {
      save();
    }
  }

  Optional<VisionModel.Comparison> description() {
    JsonNode change = state.path("changement");
    return change.has("analyse")
        ? Optional.of(
            new VisionModel.Comparison(
                true, change.path("analyse").asText(), change.path("importante").asBoolean()))
        : Optional.empty();
  }

  void describe(VisionModel.Comparison description) {
    state
        .withObject("/changement")
        .put("analyse", description.description())
        .put("importante", description.important());
  }

  /** Queues the alert of the current change, unless that was done. */
  void queueOnce(Notifier.Message message) {
    ObjectNode change = state.withObject("/changement");
    if (!change.path("signale").asBoolean()) {
      change.put("signale", true);
      waiting()
          .addObject()
          .put("titre", message.title())
          .put("texte", message.text())
          .put("urgent", message.urgent());
      if (waiting().size() > MAX_WAITING) {
        waiting().remove(0);
      }
    }
  }

  /**
   * Saves the queue before the change, so that a kill in between repeats an alert and loses none.
   */
  void commit(@Nullable Snapshot newChange) throws IOException {
    save();
    if (newChange != null) {
      OwnerOnly.replace(changeFile, newChange.bytes());
    }
  }

  int waitingCount() {
    return waiting().size();
  }

  /** Sends the waiting alerts in order, and stops at the first that fails. */
  void deliver(Notifier notifier) throws IOException {
    while (!waiting().isEmpty()) {
      JsonNode next = waiting().get(0);
      var message = Notifier.Message.of(next.path("titre").asText(), next.path("texte").asText());
      notifier.send(next.path("urgent").asBoolean() ? message.asUrgent() : message);
      waiting().remove(0);
      save();
    }
  }

  private ArrayNode waiting() {
    return state.withArray("en_attente");
  }

  private void save() throws IOException {
    OwnerOnly.replace(stateFile, state.toString().getBytes(UTF_8));
  }
}
