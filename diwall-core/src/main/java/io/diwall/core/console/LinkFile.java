package io.diwall.core.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.OwnerOnly;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The owner-only file that holds a console's unused link. It is named after its process and port.
 */
public final class LinkFile {
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})-\\d+\\.link");

  private final Path folder;
  private final Path file;

  LinkFile(Path folder, int port) {
    this.folder = folder;
    this.file = folder.resolve(ProcessHandle.current().pid() + "-" + port + ".link");
  }

  /** The links of the consoles that are running, the oldest first. */
  public static List<URI> running(Path folder) {
    var links = new ArrayList<URI>();
    List<File> files =
        Stream.ofNullable(folder.toFile().listFiles())
            .flatMap(Stream::of)
            .sorted(Comparator.comparingLong(File::lastModified))
            .toList();
    for (File each : files) {
      Matcher name = NAME.matcher(each.getName());
      if (name.matches() && wasWrittenBy(each, Long.parseLong(name.group(1)))) {
        read(each.toPath()).ifPresent(links::add);
      }
    }
    return links;
  }

  /** A process that was killed leaves its file behind, and a later one may get its number. */
  private static boolean wasWrittenBy(File file, long pid) {
    return ProcessHandle.of(pid)
        .flatMap(process -> process.info().startInstant())
        .filter(start -> start.toEpochMilli() <= file.lastModified() + 2_000)
        .isPresent();
  }

  private static Optional<URI> read(Path file) {
    try {
      return Optional.of(URI.create(Files.readString(file).strip()));
    } catch (IOException | IllegalArgumentException closedMeanwhile) {
      return Optional.empty();
    }
  }

  void write(URI link) {
    try {
      OwnerOnly.directories(folder);
      OwnerOnly.replace(file, (link + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED,
          "The console's link cannot be written to " + folder + ". Check its permissions.");
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      // Its link opens nothing any more.
    }
  }
}
