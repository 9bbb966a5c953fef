package io.diwall.core.journal;

import io.diwall.core.io.OwnerOnly;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Streams an owner-only file under another name, so that no reader sees half of it. */
final class Drafts {
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private Drafts() {}

  static void write(Path file, Content content) throws IOException {
    Path draft = file.resolveSibling(".diwall-" + UUID.randomUUID() + ".tmp");
    try {
      OwnerOnly.create(draft).close();
      // Unlike a channel, this stream works on in an interrupted thread.
      try (var out = new BufferedOutputStream(new FileOutputStream(draft.toFile()), 1 << 16)) {
        content.writeTo(out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
