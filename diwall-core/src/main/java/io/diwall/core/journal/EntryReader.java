package io.diwall.core.journal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.JournalEntry;
import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalJson;
import io.diwall.core.wire.JournalLine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Streams one entry per run. A first pass, which parses nothing, finds the runs that have no end,
 * so that the second can give those at their place without holding any entry back.
 */
final class EntryReader extends Spliterators.AbstractSpliterator<JournalEntry> {
  private static final byte[] START = prefix(JournalJson.START);
  private static final byte[] END = prefix(JournalJson.END);
  private static final int ID_BYTES = 12;

  private final Set<String> unfinished = new HashSet<>();
  private final Deque<Path> files;
  private @Nullable JsonLines lines;

  // Lines appended after the first pass are left for the next reader.
  private long remaining;

  private EntryReader(List<Path> files) throws IOException {
    super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
    this.files = new ArrayDeque<>(files);
    for (Path file : files) {
      try (var pass = new JsonLines(file)) {
        for (byte[] line = pass.next(); line != null; line = pass.next()) {
          remaining++;
          id(line, START).ifPresent(unfinished::add);
          if (line.length > 1 && line[line.length - 1] == '}' && line[line.length - 2] == '"') {
            id(line, END).ifPresent(unfinished::remove);
          }
        }
      }
    }
  }

  static Stream<JournalEntry> stream(List<Path> files) throws IOException {
    var reader = new EntryReader(files);
    return StreamSupport.stream(reader, false).onClose(reader::close);
  }

  @Override
  public boolean tryAdvance(Consumer<? super JournalEntry> action) {
    for (byte[] line = nextLine(); line != null; line = nextLine()) {
      Optional<String> started = id(line, START);
      ObjectNode json =
          started.isEmpty() || unfinished.contains(started.get()) ? JsonLines.parse(line) : null;
      if (json != null) {
        action.accept(
            started.isPresent() ? unfinished(new JournalLine(json)) : new JournalLine(json));
        return true;
      }
    }
    close();
    return false;
  }

  private static JournalLine unfinished(JournalLine start) {
    return JournalJson.unfinished(
        start,
        reader ->
            start.directory().map(folder -> RunFolder.readSteps(folder, reader)).orElse(true));
  }

  private byte @Nullable [] nextLine() {
    try {
      while (remaining > 0) {
        byte[] line = lines == null ? null : lines.next();
        if (line != null) {
          remaining--;
          return line;
        }
        close();
        if (files.isEmpty()) {
          break;
        }
        lines = new JsonLines(files.remove());
      }
      return null;
    } catch (IOException e) {
      throw JournalFile.unreadable(e);
    }
  }

  private void close() {
    try {
      if (lines != null) {
        lines.close();
        lines = null;
      }
    } catch (IOException e) {
      throw JournalFile.unreadable(e);
    }
  }

  private static Optional<String> id(byte[] line, byte[] prefix) {
    return line.length > prefix.length + ID_BYTES
            && Arrays.equals(line, 0, prefix.length, prefix, 0, prefix.length)
        ? Optional.of(new String(line, prefix.length, ID_BYTES, ISO_8859_1))
        : Optional.empty();
  }

  private static byte[] prefix(String event) {
    byte[] entry = Json.bytes(JournalJson.line(event, ""));
    return Arrays.copyOf(entry, entry.length - "\"}".length());
  }
}
