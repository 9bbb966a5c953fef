package io.diwall.core.export;

import io.diwall.Action;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.Tab;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes how long a page went on working while the agent thought. A replay does not think, and must
 * wait instead.
 */
public final class PageBusyTime {
  private static final long SHORTEST_MILLIS = 100;
  private static final long LONGEST_MILLIS = 15_000;

  private long stepEnded = System.nanoTime();
  private long busyMillis;
  private boolean traffic;
  private @Nullable PageDocument watched;

  public void stepEnded(Tab tab) {
    stepEnded = System.nanoTime();
    busyMillis = 0;
    traffic = false;
    PageDocument document = tab.frames().main();
    if (!document.equals(watched)) {
      document.call(Command.QUIET_FOR);
      watched = document;
    }
  }

  public void look(Tab tab) {
    long elapsed = (System.nanoTime() - stepEnded) / 1_000_000;
    if (elapsed >= SHORTEST_MILLIS) {
      long changed = elapsed - tab.frames().main().call(Command.QUIET_FOR).asInt();
      Loading loading = tab.loading();
      long answered = elapsed - loading.millisSinceTraffic();
      busyMillis = Math.max(busyMillis, Math.max(changed, answered));
      // A page that polls is never idle, so a wait for that would fail.
      traffic = answered >= SHORTEST_MILLIS && loading.isIdle();
    }
  }

  /** The steps that stand for the time since the last one, with a margin for a slower machine. */
  List<ActionSpec> waits() {
    if (busyMillis < SHORTEST_MILLIS) {
      return List.of();
    }
    long millis = Math.min(LONGEST_MILLIS, (busyMillis * 3 / 2 / 100 + 2) * 100);
    ActionSpec pause = Specs.of(Action.pause(Duration.ofMillis(millis)));
    return traffic ? List.of(pause, Specs.of(Action.waitForNetworkIdle())) : List.of(pause);
  }
}
