package io.diwall.core.platform;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Tells whether plain files lie on an encrypting file system. */
public final class Mounts {
  private static final String ENCRYPTING = "(gocryptfs|cryfs|encfs|securefs)";

  private Mounts() {}

  public static boolean encrypts(Path path) {
    try {
      FileStore store = Files.getFileStore(path);
      return encrypts(store.type(), store.name(), path);
    } catch (IOException | InvalidPathException e) {
      return false;
    }
  }

  /**
   * On macOS every FUSE mount has one type, sshfs too, so its source has to tell. That is the
   * program's name, or for gocryptfs the encrypted folder.
   */
  static boolean encrypts(String type, String source, Path path) {
    if (!type.matches("macfuse|osxfuse")) {
      return type.matches("ecryptfs|fuse\\." + ENCRYPTING);
    }
    return source.matches(ENCRYPTING + "(@(macfuse\\d+|osxfuse\\d+|/.*))?")
        || (source.startsWith("/")
            && Files.exists(path.getFileSystem().getPath(source, "gocryptfs.conf")));
  }

  public static List<String> warnings(String what, Path path) {
    return encrypts(path)
        ? List.of()
        : List.of("The secrets " + what + " " + path + " is not encrypted. A vault file would be.");
  }
}
