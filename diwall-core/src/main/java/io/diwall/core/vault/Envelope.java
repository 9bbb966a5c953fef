package io.diwall.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;

/**
 * The bytes of a vault file: header, sealed body and checksum. docs/reference/vault-format.md has
 * the layout.
 */
final class Envelope {
  /** What deriving the key costs. */
  record Costs(int memoryKib, int passes, int lanes) {
    static final Costs DEFAULT = new Costs(65_536, 3, 4);

    boolean inBounds() {
      return lanes >= 1
          && lanes <= 8
          && memoryKib >= 8 * lanes
          && memoryKib <= 262_144
          && passes >= 1
          && passes <= 16;
    }
  }

  static final int MAX_BYTES = 16 << 20;
  private static final byte[] MAGIC = "DIWVAULT".getBytes(UTF_8);
  private static final byte VERSION = 2;
  private static final int SALT_BYTES = 16;
  private static final int HEADER_BYTES = MAGIC.length + 1 + 3 * Integer.BYTES + SALT_BYTES;

  private final byte[] header;
  private final byte[] key;

  private Envelope(byte[] header, char[] passphrase) {
    this.header = current(header);
    Costs costs = costs(header);
    var argon2 = new Argon2BytesGenerator();
    // Keyboards and systems spell an accented letter in two ways.
    byte[] typed =
        Normalizer.normalize(CharBuffer.wrap(passphrase), Normalizer.Form.NFC).getBytes(UTF_8);
    argon2.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(Argon2Parameters.ARGON2_VERSION_13)
            .withMemoryAsKB(costs.memoryKib())
            .withIterations(costs.passes())
            .withParallelism(costs.lanes())
            .withSalt(Arrays.copyOfRange(header, HEADER_BYTES - SALT_BYTES, HEADER_BYTES))
            .build());
    key = new byte[Aead.KEY_BYTES];
    argon2.generateBytes(typed, key);
    Arrays.fill(typed, (byte) 0);
  }

  /** Derives a key with a new salt. */
  static Envelope fresh(char[] passphrase, Costs costs) {
    if (passphrase.length == 0) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR, "The passphrase is empty. Choose a long one.");
    }
    return new Envelope(
        ByteBuffer.allocate(HEADER_BYTES)
            .put(MAGIC)
            .put(VERSION)
            .putInt(costs.memoryKib())
            .putInt(costs.passes())
            .putInt(costs.lanes())
            .put(Aead.random(SALT_BYTES))
            .array(),
        passphrase);
  }

  /** Derives the key of an existing file. */
  static Envelope of(byte[] file, char[] passphrase) throws IOException {
    return new Envelope(checkedHeader(file), passphrase);
  }

  Costs costs() {
    return costs(header);
  }

  byte[] seal(byte[] body) throws IOException {
    byte[] sealed = Aead.seal(key, header, body);
    var file =
        ByteBuffer.allocate(HEADER_BYTES + sealed.length + Sha256.BYTES).put(header).put(sealed);
    if (file.capacity() > MAX_BYTES) {
      throw new IOException("a vault holds 16 MB at most");
    }
    return file.put(Sha256.of(file.array(), file.position())).array();
  }

  byte[] open(byte[] file) throws IOException {
    byte[] stored = checkedHeader(file);
    if (!Arrays.equals(current(stored), header)) {
      throw new IOException("it was replaced or given another passphrase; open it again");
    }
    return Aead.open(
            key, stored, Arrays.copyOfRange(file, HEADER_BYTES, file.length - Sha256.BYTES))
        .orElseThrow(WrongPassphrase::new);
  }

  void wipe() {
    Arrays.fill(key, (byte) 0);
  }

  static int version(byte[] file) {
    return file[MAGIC.length];
  }

  /** The key does not depend on the version, so a migration locks out no process that has it. */
  private static byte[] current(byte[] header) {
    byte[] copy = header.clone();
    copy[MAGIC.length] = VERSION;
    return copy;
  }

  private static byte[] checkedHeader(byte[] file) throws IOException {
    int start = Math.min(file.length, MAGIC.length);
    if (file.length > MAX_BYTES || !Arrays.equals(file, 0, start, MAGIC, 0, start)) {
      throw new IOException("it is not a Diwall vault");
    }
    if (file.length > MAGIC.length && (version(file) < 1 || version(file) > VERSION)) {
      throw new IOException(
          "its format is unknown to this version; upgrade Diwall or restore a backup");
    }
    // The checksum only tells damage from a wrong passphrase. The AEAD is what protects the file.
    int end = file.length - Sha256.BYTES;
    if (end < HEADER_BYTES
        || !Arrays.equals(Sha256.of(file, end), 0, Sha256.BYTES, file, end, file.length)) {
      throw new IOException("it is truncated or altered; restore a backup");
    }
    if (!costs(file).inBounds()) {
      throw new IOException("its key derivation costs are out of bounds; restore a backup");
    }
    return Arrays.copyOf(file, HEADER_BYTES);
  }

  private static Costs costs(byte[] header) {
    var fields = ByteBuffer.wrap(header).position(MAGIC.length + 1);
    return new Costs(fields.getInt(), fields.getInt(), fields.getInt());
  }

  static final class WrongPassphrase extends IOException {
    private static final long serialVersionUID = 1;

    WrongPassphrase() {
      super("the passphrase is wrong, or the file was tampered with");
    }
  }
}
