package io.diwall.core.vault;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** An owner-only file that holds a passphrase. It may be a pipe. */
public final class KeyFile {
  private static final int MAX_BYTES = 65_536;

  private KeyFile() {}

  /** Drops the byte order mark and the final blank lines that editors and shells add. */
  public static char[] read(Path file) {
    try {
      if (Files.isRegularFile(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")
          && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file))
              .endsWith("------")) {
        throw closed("Other users have access to the key file " + file + ". Run chmod 600 on it.");
      }
      String passphrase = TextFiles.read(file, MAX_BYTES).replaceFirst("[\r\n]\\s*+\\z", "");
      if (passphrase.isEmpty()) {
        throw closed("The key file " + file + " is empty. Write the passphrase in it.");
      }
      return passphrase.toCharArray();
    } catch (CharacterCodingException e) {
      throw closed(
          "The key file "
              + file
              + " is not Unicode text. Save it as UTF-8, and encode binary data as base64.");
    } catch (IOException e) {
      throw closed("The key file " + file + " is missing or unreadable.");
    }
  }

  private static DiwallException closed(String message) {
    return new DiwallException(ErrorCodes.SECRETS_CLOSED, message);
  }
}
