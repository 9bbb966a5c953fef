package io.diwall.core.browser;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.Supplier;

/**
 * Sends a DevTools command without waiting for its answer. Playwright's client can, but does not
 * offer it. Both halves must run on the browser's thread.
 */
final class AsyncCommands {
  private static final Method SEND = method("sendMessageAsync", String.class, JsonObject.class);
  private static final Method AWAIT = method("runUntil", Runnable.class, type("Waitable"));

  private AsyncCommands() {}

  /** Returns the wait for the answer, which delivers events as any call of Playwright's does. */
  static Supplier<JsonObject> send(CDPSession session, String method, JsonElement params) {
    var message = new JsonObject();
    message.addProperty("method", method);
    message.add("params", params);
    Object answer = invoke(SEND, session, "send", message);
    Runnable nothingFirst = () -> {};
    return () ->
        ((JsonObject) invoke(AWAIT, session, nothingFirst, answer)).getAsJsonObject("result");
  }

  private static Object invoke(Method method, CDPSession session, Object... arguments) {
    try {
      return method.invoke(session, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw changed(e);
    }
  }

  private static Method method(String name, Class<?>... parameters) {
    try {
      Method method = type("ChannelOwner").getDeclaredMethod(name, parameters);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw changed(e);
    }
  }

  private static Class<?> type(String name) {
    try {
      return Class.forName(DriverLauncher.IMPL + name);
    } catch (ClassNotFoundException e) {
      throw changed(e);
    }
  }

  private static LinkageError changed(ReflectiveOperationException cause) {
    return new LinkageError("Playwright's client has changed.", cause);
  }
}
