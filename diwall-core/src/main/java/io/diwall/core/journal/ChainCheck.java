package io.diwall.core.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Journal;
import io.diwall.core.io.Sha256;
import io.diwall.core.wire.JournalSeal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks the hash chain of each of a journal's files. */
final class ChainCheck implements Journal.Verification {
  private static final int MAX_FAULTS = 100;

  private final List<String> faults = new ArrayList<>();
  private long chained;
  private long unchained;
  private long torn;
  private @Nullable String head;
  private @Nullable String wanted;

  ChainCheck(List<Path> files, @Nullable String earlierHead) throws IOException {
    wanted = earlierHead;
    for (Path file : files) {
      check(file);
    }
    if (wanted != null) {
      faults.add("No line has the given hash: the journal was cut short or rewritten since.");
    }
  }

  private void check(Path file) throws IOException {
    String previous = null;
    // A line that is not JSON counts as torn if it is the unended last one, or the next vouches for
    // it.
    boolean awaitsVoucher = false;
    long number = 0;
    try (var lines = new JsonLines(file)) {
      for (byte[] line = lines.next(); line != null; line = lines.next()) {
        number++;
        ObjectNode entry = JsonLines.parse(line);
        boolean sealed = entry != null && JournalSeal.isSealed(line);
        boolean linked =
            entry != null && sealed && Objects.equals(JournalSeal.previousHash(entry), previous);
        if (awaitsVoucher && linked) {
          torn++;
        } else if (awaitsVoucher) {
          fault(file, number - 1, "is not an entry: it was edited or inserted");
        } else if (sealed && !linked) {
          fault(
              file,
              number,
              "does not follow the line before it: an entry was edited, removed, inserted or"
                  + " moved");
        }
        awaitsVoucher = entry == null && lines.terminated();
        if (entry == null) {
          torn += lines.terminated() ? 0 : 1;
        } else if (sealed) {
          chained++;
        } else if (JournalSeal.wasSealed(entry)) {
          fault(file, number, "does not match its own hash: it was edited");
        } else {
          unchained++;
        }
        previous = Sha256.hex(line);
        head = previous;
        if (previous.equalsIgnoreCase(wanted)) {
          wanted = null;
        }
      }
    }
    if (awaitsVoucher) {
      fault(file, number, "is not an entry: it was edited or inserted");
    }
  }

  private void fault(Path file, long line, String what) {
    if (faults.size() < MAX_FAULTS) {
      faults.add(file.getFileName() + ", line " + line + " " + what + ".");
    }
  }

  @Override
  public List<String> faults() {
    return List.copyOf(faults);
  }

  @Override
  public long chainedLines() {
    return chained;
  }

  @Override
  public long unchainedLines() {
    return unchained;
  }

  @Override
  public long tornLines() {
    return torn;
  }

  @Override
  public Optional<String> head() {
    return Optional.ofNullable(head);
  }

  @Override
  public String toString() {
    return intact() ? "Intact: " + chained + " chained lines" : String.join("\n", faults);
  }
}
