package io.diwall.core.vault;

import io.diwall.Secret;
import io.diwall.core.support.Json;

/**
 * The value of an entry of the kind {@code PASSKEY}. Bytes are in base64, as CDP gives them.
 *
 * <p>After each use, put it back {@linkplain #withCounter with its new counter}. Diwall's vaults
 * keep the higher count, and add nothing to the history for it.
 *
 * @param relyingParty the domain that it signs in to
 * @param privateKey in PKCS #8
 * @param userHandle empty for a credential that is not discoverable
 * @param counter how many signatures it has made
 */
public record Passkey(
    String relyingParty, String credentialId, Secret privateKey, String userHandle, long counter) {

  public static Passkey of(Secret stored) {
    var fields = new ValueFields(stored, "passkey");
    return new Passkey(
        fields.text("relying_party"),
        fields.text("credential_id"),
        fields.secret("private_key"),
        fields.textOrEmpty("user_handle"),
        fields.count("counter"));
  }

  public Passkey withCounter(long count) {
    return new Passkey(relyingParty, credentialId, privateKey, userHandle, count);
  }

  public Secret toSecret() {
    return ValueFields.toSecret(
        Json.object()
            .put("relying_party", relyingParty)
            .put("credential_id", credentialId)
            .put("private_key", Contents.reveal(privateKey))
            .put("user_handle", userHandle)
            .put("counter", counter));
  }
}
