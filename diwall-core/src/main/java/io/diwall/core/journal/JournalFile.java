package io.diwall.core.journal;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.Scenario;
import io.diwall.Write;
import io.diwall.core.io.IoErrors;
import io.diwall.core.rules.RulesDraft;
import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalLine;
import io.diwall.core.wire.ScenarioFiles;
import io.diwall.core.wire.StoredResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The read side of a journal. */
public final class JournalFile implements Journal {
  private final Path file;

  public JournalFile(Path file) {
    this.file = file.toAbsolutePath();
  }

  @Override
  public Path file() {
    return file;
  }

  @Override
  public Stream<JournalEntry> entries() {
    try {
      return EntryReader.stream(files());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public Verification verify() {
    return check(null);
  }

  @Override
  public Verification verify(String earlierHead) {
    return check(earlierHead.strip());
  }

  private Verification check(@Nullable String earlierHead) {
    try {
      List<Path> files = files();
      if (files.stream().noneMatch(Files::exists)) {
        throw new DiwallException(
            ErrorCodes.FILE_NOT_FOUND, "There is no journal at " + file + ".");
      }
      return new ChainCheck(files, earlierHead);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public Scenario export(String operationId) {
    JournalLine entry = find(operationId);
    Optional<Scenario> ofPython = entry.pythonScenario();
    if (ofPython.isPresent()) {
      return ofPython.get();
    }
    Path scenario = folder(entry).resolve(RunFolder.SCENARIO);
    if (Files.notExists(scenario)) {
      throw new DiwallException(
          ErrorCodes.FILE_NOT_FOUND,
          "The run "
              + operationId
              + " left no scenario: it has not ended, or was refused before it began.");
    }
    return ScenarioFiles.read(scenario, List.of());
  }

  @Override
  public String draftRules(String operationId) {
    JournalLine entry = find(operationId);
    Optional<Path> result =
        entry
            .directory()
            .filter(RunFolder::isOurs)
            .map(folder -> folder.resolve(RunFolder.RESULT))
            .filter(Files::exists);
    try {
      Optional<List<Write>> writes =
          result.isPresent()
              ? new StoredResult(Json.readObject(result.get())).writes()
              : entry.allWrites();
      if (writes.isEmpty()) {
        throw new DiwallException(
            ErrorCodes.FILE_NOT_FOUND,
            "The writes of the run "
                + operationId
                + " are not on record: its folder is gone, or an earlier version made it. Run it"
                + " again.");
      }
      return RulesDraft.of(operationId, writes.get());
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  @Override
  public Path report(String operationId) {
    return report(find(operationId));
  }

  private Path report(JournalLine entry) {
    Path folder = folder(entry);
    Path report = folder.resolve(RunFolder.REPORT);
    Path result = folder.resolve(RunFolder.RESULT);
    try {
      if (Files.notExists(result)) {
        Report.write(folder, entry, Json.object());
      } else if (Files.notExists(report)) {
        Report.write(folder, entry, Json.readObject(result));
      }
    } catch (IOException e) {
      throw IoErrors.writeFailed(report, e);
    }
    return report;
  }

  @Override
  public Path index() {
    var index = new Index(file);
    try {
      index.rewrite(
          () ->
              entries()
                  .map(JournalLine.class::cast)
                  .filter(entry -> entry.directory().filter(RunFolder::isOurs).isPresent())
                  .map(entry -> index.row(entry, report(entry))));
    } catch (IOException e) {
      throw IoErrors.writeFailed(index.file(), e);
    }
    return index.file();
  }

  private JournalLine find(String operationId) {
    try (Stream<JournalEntry> entries = entries()) {
      return (JournalLine)
          entries
              .filter(entry -> entry.operationId().equals(operationId))
              .findFirst()
              .orElseThrow(
                  () ->
                      new DiwallException(
                          ErrorCodes.FILE_NOT_FOUND,
                          "The journal " + file + " has no run " + operationId + "."));
    }
  }

  private static Path folder(JournalLine entry) {
    return entry
        .directory()
        .filter(RunFolder::isOurs)
        .orElseThrow(
            () ->
                new DiwallException(
                    ErrorCodes.FILE_NOT_FOUND,
                    "The run "
                        + entry.operationId()
                        + " has no folder: it was moved or removed, or the Python tool made the"
                        + " run."));
  }

  /** Lists what logrotate leaves, oldest first: by date, or by falling number. Then the file. */
  private List<Path> files() throws IOException {
    Pattern rotated =
        Pattern.compile(
            Pattern.quote(String.valueOf(file.getFileName()))
                + "(?:\\.(\\d{1,6})|-(\\d{8,10}))(?:\\.gz)?");
    var byAge = new TreeMap<Long, Path>();
    Path folder = file.getParent();
    if (folder != null && Files.isDirectory(folder)) {
      try (var siblings = Files.newDirectoryStream(folder)) {
        for (Path sibling : siblings) {
          Matcher name = rotated.matcher(String.valueOf(sibling.getFileName()));
          if (name.matches()) {
            byAge.put(
                name.group(1) == null
                    ? Long.parseLong(name.group(2))
                    : -Long.parseLong(name.group(1)),
                sibling);
          }
        }
      }
    }
    byAge.put(Long.MAX_VALUE, file);
    return List.copyOf(byAge.values());
  }

  static DiwallException unreadable(IOException e) {
    return new DiwallException(
        ErrorCodes.STATE_UNREADABLE, "Cannot read the journal: " + IoErrors.reason(e) + ".");
  }

  @Override
  public String toString() {
    return "Journal " + file;
  }
}
