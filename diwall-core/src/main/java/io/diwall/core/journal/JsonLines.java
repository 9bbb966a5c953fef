package io.diwall.core.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.TextFiles;
import io.diwall.core.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a file line by line as bytes, since those are what the chain hashes, and appends to it. */
final class JsonLines implements Closeable {
  private static final int BLOCK = 8_192;

  private static final int MAX_LINE = TextFiles.shareOfHeap(16, 256);

  private final Path file;
  private final InputStream in;
  private final byte[] buffer = new byte[8 * BLOCK];
  private int position;
  private int limit;
  private boolean terminated;

  /** A file that does not exist has no lines. */
  JsonLines(Path file) throws IOException {
    this.file = file;
    if (Files.notExists(file)) {
      in = InputStream.nullInputStream();
    } else {
      InputStream raw = Files.newInputStream(file);
      try {
        in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw, BLOCK) : raw;
      } catch (IOException e) {
        raw.close();
        throw e;
      }
    }
  }

  /** Returns the next line without its break, or null at the end. */
  byte @Nullable [] next() throws IOException {
    var line = new ByteArrayOutputStream(0);
    while (true) {
      int start = position;
      while (position < limit && buffer[position] != '\n') {
        position++;
      }
      line.write(buffer, start, position - start);
      if (line.size() > MAX_LINE) {
        throw new DiwallException(
            ErrorCodes.LIMIT_EXCEEDED,
            "A line of "
                + file
                + " has more than "
                + (MAX_LINE >> 20)
                + " MB. Check that it is a journal.");
      }
      terminated = position < limit;
      if (terminated) {
        position++;
        return line.toByteArray();
      }
      position = 0;
      limit = Math.max(0, in.read(buffer));
      if (limit == 0) {
        return line.size() == 0 ? null : line.toByteArray();
      }
    }
  }

  /** Returns the next line that is a whole JSON object, or null at the end. */
  @Nullable ObjectNode nextObject() throws IOException {
    for (byte[] line = next(); line != null; line = next()) {
      ObjectNode object = parse(line);
      if (object != null) {
        return object;
      }
    }
    return null;
  }

  /** Whether the line just read ended with a break. */
  boolean terminated() {
    return terminated;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  static @Nullable ObjectNode parse(byte[] line) {
    try {
      return Json.MAPPER.readTree(line) instanceof ObjectNode object ? object : null;
    } catch (IOException torn) {
      return null;
    }
  }

  /** Opens an owner-only file that, unlike a channel, an interrupt cannot close. */
  static RandomAccessFile open(Path file) throws IOException {
    OwnerOnly.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
    return new RandomAccessFile(file.toFile(), "rw");
  }

  /** Adds a line, after ending a torn one. On a full disk the file is left as it was. */
  static void append(RandomAccessFile file, byte[] line) throws IOException {
    long length = file.length();
    var bytes = new ByteArrayOutputStream(line.length + 2);
    if (endOfText(file) == length && length > 0) {
      bytes.write('\n');
    }
    bytes.write(line);
    bytes.write('\n');
    try {
      file.seek(length);
      file.write(bytes.toByteArray());
    } catch (IOException e) {
      file.setLength(length);
      throw e;
    }
  }

  /** Returns the last line, whole or torn, of a file that is not empty. */
  static byte[] last(RandomAccessFile file) throws IOException {
    long end = endOfText(file);
    long start = end;
    byte[] block = new byte[BLOCK];
    for (int kept = 0; kept == 0 && start > 0; start += kept) {
      kept = (int) Math.min(BLOCK, start);
      start -= kept;
      file.seek(start);
      file.readFully(block, 0, kept);
      while (kept > 0 && block[kept - 1] != '\n') {
        kept--;
      }
    }
    byte[] line = new byte[Math.toIntExact(end - start)];
    file.seek(start);
    file.readFully(line);
    return line;
  }

  private static long endOfText(RandomAccessFile file) throws IOException {
    long length = file.length();
    file.seek(Math.max(0, length - 1));
    return file.read() == '\n' ? length - 1 : length;
  }
}
