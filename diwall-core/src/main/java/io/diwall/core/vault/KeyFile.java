package io.diwall.core.vault;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.TextFiles;
import io.diwall.core.platform.Permissions;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;

/** An owner-only file that holds a passphrase. It may be a pipe. */
public final class KeyFile {
  private static final int MAX_BYTES = 65_536;
  private static final SecureRandom RANDOM = new SecureRandom();

  private KeyFile() {}

  /** Never replaces a file. */
  public static void create(Path file) {
    byte[] key = new byte[32];
    RANDOM.nextBytes(key);
    try {
      OwnerOnly.directories(requireNonNull(file.toAbsolutePath().getParent()));
      try (FileChannel out = OwnerOnly.open(file, CREATE_NEW, WRITE)) {
        Channels.newOutputStream(out).write(Base64.getEncoder().encode(key));
        // A vault must not outlast its key in a power cut.
        out.force(true);
      }
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  /** Drops the byte order mark and the final blank lines that editors and shells add. */
  public static char[] read(Path file) {
    try {
      if (Files.isRegularFile(file)) {
        Permissions.requireOwnerOnly(file);
      }
      String passphrase = TextFiles.read(file, MAX_BYTES).replaceFirst("[\r\n]\\s*+\\z", "");
      if (passphrase.isEmpty()) {
        throw closed("The key file " + file + " is empty. Write the passphrase in it.");
      }
      return passphrase.toCharArray();
    } catch (Permissions.NotPrivate e) {
      throw closed("Cannot use the key file " + file + ": " + e.getReason() + ".");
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
