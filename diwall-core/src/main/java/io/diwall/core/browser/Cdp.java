package io.diwall.core.browser;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.driver.AsyncCommands;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A DevTools session with the process that holds a tab's page, or one of its frames. */
final class Cdp {
  private static final Gson GSON = new Gson();

  private final Tab tab;
  private final CDPSession session;

  Cdp(Tab tab, CDPSession session) {
    this.tab = tab;
    this.session = session;
  }

  JsonObject send(String method) {
    return send(method, Map.of());
  }

  JsonObject send(String method, Map<String, ?> params) {
    return tab.call(() -> sendNow(method, params));
  }

  /**
   * Sends a command now, and returns the wait for its answer. It is not called off when its step
   * ends, so it must change nothing in the page.
   */
  Supplier<JsonObject> start(String method, Map<String, ?> params) {
    CompletableFuture<Supplier<JsonObject>> sent = tab.submit(() -> post(method, params));
    // Calls run in order, so the first is over when the second starts.
    return () ->
        tab.call(
            () -> {
              if (sent.isCompletedExceptionally()) {
                throw new Rejected();
              }
              return sent.join().get();
            });
  }

  /** For code that is already on the browser's thread. */
  JsonObject sendNow(String method, Map<String, ?> params) {
    return send(session, method, params);
  }

  static JsonObject send(CDPSession session, String method, Map<String, ?> params) {
    return Objects.requireNonNullElseGet(
        session.send(method, GSON.toJsonTree(params).getAsJsonObject()), JsonObject::new);
  }

  /** Sends a command from the browser's thread, and returns the wait for its answer. */
  Supplier<JsonObject> post(String method, Map<String, ?> params) {
    return AsyncCommands.send(session, method, GSON.toJsonTree(params));
  }

  void on(String event, Consumer<JsonObject> listener) {
    session.on(event, listener);
  }

  /** The string at a path of keys, or an empty one. */
  static String text(JsonObject object, String... path) {
    JsonElement at = object;
    for (String key : path) {
      at = at instanceof JsonObject parent ? parent.get(key) : null;
    }
    return at != null && at.isJsonPrimitive() ? at.getAsString() : "";
  }
}
