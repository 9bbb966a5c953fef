package io.diwall.core.journal;

import io.diwall.core.io.OwnerOnly;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The file of a run's steps. It is held open, so that it can be put back if it is removed under the
 * run, and a line that the disk refuses waits for the next try.
 */
final class StepsFile implements Closeable {
  final Path path;
  private final Queue<byte[]> waiting = new ArrayDeque<>();
  private @Nullable RandomAccessFile open;
  private int written;

  StepsFile(Path path) {
    this.path = path;
  }

  void add(byte[] line) {
    waiting.add(line);
  }

  int written() {
    return written;
  }

  /** Brings the file up to date. */
  void flush() throws IOException {
    RandomAccessFile file = open;
    if (file != null && Files.notExists(path)) {
      putBack(file);
      file = JsonLines.open(path);
      close();
      open = file;
    }
    while (!waiting.isEmpty()) {
      file = file == null ? JsonLines.open(path) : file;
      open = file;
      JsonLines.append(file, waiting.element());
      waiting.remove();
      written++;
    }
  }

  private void putBack(RandomAccessFile removed) throws IOException {
    removed.seek(0);
    OwnerOnly.publish(
        path,
        out -> {
          byte[] block = new byte[1 << 16];
          for (int read = removed.read(block); read >= 0; read = removed.read(block)) {
            out.write(block, 0, read);
          }
        });
  }

  @Override
  public void close() throws IOException {
    RandomAccessFile file = open;
    open = null;
    if (file != null) {
      file.close();
    }
  }
}
