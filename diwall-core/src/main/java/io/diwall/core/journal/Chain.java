package io.diwall.core.journal;

import io.diwall.core.io.FileLocks;
import io.diwall.core.io.Sha256;
import io.diwall.core.wire.JournalLine;
import io.diwall.core.wire.JournalSeal;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** Appends to a journal's hash chain. */
final class Chain {
  private Chain() {}

  static void append(Path journal, JournalLine entry) throws IOException {
    FileLocks.holding(
        journal,
        () -> {
          try (RandomAccessFile file = JsonLines.open(journal)) {
            String previous = file.length() == 0 ? null : Sha256.hex(JsonLines.last(file));
            JsonLines.append(file, JournalSeal.sealed(entry.json(), previous));
          }
          return journal;
        });
  }
}
