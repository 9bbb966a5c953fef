package io.diwall.core.journal;

import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes the folders of old runs. The journal keeps their entries. */
final class Retention {
  private static final Logger LOG = LoggerFactory.getLogger(Retention.class);

  private Retention() {}

  /** A failure here is logged: it must not stop the run that happens to be starting. */
  static void sweep(Path runs, Instant cutoff, Index index) {
    String oldestKept = RunFolder.name(cutoff, "");
    var removed = new HashSet<String>();
    try (var folders = Files.newDirectoryStream(runs)) {
      for (Path folder : folders) {
        String name = String.valueOf(folder.getFileName());
        if (name.compareTo(oldestKept) < 0
            && RunFolder.isOurs(folder)
            && removeIfOver(folder, cutoff)) {
          removed.add(name.substring(name.indexOf('-') + 1));
        }
      }
      if (!removed.isEmpty()) {
        index.drop(removed);
      }
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("Old runs in {} could not be removed: {}", runs, e.toString());
    }
  }

  private static boolean removeIfOver(Path folder, Instant cutoff) {
    Path start = folder.resolve(RunFolder.START);
    Path result = folder.resolve(RunFolder.RESULT);
    try {
      if (Files.exists(result)
          ? Files.getLastModifiedTime(result).toInstant().isAfter(cutoff)
          : new JournalLine(Json.readObject(start)).isRunning()) {
        return false;
      }
      // Links are removed, not followed. The start file goes last, so a half-done removal resumes.
      try (Stream<Path> walk = Files.walk(folder)) {
        for (Path path : walk.sorted(Comparator.reverseOrder()).toList()) {
          if (!path.equals(start) && !path.equals(folder)) {
            Files.deleteIfExists(path);
          }
        }
      }
      Files.deleteIfExists(start);
      Files.deleteIfExists(folder);
      return true;
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("The old run {} could not be removed: {}", folder, e.toString());
      return false;
    }
  }
}
