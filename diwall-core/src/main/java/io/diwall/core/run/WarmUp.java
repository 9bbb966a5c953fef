package io.diwall.core.run;

import io.diwall.core.guard.page.PageScanner;
import io.diwall.core.support.Json;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads what the first step needs on another core, while the caller waits for the browser. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void startOnce() {
    if (!STARTED.getAndSet(true)) {
      var thread = new Thread(WarmUp::load, "diwall-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void load() {
    Json.bytes(Json.object().put("", Json.now()));
    PageScanner.prepare();
  }
}
