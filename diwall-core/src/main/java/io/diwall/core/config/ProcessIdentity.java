package io.diwall.core.config;

import java.time.Instant;

/** A process of this machine. Its start time tells it from a later one with the same id. */
public record ProcessIdentity(long pid, long startedAt) {
  private static final long CLOCK_SLACK_MS = 5_000;

  public static ProcessIdentity current() {
    ProcessHandle self = ProcessHandle.current();
    return new ProcessIdentity(self.pid(), startOf(self));
  }

  public boolean isAlive() {
    return pid > 0
        && ProcessHandle.of(pid)
            .filter(process -> Math.abs(startOf(process) - startedAt) < CLOCK_SLACK_MS)
            .isPresent();
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
  }
}
