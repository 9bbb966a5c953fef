package io.diwall.core.browser;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.PlaywrightException;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the documents of a tab, whichever process holds them. */
public final class Frames {
  private final Tab tab;
  private final Map<Frame, Cdp> remoteSessions = new HashMap<>();
  private @Nullable PageDocument main;
  private int mainCount;

  Frames(Tab tab) {
    this.tab = tab;
  }

  public PageDocument main() {
    Cdp cdp = tab.cdp();
    int count = tab.loading().documents();
    if (main == null || main.isGone() || count != mainCount) {
      main = PageDocument.enter(tab, cdp, tab.loading().frameId(), null);
      mainCount = count;
    }
    return main;
  }

  /** Enters a child frame: in its parent's process if it is there, else in its own. */
  PageDocument enter(Cdp parentSession, String frameId, Element owner) {
    try {
      return PageDocument.enter(tab, parentSession, frameId, owner);
    } catch (Rejected elsewhere) {
      return PageDocument.enter(tab, tab.call(() -> sessionOf(frameId)), frameId, owner);
    }
  }

  private Cdp sessionOf(String frameId) {
    remoteSessions.keySet().removeIf(Frame::isDetached);
    for (Frame frame : tab.page.frames()) {
      if (frame.parentFrame() == null) {
        continue;
      }
      try {
        Cdp session = remoteSessions.get(frame);
        if (session == null) {
          session = new Cdp(tab, tab.browsing.context().newCDPSession(frame));
          remoteSessions.put(frame, session);
        }
        // The browser process answers this, so a frame that hangs does not hold up the others.
        if (Cdp.text(session.sendNow("Target.getTargetInfo", Map.of()), "targetInfo", "targetId")
            .equals(frameId)) {
          return session;
        }
      } catch (PlaywrightException sharesItsParentsProcess) {
        if (sharesItsParentsProcess.getCause() instanceof InterruptedException) {
          throw sharesItsParentsProcess;
        }
        remoteSessions.remove(frame);
      }
    }
    throw new Rejected();
  }

  /** Has Playwright match a selector in its own syntax, and pass the elements to the agents. */
  void handOver(String selector, boolean mainOnly) {
    tab.call(
        () -> {
          for (Frame frame : mainOnly ? List.of(tab.page.mainFrame()) : tab.page.frames()) {
            try {
              frame.locator(selector).evaluateAll(PageScripts.HAND_OVER, tab.browsing.channel);
            } catch (PlaywrightException e) {
              String message = String.valueOf(e.getMessage());
              if (message.contains("while parsing")
                  || message.contains("not a valid")
                  || message.contains("Unknown engine")) {
                throw new Fault(
                    ErrorCodes.ACTION_INVALID,
                    "a valid selector",
                    Texts.quote(selector),
                    "Check its brackets and quotes.");
              }
              if (e.getCause() instanceof InterruptedException) {
                throw e;
              }
            }
          }
          return true;
        });
  }
}
