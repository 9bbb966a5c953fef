package io.diwall.core;

import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

/** Lets a host treat its user's files as Diwall treats its own. */
public final class UserFiles {
  private UserFiles() {}

  /**
   * Decodes UTF-8, UTF-16 or UTF-32 and drops the byte order mark. Text in the latter two needs the
   * mark, or an ASCII character first. No copy is left, so a caller can wipe a secret.
   *
   * @throws CharacterCodingException for any other encoding, where a guess could alter a value
   */
  public static char[] decode(byte[] bytes) throws CharacterCodingException {
    return TextFiles.decode(bytes);
  }

  /**
   * Reads a text file as {@link #decode} does.
   *
   * @throws io.diwall.DiwallException if it has more than {@code maxBytes}
   */
  public static String read(Path file, int maxBytes) throws IOException {
    return TextFiles.read(file, maxBytes);
  }

  /** Writes an owner-only file, so that a kill or a full disk leaves the old or the new, whole. */
  public static void replace(Path file, byte[] content) throws IOException {
    OwnerOnly.replace(file, content);
  }
}
