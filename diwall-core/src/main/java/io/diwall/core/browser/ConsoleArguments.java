package io.diwall.core.browser;

import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.PlaywrightException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Lets go of what a page logs. Playwright keeps a handle on each argument until the tab closes, in
 * the page, the driver and the JVM. {@code dispose()} waits for a reply, which inside an event
 * handler would nest one wait per message, so the same request is sent without waiting.
 */
final class ConsoleArguments {
  private static final Method SEND = sendWithoutWaiting();

  private ConsoleArguments() {}

  static void release(ConsoleMessage message) {
    try {
      for (JSHandle argument : message.args()) {
        SEND.invoke(argument, "dispose");
      }
    } catch (PlaywrightException gone) {
      // They went with their tab.
    } catch (InvocationTargetException e) {
      // An interrupt is meant for the call that this event arrived in.
      if (e.getCause() != null && e.getCause().getCause() instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("Playwright's client has changed.");
    }
  }

  private static Method sendWithoutWaiting() {
    try {
      Method method =
          Class.forName(DriverLauncher.IMPL + "ChannelOwner")
              .getDeclaredMethod("sendMessageAsync", String.class);
      method.setAccessible(true);
      return method;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Playwright's client has changed.", e);
    }
  }
}
