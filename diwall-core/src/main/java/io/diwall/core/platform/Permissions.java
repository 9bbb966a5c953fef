package io.diwall.core.platform;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Owner-only files, by Unix modes or by Windows access lists. Where a file system has neither,
 * nothing counts as owner-only.
 */
public final class Permissions {
  /** Others have access to a file, or it cannot be told that they have none. */
  public static final class NotPrivate extends FileSystemException {
    private static final long serialVersionUID = 1L;

    NotPrivate(Path path, String reason) {
      super(path.toString(), null, reason);
    }
  }

  private Permissions() {}

  public static FileAttribute<?> forNewFile(Path file) throws IOException {
    return hasModes(file) ? mode("rw-------") : AccessLists.forNew(file, false);
  }

  public static FileAttribute<?> forNewFolder(Path folder) throws IOException {
    return hasModes(folder) ? mode("rwx------") : AccessLists.forNew(folder, true);
  }

  /** Follows a creation, since Windows may add what the folder above hands down. */
  public static void confirm(Path created) throws IOException {
    if (!hasModes(created)) {
      AccessLists.restrict(created);
    }
  }

  /**
   * Checks that no other user has access.
   *
   * @throws NotPrivate whose reason names the fix
   */
  public static void requireOwnerOnly(Path path) throws IOException {
    if (!hasModes(path)) {
      AccessLists.requirePrivate(path);
    } else if (!PosixFilePermissions.toString(Files.getPosixFilePermissions(path))
        .endsWith("------")) {
      throw new NotPrivate(
          path,
          "other users have access to it; run chmod %d on it"
              .formatted(Files.isDirectory(path) ? 700 : 600));
    }
  }

  /** Also checks that it is this user's, and not that of one who lets this user in. */
  public static void requireOwn(Path path) throws IOException {
    requireOwnerOnly(path);
    if (hasModes(path) && !Files.getOwner(path).getName().equals(System.getProperty("user.name"))) {
      throw new NotPrivate(path, "it is another user's");
    }
  }

  static boolean hasModes(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static FileAttribute<?> mode(String mode) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode));
  }
}
