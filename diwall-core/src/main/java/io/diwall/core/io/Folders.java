package io.diwall.core.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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

  /** The size of the largest file in a folder, or 0. */
  public static long largestFile(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null ? 0 : Arrays.stream(files).mapToLong(File::length).max().orElse(0);
  }
}
