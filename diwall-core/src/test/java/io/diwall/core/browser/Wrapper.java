package io.diwall.core.browser;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Writes a shell script that stands where the browser would. */
final class Wrapper {
  private Wrapper() {}

  static Path in(Path folder, String script) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("browser"), "#!/bin/sh\n" + script + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }
}
