package io.diwall.core.vault.keepass;

import io.diwall.core.io.Sha256;
import java.security.GeneralSecurityException;
import java.util.UUID;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;
import org.linguafranca.pwdb.kdbx.KdbxHeader;
import org.linguafranca.pwdb.security.Aes;
import org.linguafranca.pwdb.security.VariantDictionary;

/** Adds Argon2id, which the library lacks, and derives the key once where it would twice. */
final class DerivingHeader extends KdbxHeader {
  static final UUID ARGON2ID = UUID.fromString("9e298b19-56db-4773-b23d-fc3ec6f0a1e6");

  private @Nullable VariantDictionary argon2idCosts;
  private byte @Nullable [] derived;

  @Override
  public void setKdfParameters(VariantDictionary costs) {
    if (costs.mustGet("$UUID").asUuid().equals(ARGON2ID)) {
      argon2idCosts = costs;
    } else {
      super.setKdfParameters(costs);
    }
  }

  @Override
  public VariantDictionary getKdfParameters() {
    return argon2idCosts == null ? super.getKdfParameters() : argon2idCosts;
  }

  @Override
  public byte[] getTransformedKeyDigest(byte[] key) {
    if (derived == null) {
      VariantDictionary costs = getKdfParameters();
      if (argon2idCosts != null) {
        derived = argon2id(key, argon2idCosts);
      } else if (costs == null
          || costs.mustGet("$UUID").asUuid().equals(Aes.getInstance().getKdfUuid())) {
        derived = aesKdf(key);
      } else {
        derived = super.getTransformedKeyDigest(key);
      }
    }
    return derived;
  }

  /** KeePass picks its rounds for the processor's AES instructions, which only the JDK uses. */
  @SuppressWarnings("InsecureCryptoUsage") // The format defines its key derivation this way.
  private byte[] aesKdf(byte[] key) {
    try {
      Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
      aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(getTransformSeed(), "AES"));
      byte[] blocks = key.clone();
      byte[] next = new byte[blocks.length];
      for (long round = getTransformRounds(); round > 0; round--) {
        aes.update(blocks, 0, blocks.length, next);
        System.arraycopy(next, 0, blocks, 0, blocks.length);
      }
      return Sha256.of(blocks, blocks.length);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] argon2id(byte[] key, VariantDictionary costs) {
    var argon2 = new Argon2BytesGenerator();
    argon2.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(costs.mustGet("V").asInteger())
            .withMemoryAsKB(Math.toIntExact(costs.mustGet("M").asLong() / 1024))
            .withIterations(Math.toIntExact(costs.mustGet("I").asLong()))
            .withParallelism(costs.mustGet("P").asInteger())
            .withSalt(costs.mustGet("S").asByteArray())
            .build());
    byte[] result = new byte[32];
    argon2.generateBytes(key, result);
    return result;
  }
}
