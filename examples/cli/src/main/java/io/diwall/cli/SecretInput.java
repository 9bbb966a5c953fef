package io.diwall.cli;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.core.UserFiles;
import io.diwall.core.UserTerminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Reads secrets from a prompt or standard input. Never from an argument. */
final class SecretInput {
  private static final int MAX_BYTES = 65_536;

  private SecretInput() {}

  /** Asks twice, since a typo would not show. */
  static char[] askNew(String what) {
    char[] first = ask(what + ": ");
    if (!Arrays.equals(first, ask("Again: "))) {
      throw error("The two entries differ. Nothing was changed.");
    }
    return first;
  }

  static char[] ask(String prompt) {
    try {
      return decode(UserTerminal.readHidden(prompt));
    } catch (IOException e) {
      throw new Refusal(
          Refusal.MISSING_ARGUMENT,
          2,
          "The terminal's echo cannot be turned off. Use a key file or standard input.");
    }
  }

  /** Takes a value from a prompt, or else from the rest of standard input. */
  static Secret value(String what, boolean multiline) {
    char[] value = UserTerminal.takesInput() ? askNew(what) : rest(System.in);
    try {
      if (!multiline && CharBuffer.wrap(value).chars().anyMatch(c -> c == '\n' || c == '\r')) {
        throw error(
            "The input has several lines, and nothing was stored. Pipe it through head -n 1, or add"
                + " --multiline to keep them all.");
      }
      return Secret.copyOf(value);
    } finally {
      Arrays.fill(value, '\0');
    }
  }

  static char[] line(InputStream in) {
    var bytes = new ByteArrayOutputStream();
    try {
      for (int next = in.read();
          next >= 0 && next != '\n' && bytes.size() <= MAX_BYTES;
          next = in.read()) {
        bytes.write(next);
      }
    } catch (IOException e) {
      throw error("Standard input cannot be read.");
    }
    return decode(bytes.toByteArray());
  }

  /** Reads to the end, so that a value can have several lines. */
  static char[] rest(InputStream in) {
    try {
      return decode(in.readNBytes(MAX_BYTES + 1));
    } catch (IOException e) {
      throw error("The input cannot be read.");
    }
  }

  /** Drops the byte order mark and the final line breaks that editors and shells add. */
  private static char[] decode(byte[] bytes) {
    if (bytes.length > MAX_BYTES) {
      throw error("A secret or passphrase has 64 KB at most.");
    }
    try {
      char[] text = UserFiles.decode(bytes);
      int end = text.length;
      while (end > 0 && (text[end - 1] == '\n' || text[end - 1] == '\r')) {
        end--;
      }
      char[] secret = Arrays.copyOf(text, end);
      Arrays.fill(text, '\0');
      return secret;
    } catch (CharacterCodingException e) {
      throw error("The input is not UTF-8 text. Encode binary data as base64.");
    } finally {
      Arrays.fill(bytes, (byte) 0);
    }
  }

  private static DiwallException error(String message) {
    return new DiwallException(ErrorCodes.SECRETS_ERROR, message);
  }
}
