package io.diwall.core.vault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Tells whether plain files lie on an encrypting file system. */
final class Mounts {
  private static final Pattern ENCRYPTING =
      Pattern.compile("fuse\\.(gocryptfs|cryfs|encfs|securefs)|ecryptfs|macfuse|osxfuse");

  private Mounts() {}

  static boolean encrypts(Path path) {
    try {
      return ENCRYPTING.matcher(Files.getFileStore(path).type()).matches();
    } catch (IOException e) {
      return false;
    }
  }

  static List<String> warnings(String what, Path path) {
    return encrypts(path)
        ? List.of()
        : List.of("The secrets " + what + " " + path + " is not encrypted. A vault file would be.");
  }
}
