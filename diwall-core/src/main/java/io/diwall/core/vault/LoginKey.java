package io.diwall.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Vault;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.jspecify.annotations.Nullable;

/** The key of saved logins: the vault file's own, or one made from what a host's vault gives. */
public final class LoginKey {
  private static final byte[] LOGIN_CONTEXT = "diwall session 1".getBytes(UTF_8);
  private static final int SHORTEST = 32;

  private final byte[] key;

  private LoginKey(byte[] key) {
    this.key = key;
  }

  public static Optional<LoginKey> of(@Nullable Vault vault) {
    Vault open = LockedVault.unlocked(vault);
    if (open instanceof EncryptedVault file) {
      return Optional.of(new LoginKey(file.loginKey()));
    }
    return Optional.ofNullable(open).flatMap(Vault::savedLoginKey).map(LoginKey::derive);
  }

  private static LoginKey derive(Secret secret) {
    String material = Contents.reveal(secret);
    if (material.length() < SHORTEST) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          "The vault's savedLoginKey is too short. Give it 32 random characters or more.");
    }
    var hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(new HKDFParameters(material.getBytes(UTF_8), null, LOGIN_CONTEXT));
    byte[] key = new byte[Aead.KEY_BYTES];
    hkdf.generateBytes(key, 0, key.length);
    return new LoginKey(key);
  }

  /** A file name that tells nothing of its purpose without this key. */
  public String nameFor(String purpose) {
    var hkdf = new HKDFBytesGenerator(new SHA256Digest());
    hkdf.init(new HKDFParameters(key, null, ("diwall name " + purpose).getBytes(UTF_8)));
    byte[] name = new byte[12];
    hkdf.generateBytes(name, 0, name.length);
    return HexFormat.of().formatHex(name);
  }

  public byte[] seal(byte[] clear) {
    return Aead.seal(key, LOGIN_CONTEXT, clear);
  }

  /** Gives nothing if the login was altered, or sealed with another key. */
  public Optional<byte[]> open(byte[] sealed) {
    return Aead.open(key, LOGIN_CONTEXT, sealed);
  }
}
