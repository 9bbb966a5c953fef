package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.config.Environment;
import io.diwall.core.support.Json;
import io.diwall.core.vault.LoginKey;
import io.diwall.core.wire.stored.EntryJson;
import io.diwall.core.wire.stored.StateKeys;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cookies and storage, which are a credential.
 *
 * @param url the page on which it was saved
 * @param width the viewport's width
 * @param height the viewport's height
 * @param storageState Playwright's JSON
 * @param secretsUsed what the guards must hunt once it is resumed
 */
public record SavedLogin(
    String url, int width, int height, String storageState, List<VaultEntry> secretsUsed) {
  private static final String WHAT = "saved login";

  public SavedLogin {
    secretsUsed = List.copyOf(secretsUsed);
  }

  public static SavedLogin read(Path file, @Nullable Vault vault) {
    JsonNode json = StateFiles.read(file, WHAT);
    try {
      if (json.has(StateKeys.SEALED)) {
        json = Json.MAPPER.readTree(decrypt(file, json.path(StateKeys.SEALED).asText(), vault));
      }
      if (!json.path("url").isTextual() || !json.path("storage_state").isObject()) {
        throw StateFiles.unreadable(
            file, WHAT, "it lacks url or storage_state; log in and save it again");
      }
      return new SavedLogin(
          json.path("url").asText(),
          json.at("/viewport/width").asInt(1280),
          json.at("/viewport/height").asInt(720),
          json.path("storage_state").toString(),
          Json.items(json.path(StateKeys.SECRETS_USED)).map(EntryJson::read).toList());
    } catch (IOException | IllegalArgumentException e) {
      throw StateFiles.unreadable(file, WHAT, "it is damaged; log in and save it again");
    }
  }

  /** Returns whether the file is encrypted, which takes a vault with a key. */
  public boolean write(Path file, @Nullable Vault vault) {
    ObjectNode json = StateFiles.document().put("url", url);
    json.putObject("viewport").put("width", width).put("height", height);
    try {
      json.set("storage_state", Json.MAPPER.readTree(storageState));
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED,
          "The browser's storage state is not JSON, so the login was not saved.");
    }
    json.putArray(StateKeys.SECRETS_USED)
        .addAll(secretsUsed.stream().map(EntryJson::write).toList());
    json.putObject("diwall_meta")
        .put(StateKeys.SAVED_AT_URL, Urls.withoutQuery(url))
        .put(StateKeys.SAVED_AT_TIME, Json.now())
        .put("version_shot", Environment.version());
    Optional<LoginKey> key = LoginKey.of(vault);
    if (key.isPresent()) {
      String sealed = Base64.getEncoder().encodeToString(key.get().seal(Json.bytes(json)));
      StateFiles.write(file, StateFiles.document().put(StateKeys.SEALED, sealed));
      return true;
    }
    StateFiles.write(file, json);
    return false;
  }

  private static byte[] decrypt(Path file, String sealed, @Nullable Vault vault) {
    return LoginKey.of(vault)
        .orElseThrow(
            () ->
                StateFiles.unreadable(
                    file, WHAT, "it is encrypted; open the vault file that it was saved with"))
        .open(Base64.getDecoder().decode(sealed))
        .orElseThrow(
            () ->
                StateFiles.unreadable(
                    file,
                    WHAT,
                    "it was saved with another vault, or altered; log in and save it again"));
  }

  @Override
  public String toString() {
    return "Login saved at " + Urls.withoutQuery(url);
  }
}
