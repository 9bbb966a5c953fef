package io.diwall.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.WatchResult;
import io.diwall.core.io.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The results of one watch, a folder each. */
final class History {
  private static final String RESULT = "resultat.json";
  private static final Pattern ENTRY = Pattern.compile("\\d{8}T\\d{6}\\.\\d{6}Z");
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

  private final Path directory;

  History(Path directory) {
    this.directory = directory;
  }

  Path newEntry() throws IOException {
    Instant time = Instant.now();
    while (Files.exists(directory.resolve(STAMP.format(time)))) {
      time = time.plusNanos(1_000);
    }
    return OwnerOnly.directories(directory.resolve(STAMP.format(time)));
  }

  /** Keeps {@code limit} results of each kind, so that quiet days do not push the changes out. */
  void record(Path entry, WatchResult result, int limit) throws IOException {
    OwnerOnly.replace(entry.resolve(RESULT), result.toJson().getBytes(UTF_8));
    List<Path> alike =
        entries().stream()
            .filter(
                other ->
                    read(other)
                        .map(
                            r -> r.state() == result.state() && r.newChange() == result.newChange())
                        .orElse(true))
            .filter(other -> !other.equals(entry))
            .toList();
    for (Path old : alike.subList(0, Math.max(0, alike.size() + 1 - limit))) {
      try (Stream<Path> files = Files.list(old)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(old);
    }
  }

  List<WatchResult> results() throws IOException {
    return entries().stream().flatMap(entry -> read(entry).stream()).toList();
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> all = Files.list(directory)) {
      return all.filter(
              path ->
                  ENTRY.matcher(path.getFileName().toString()).matches()
                      && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
          .sorted()
          .toList();
    } catch (NoSuchFileException neverChecked) {
      return List.of();
    }
  }

  private static Optional<WatchResult> read(Path entry) {
    try {
      JsonNode json = Wire.read(entry.resolve(RESULT));
      return json.has("etat_veille") ? Optional.of(new JsonResult(json)) : Optional.empty();
    } catch (IOException unfinished) {
      return Optional.empty();
    }
  }
}
