package io.diwall.core.vault;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Secret;
import io.diwall.core.support.Json;
import java.util.HashMap;
import java.util.Map;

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

  /** Takes a credential of CDP's WebAuthn domain. */
  public static Passkey ofCdpCredential(JsonNode credential) {
    return new Passkey(
        credential.path("rpId").asText(),
        credential.path("credentialId").asText(),
        Secret.copyOf(credential.path("privateKey").asText().toCharArray()),
        credential.path("userHandle").asText(),
        credential.path("signCount").asLong());
  }

  public Map<String, Object> asCdpCredential() {
    var credential =
        new HashMap<String, Object>(
            Map.of(
                "rpId",
                relyingParty,
                "credentialId",
                credentialId,
                "privateKey",
                Contents.reveal(privateKey),
                "isResidentCredential",
                !userHandle.isEmpty(),
                "signCount",
                counter));
    if (!userHandle.isEmpty()) {
      credential.put("userHandle", userHandle);
    }
    return credential;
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
