package io.diwall.cli;

import io.diwall.core.io.Folders;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The command's classes, kept as scripts/diwall keeps them. Loading them is half of a short run.
 */
record ClassArchive(String classPath, Path file) {
  static final ClassArchive SHARED = make();

  private static ClassArchive make() {
    try {
      Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "archive");
      var archive = new ClassArchive(Jvm.classPathOfJars(folder), folder.resolve("diwall.jsa"));
      List<String> doctor =
          Jvm.command(
              archive.classPath,
              Main.class,
              List.of("-XX:ArchiveClassesAtExit=" + archive.file),
              "doctor");
      Shell.Ended ended = new Shell(Files.createDirectory(folder.resolve("home"))).pipe("", doctor);
      if (Files.notExists(archive.file)) {
        System.err.println("The command's tests run without a class archive: " + ended.err());
      }
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.deleteQuietly(folder)));
      return archive;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A JVM that cannot use the archive goes without, and must not say so on standard output. */
  List<String> command(Object... arguments) {
    return Jvm.command(
        classPath,
        Main.class,
        List.of("-XX:SharedArchiveFile=" + file, "-Xlog:disable"),
        arguments);
  }
}
