package io.diwall.core.vault.link;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.core.io.TextFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Another password manager's program, which prints an entry's value. Its output is a secret from
 * the first byte, so no message quotes it, and its standard error goes nowhere.
 *
 * @param entry what messages call the entry
 */
public record LinkedProgram(String entry, List<String> command, Duration deadline) {
  /** Long enough for an owner to answer their manager's own prompt. */
  public static final Duration DEADLINE = Duration.ofSeconds(20);

  private static final int MAX_BYTES = 65_536;

  /** Returns a command as it is stored: a relative path would name another program elsewhere. */
  public static List<String> checked(List<String> command) {
    if (command.isEmpty() || command.get(0).isBlank()) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR, "A link needs a program, such as: pass show wiki/admin");
    }
    var fixed = new ArrayList<>(command);
    if (fixed.get(0).contains("/") || fixed.get(0).contains(File.separator)) {
      fixed.set(0, Path.of(fixed.get(0)).toAbsolutePath().toString());
    }
    return List.copyOf(fixed);
  }

  /** Returns the first line that the program prints; {@code pass} puts notes on the others. */
  public Secret run() {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    } catch (IOException e) {
      throw failed(
          "is missing or cannot be run. Install it, or link again with its full path, and with each"
              + " argument as a word of its own.");
    }
    byte[] output = new byte[MAX_BYTES + 1];
    try {
      process.getOutputStream().close();
      int length = collect(process, output);
      if (process.exitValue() != 0) {
        throw failed(
            "ended with status "
                + process.exitValue()
                + ": the password manager is locked, or lacks the item. Its owner must unlock it,"
                + " or run the link's command to see why.");
      }
      return firstLine(Arrays.copyOf(output, length));
    } catch (CharacterCodingException e) {
      throw failed(
          "printed something that is not UTF-8 text. Link to a command that prints the value"
              + " alone.");
    } catch (IOException e) {
      throw failed("could not be read from. Try again.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DiwallException(ErrorCodes.INTERRUPTED, "Reading " + entry + " was interrupted.");
    } finally {
      Arrays.fill(output, (byte) 0);
      if (process.isAlive()) {
        List<ProcessHandle> helpers = process.descendants().toList();
        process.destroyForcibly();
        helpers.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  /** Never blocks on the pipe: an agent that the program leaves running may hold it open. */
  private int collect(Process process, byte[] output) throws IOException, InterruptedException {
    long end = System.nanoTime() + deadline.toNanos();
    int length = 0;
    try (InputStream in = process.getInputStream()) {
      for (boolean ended = false; !ended; ) {
        if (System.nanoTime() - end > 0) {
          throw failed(
              "did not end within "
                  + deadline.toSeconds()
                  + " s and was stopped. It may be waiting for a passphrase: its owner must unlock"
                  + " the password manager first.");
        }
        ended = process.waitFor(20, TimeUnit.MILLISECONDS);
        length += in.readNBytes(output, length, Math.min(in.available(), output.length - length));
        if (length > MAX_BYTES) {
          throw failed("printed more than 64 KB. Link to a command that prints the value alone.");
        }
      }
    }
    return length;
  }

  private Secret firstLine(byte[] output) throws CharacterCodingException {
    char[] text = TextFiles.decode(output);
    int end = 0;
    while (end < text.length && text[end] != '\n' && text[end] != '\r') {
      end++;
    }
    char[] line = Arrays.copyOf(text, end);
    try {
      if (end == 0) {
        throw failed(
            "printed nothing on its first line. Check the item and field that the link names.");
      }
      return Secret.copyOf(line);
    } finally {
      Arrays.fill(output, (byte) 0);
      Arrays.fill(text, '\0');
      Arrays.fill(line, '\0');
    }
  }

  /** The arguments are left out, since a model reads this. */
  private DiwallException failed(String cause) {
    return new DiwallException(
        ErrorCodes.SECRETS_CLOSED,
        "The entry "
            + entry
            + " is linked to the program \""
            + command.get(0)
            + "\", which "
            + cause);
  }
}
