package io.diwall.core.journal;

import static java.util.Objects.requireNonNull;

import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.result.RunStart;
import io.diwall.core.support.Daemon;
import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalJson;
import io.diwall.core.wire.JournalLine;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each run of a runner its folder and its place in the journal. Thread-safe. */
public final class RunArchive {
  private static final Logger LOG = LoggerFactory.getLogger(RunArchive.class);
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Duration BETWEEN_SWEEPS = Duration.ofHours(1);

  private final Environment environment;
  private final Path runs;
  private final Path journal;
  private final @Nullable Duration retention;
  private final AtomicReference<Instant> nextSweep = new AtomicReference<>(Instant.MIN);

  public RunArchive(Settings.Archive settings) {
    this(settings, Environment.current());
  }

  RunArchive(Settings.Archive settings, Environment environment) {
    this.environment = environment;
    runs =
        settings.outputDirectory() != null
            ? settings.outputDirectory()
            : environment.runsDirectory();
    journal =
        settings.journal() != null
            ? settings.journal()
            : environment.journal(settings.outputDirectory());
    retention = settings.retention();
  }

  /** Makes the run's folder and journals its start. */
  public RunRecord begin(RunStart run) {
    String id = HexFormat.of().toHexDigits(RANDOM.nextLong(), 12);
    Path folder = runs.resolve(RunFolder.name(Instant.now(), id));
    JournalLine start = JournalJson.start(id, run, folder, environment.profile());
    try {
      OwnerOnly.publish(
          OwnerOnly.directories(folder).resolve(RunFolder.START),
          out -> out.write(Json.bytes(start.json())));
    } catch (IOException e) {
      throw IoErrors.writeFailed(folder, e);
    }
    var record = new RunRecord(folder, record(start), start);
    tidyIfDue(record);
    return record;
  }

  /** Returns the journal that took the entry. */
  private Path record(JournalLine start) {
    try {
      Chain.append(journal, start);
      return journal;
    } catch (IOException e) {
      Path fallback =
          environment.fallbackJournal().orElseThrow(() -> IoErrors.writeFailed(journal, e));
      LOG.warn("Cannot write {} ({}); using {}", journal, IoErrors.reason(e), fallback);
      try {
        Chain.append(fallback, start);
      } catch (IOException again) {
        throw IoErrors.writeFailed(fallback, again);
      }
      return fallback;
    }
  }

  /** Measuring a large folder takes seconds, for which no run should wait. */
  private void warnIfLarge(RunRecord record) {
    DiskUse use = DiskUse.of(runs);
    if (use.isLarge()) {
      String warning = runs + " holds " + use + ", and all are kept. " + DiskUse.REMEDY;
      LOG.warn("{}", warning);
      record.warnings().add(warning);
    }
  }

  private void tidyIfDue(RunRecord record) {
    Instant now = Instant.now();
    Instant due = requireNonNull(nextSweep.get());
    if (!now.isAfter(due) || !nextSweep.compareAndSet(due, now.plus(BETWEEN_SWEEPS))) {
      return;
    }
    if (retention == null) {
      Daemon.of("diwall-disk-use", () -> warnIfLarge(record)).start();
    } else {
      Duration sinceEpoch = Duration.between(Instant.EPOCH, now);
      Retention.sweep(
          runs,
          retention.compareTo(sinceEpoch) < 0 ? now.minus(retention) : Instant.EPOCH,
          new Index(journal));
    }
  }
}
