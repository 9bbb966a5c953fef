package io.diwall.core.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.config.Environment;
import java.time.Instant;

/** The process that a run belongs to. Its start time tells it from a later one with the same id. */
final class Owner {
  private static final long CLOCK_SLACK_MS = 5_000;

  private Owner() {}

  static void stamp(ObjectNode start) {
    ProcessHandle self = ProcessHandle.current();
    start.put("pid", self.pid()).put("pid_debut", startedAt(self));
  }

  static boolean isAlive(JsonNode start) {
    return start.path("hostname_executant").asText().equals(Environment.hostname())
        && start.path("pid").asLong() > 0
        && ProcessHandle.of(start.path("pid").asLong())
            .filter(
                process ->
                    Math.abs(startedAt(process) - start.path("pid_debut").asLong())
                        < CLOCK_SLACK_MS)
            .isPresent();
  }

  private static long startedAt(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
  }
}
