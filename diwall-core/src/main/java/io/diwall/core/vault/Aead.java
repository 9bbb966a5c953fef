package io.diwall.core.vault;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-256-GCM. A sealed message is a random 12-byte nonce, the ciphertext and a 16-byte tag. */
final class Aead {
  static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private Aead() {}

  static byte[] random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  static byte[] seal(byte[] key, byte[] header, byte[] clear) {
    byte[] sealed = Arrays.copyOf(random(NONCE_BYTES), NONCE_BYTES + clear.length + TAG_BYTES);
    try {
      cipher(Cipher.ENCRYPT_MODE, key, header, sealed)
          .doFinal(clear, 0, clear.length, sealed, NONCE_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES-256-GCM.", e);
    }
    return sealed;
  }

  /** Returns nothing if the key is wrong, or the header or message was altered. */
  static Optional<byte[]> open(byte[] key, byte[] header, byte[] sealed) {
    if (sealed.length < NONCE_BYTES + TAG_BYTES) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          cipher(Cipher.DECRYPT_MODE, key, header, sealed)
              .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
    } catch (AEADBadTagException e) {
      return Optional.empty();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES-256-GCM.", e);
    }
  }

  private static Cipher cipher(int mode, byte[] key, byte[] header, byte[] sealed)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(key, "AES"),
        new GCMParameterSpec(TAG_BYTES * 8, sealed, 0, NONCE_BYTES));
    cipher.updateAAD(header);
    return cipher;
  }
}
