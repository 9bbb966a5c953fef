package io.diwall.core.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Chores on the folders that browsers and drivers use. */
public final class Folders {
  private Folders() {}

  /** Removes what it can; the rest is in a temporary or cache folder anyway. */
  public static void deleteQuietly(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // Already gone, or going.
    }
  }
}
