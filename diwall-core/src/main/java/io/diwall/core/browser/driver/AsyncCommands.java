package io.diwall.core.browser.driver;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import java.util.function.Supplier;

/**
 * Sends a DevTools command without waiting for its answer. Playwright's client can, but does not
 * offer it. Both halves must run on the browser's thread.
 */
public final class AsyncCommands {
  private AsyncCommands() {}

  /** Returns the wait for the answer, which delivers events as any call of Playwright's does. */
  public static Supplier<JsonObject> send(CDPSession session, String method, JsonElement params) {
    var message = new JsonObject();
    message.addProperty("method", method);
    message.add("params", params);
    PlaywrightInternals playwright = PlaywrightInternals.require();
    Object answer = playwright.sendWithoutWaiting(session, message);
    return () -> playwright.await(session, answer).getAsJsonObject("result");
  }
}
