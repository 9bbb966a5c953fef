package io.diwall.core.io;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, which every JVM has. */
public final class Sha256 {
  public static final int BYTES = 32;

  private Sha256() {}

  /** Hashes the first {@code length} bytes. */
  public static byte[] of(byte[] bytes, int length) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(bytes, 0, length);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  public static String hex(byte[] bytes, int length) {
    return HexFormat.of().formatHex(of(bytes, length));
  }

  public static String hex(byte[] bytes) {
    return hex(bytes, bytes.length);
  }
}
