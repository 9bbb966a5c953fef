package io.diwall.core.browser.driver;

import com.microsoft.playwright.ConsoleMessage;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.PlaywrightException;

/**
 * Lets go of what a page logs. Playwright keeps a handle on each argument until the tab closes, in
 * the page, the driver and the JVM. {@code dispose()} waits for a reply, which inside an event
 * handler would nest one wait per message, so the same request is sent without waiting.
 */
public final class ConsoleArguments {
  private ConsoleArguments() {}

  public static void release(ConsoleMessage message) {
    try {
      for (JSHandle argument : message.args()) {
        PlaywrightInternals.require().disposeWithoutWaiting(argument);
      }
    } catch (PlaywrightException gone) {
      // They went with their tab. An interrupt is meant for the call that this event arrived in.
      if (gone.getCause() instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
