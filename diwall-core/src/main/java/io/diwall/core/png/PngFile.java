package io.diwall.core.png;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.TextFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** A PNG whose structure and checksums have been checked, and which is not yet decoded. */
public final class PngFile {
  static final long SIGNATURE = 0x89504e470d0a1a0aL;
  private static final long MAX_PIXELS = 100_000_000;
  private static final int MAX_SIDE = 100_000;
  private static final int MAX_BYTES = TextFiles.shareOfHeap(4, 512);

  public final byte[] bytes;
  public final int width;
  public final int height;
  private final String name;
  private final List<Chunk> chunks = new ArrayList<>();

  /** Where a chunk's data lies in the file. */
  public record Chunk(String type, int offset, int length) {}

  public static PngFile read(Path file) {
    try {
      return new PngFile(TextFiles.bytes(file, MAX_BYTES), file.toString());
    } catch (NoSuchFileException e) {
      throw new DiwallException(
          ErrorCodes.FILE_NOT_FOUND, "There is no image at " + file + ". Check the path.");
    } catch (IOException e) {
      throw unreadable(file.toString(), "cannot be opened as a file");
    }
  }

  /** Takes a capture of any size: the runner's settings bound it. */
  public static PngFile ofCapture(byte[] bytes) {
    return new PngFile(bytes, "of the page", false);
  }

  public PngFile(byte[] bytes, String name) {
    this(bytes, name, true);
  }

  private PngFile(byte[] bytes, String name, boolean limited) {
    this.bytes = bytes;
    this.name = name;
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < 33 || in.getLong(0) != SIGNATURE) {
      throw unreadable(name, "is not a PNG");
    }
    width = in.getInt(16);
    height = in.getInt(20);
    if (limited && ((long) width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE)) {
      throw unreadable(
          name,
          "has "
              + width
              + "x"
              + height
              + " pixels, above the limit of 100 megapixels or 100,000 a side");
    }
    String type = "";
    for (int at = 8; !type.equals("IEND"); ) {
      int length = at + 12 > bytes.length ? -1 : in.getInt(at);
      if (length < 0 || length > bytes.length - at - 12) {
        throw unreadable(name, "is cut short");
      }
      var checksum = new CRC32();
      checksum.update(bytes, at + 4, length + 4);
      if ((int) checksum.getValue() != in.getInt(at + 8 + length)) {
        throw corrupt();
      }
      type = new String(bytes, at + 4, 4, ISO_8859_1);
      chunks.add(new Chunk(type, at + 8, length));
      at += length + 12;
    }
    if (!chunks.get(0).equals(new Chunk("IHDR", 16, 13)) || width < 1 || height < 1) {
      throw corrupt();
    }
  }

  /** Returns the bytes of a pixel, or 0 for a kind that {@link PngDecoder} does not read. */
  public int plainChannels() {
    boolean plain = bytes[24] == 8 && bytes[28] == 0 && chunks("tRNS").isEmpty();
    return switch (plain ? bytes[25] : -1) {
      case 0 -> 1;
      case 4 -> 2;
      case 2 -> 3;
      case 6 -> 4;
      default -> 0;
    };
  }

  public List<Chunk> chunks(String type) {
    return chunks.stream().filter(chunk -> chunk.type().equals(type)).toList();
  }

  /** Returns the file with {@code data} as its only chunk of that type. */
  public byte[] with(String type, byte[] data) {
    var out = new ByteArrayOutputStream(bytes.length + data.length + 12);
    out.write(bytes, 0, 8);
    for (Chunk chunk : chunks) {
      if (chunk.type().equals("IEND")) {
        PngWriter.chunk(out, type, data);
      }
      if (!chunk.type().equals(type)) {
        out.write(bytes, chunk.offset() - 8, chunk.length() + 12);
      }
    }
    return out.toByteArray();
  }

  public DiwallException corrupt() {
    return unreadable(name, "is corrupt");
  }

  private static DiwallException unreadable(String name, String why) {
    return new DiwallException(
        ErrorCodes.IMAGE_UNREADABLE,
        "The image " + name + " " + why + ". Capture or save it again.");
  }
}
