package io.diwall.core.testing;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the repository's files from whichever module a test runs in. */
public final class Repository {
  private Repository() {}

  public static Path file(String path) {
    Path root = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(root.resolve(".mvn"))) {
      root = root.getParent();
    }
    return root.resolve(path);
  }
}
