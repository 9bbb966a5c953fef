package io.diwall.core.journal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** How much room the runs in an output folder take. */
public record DiskUse(int runs, long bytes) {
  /** What to do about a large folder. */
  public static final String REMEDY =
      "To have older runs removed, set preuves.retention_jours in the configuration, or call"
          + " RunnerBuilder.retention.";

  private static final long LARGE = 1L << 30;

  /** Counts what it can read, and only in the folders that Diwall made. */
  public static DiskUse of(Path output) {
    int runs = 0;
    long bytes = 0;
    try (var folders = Files.newDirectoryStream(output, RunFolder::isOurs)) {
      for (Path folder : folders) {
        runs++;
        bytes += sizeOf(folder);
      }
    } catch (IOException none) {
      // There has been no run yet.
    }
    return new DiskUse(runs, bytes);
  }

  private static long sizeOf(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException | UncheckedIOException removedMeanwhile) {
      return 0;
    }
  }

  public boolean isLarge() {
    return bytes > LARGE;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.1f %s in %d %s",
        (double) bytes / (isLarge() ? LARGE : 1 << 20),
        isLarge() ? "GB" : "MB",
        runs,
        runs == 1 ? "run" : "runs");
  }
}
