package io.diwall;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;

/** The value of a vault entry of the kind {@link VaultEntry.Kind#FILE}. */
public final class StoredFile {
  private static final String BINARY = "data:application/octet-stream;base64,";

  private StoredFile() {}

  /** Returns text in UTF-8 as it is, and any other content as a {@code data:} URL. */
  public static Secret of(byte[] content) {
    String text = new String(content, UTF_8);
    boolean whole = Arrays.equals(text.getBytes(UTF_8), content) && !text.startsWith(BINARY);
    return Secret.copyOf(
        (whole ? text : BINARY + Base64.getEncoder().encodeToString(content)).toCharArray());
  }

  /** Returns the file as it was downloaded, with its secrets in the clear. */
  public static byte[] insecureContent(Secret stored) {
    String text = new String(stored.insecureReveal());
    return text.startsWith(BINARY)
        ? Base64.getDecoder().decode(text.substring(BINARY.length()))
        : text.getBytes(UTF_8);
  }
}
