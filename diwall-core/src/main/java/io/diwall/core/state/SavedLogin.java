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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cookies and storage, which are a credential.
 *
 * @param url the page on which it was saved
 * @param width the viewport's width
 * @param height the viewport's height
 * @param storageState Playwright's JSON. Since format 2 it has only the cookies and local storage
 * @param storage each origin's, as site-storage.js writes it
 * @param secretsUsed what the guards must hide once it is resumed
 */
public record SavedLogin(
    String url,
    int width,
    int height,
    String storageState,
    List<JsonNode> storage,
    List<VaultEntry> secretsUsed) {
  private static final int FORMAT = 2;
  private static final String WHAT = "saved login";

  public SavedLogin {
    storage = List.copyOf(storage);
    secretsUsed = List.copyOf(secretsUsed);
  }

  public static String storageStateOf(List<JsonNode> cookies) {
    ObjectNode state = Json.object();
    state.putArray("cookies").addAll(cookies);
    state.putArray("origins");
    return state.toString();
  }

  List<JsonNode> cookies() {
    return Json.items(parsedState().path("cookies")).toList();
  }

  /** By origin, what could not be written down. */
  public Map<String, List<String>> losses() {
    return storage.stream()
        .filter(origin -> !origin.path("lost").isEmpty())
        .collect(
            Collectors.toMap(
                origin -> origin.path("origin").asText(),
                origin -> Json.texts(origin.path("lost"))));
  }

  private JsonNode parsedState() {
    try {
      return Json.MAPPER.readTree(storageState);
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED,
          "The browser's storage state is not JSON, so the login was not saved.");
    }
  }

  public static SavedLogin read(Path file, @Nullable Vault vault) {
    JsonNode json = StateFiles.read(file, WHAT, FORMAT);
    try {
      if (json.has(StateKeys.SEALED)) {
        json = decrypt(file, json, vault);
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
          Json.items(json.path("storage")).toList(),
          Json.items(json.path(StateKeys.SECRETS_USED)).map(EntryJson::read).toList());
    } catch (IllegalArgumentException e) {
      throw StateFiles.unreadable(file, WHAT, "it is damaged; log in and save it again");
    }
  }

  /** Returns whether the file is encrypted, which takes a vault with a key. */
  public boolean write(Path file, @Nullable Vault vault) {
    ObjectNode json = Json.object().put("format", FORMAT).put("url", url);
    json.putObject("viewport").put("width", width).put("height", height);
    json.set("storage_state", parsedState());
    json.putArray("storage").addAll(storage);
    json.putArray(StateKeys.SECRETS_USED)
        .addAll(secretsUsed.stream().map(EntryJson::write).toList());
    json.putObject("diwall_meta")
        .put(StateKeys.SAVED_AT_URL, Urls.withoutQuery(url))
        .put(StateKeys.SAVED_AT_TIME, Json.now())
        .put("version_shot", Environment.version());
    Optional<LoginKey> key = LoginKey.of(vault);
    StateFiles.write(
        file,
        key.map(own -> SealedJson.seal(Json.object().put("format", FORMAT), json, own))
            .orElse(json));
    return key.isPresent();
  }

  private static JsonNode decrypt(Path file, JsonNode envelope, @Nullable Vault vault) {
    LoginKey key =
        LoginKey.of(vault)
            .orElseThrow(
                () ->
                    StateFiles.unreadable(
                        file, WHAT, "it is encrypted; open the vault file that it was saved with"));
    return SealedJson.open(envelope, key)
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
