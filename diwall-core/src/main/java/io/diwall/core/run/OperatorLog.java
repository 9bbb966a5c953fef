package io.diwall.core.run;

import io.diwall.ErrorCodes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an operator needs to hear of one run. No line holds page text or an exception's message. */
final class OperatorLog {
  private static final Logger LOG = LoggerFactory.getLogger("io.diwall");

  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private volatile String runId = "(starting)";

  void identify(String id) {
    runId = id;
  }

  void warn(String line) {
    if (said.add(line)) {
      LOG.warn("Run {}: {}", runId, line);
    }
  }

  void failed(String code) {
    switch (code) {
      case ErrorCodes.BROWSER_LOST -> warn("its browser was lost");
      case ErrorCodes.POOL_EXHAUSTED -> warn("the pool is exhausted: no browser came free in time");
      default -> {}
    }
  }

  void threw(String who, Throwable thrown) {
    warn("the host's " + who + " threw " + classAndPlace(thrown));
  }

  static String classAndPlace(Throwable thrown) {
    return thrown.getClass().getName()
        + Stream.of(thrown.getStackTrace())
            .filter(frame -> !frame.getClassName().startsWith("java."))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }
}
