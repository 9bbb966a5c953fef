package io.diwall.core.io;

import static java.util.Objects.requireNonNull;

import io.diwall.core.platform.Permissions;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;

/** Creates files (600) and folders (700) that no one else can read, from their first byte. */
public final class OwnerOnly {
  /** What goes into a file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private OwnerOnly() {}

  /** Creates a folder and its missing parents. Those that exist keep their permissions. */
  public static Path directories(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Permissions.confirm(Files.createDirectories(directory, Permissions.forNewFolder(directory)));
    }
    return directory;
  }

  /** Opens a file; if the options create it, it is owner-only. */
  public static FileChannel open(Path file, OpenOption... options) throws IOException {
    boolean isNew = Files.notExists(file);
    FileChannel channel = FileChannel.open(file, Set.of(options), Permissions.forNewFile(file));
    try {
      if (isNew) {
        Permissions.confirm(file);
      }
      return channel;
    } catch (IOException e) {
      channel.close();
      Files.deleteIfExists(file);
      throw e;
    }
  }

  /**
   * Creates a file.
   *
   * @throws FileAlreadyExistsException if there is one, or a link in its place
   */
  public static OutputStream create(Path file) throws IOException {
    return Channels.newOutputStream(
        open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE));
  }

  /** Writes a new file, whole or not at all. */
  public static void write(Path file, byte[] content) throws IOException {
    OutputStream out = create(file);
    try (out) {
      out.write(content);
    } catch (IOException e) {
      Files.deleteIfExists(file);
      throw e;
    }
  }

  /**
   * Writes or replaces a file so that a kill or a full disk leaves the old or the new one, whole.
   */
  public static void replace(Path file, byte[] content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    directories(requireNonNull(target.getParent()));
    swapIn(target, out -> out.write(content), true);
  }

  /** Streams a file so that no reader sees half of it, without waiting for the disk. */
  public static void publish(Path file, Content content) throws IOException {
    swapIn(file, content, false);
  }

  private static void swapIn(Path file, Content content, boolean sync) throws IOException {
    Path draft = file.resolveSibling(".diwall-" + UUID.randomUUID() + ".tmp");
    try {
      create(draft).close();
      // Unlike a channel, this stream works on in an interrupted thread.
      try (var disk = new FileOutputStream(draft.toFile())) {
        var out = new BufferedOutputStream(disk, 1 << 16);
        content.writeTo(out);
        out.flush();
        if (sync) {
          disk.getFD().sync();
        }
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
