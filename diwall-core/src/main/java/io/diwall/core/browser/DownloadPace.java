package io.diwall.core.browser;

import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.time.Duration;

/** Ends the wait for a download that has stalled, trickles or never ends. */
final class DownloadPace {
  private static final long LEAST_BYTES_PER_SECOND = 100_000;
  private static final int TIMEOUTS_TO_JUDGE_SPEED = 3;
  private static final Duration LONGEST = Duration.ofMinutes(30);

  private final long timeout;
  private final long window;
  private long size;
  private long grewAt;
  private long sizeWhenFast;
  private long fastAt;

  /** {@code timeout} is the step's. */
  DownloadPace(Duration timeout) {
    this.timeout = timeout.toMillis();
    this.window = TIMEOUTS_TO_JUDGE_SPEED * this.timeout;
  }

  /** Takes the size that the download has after so many milliseconds. */
  void require(long millis, long bytes) {
    if (bytes != size) {
      size = bytes;
      grewAt = millis;
    }
    if (bytes - sizeWhenFast >= LEAST_BYTES_PER_SECOND * window / 1_000) {
      sizeWhenFast = bytes;
      fastAt = millis;
    }
    if (millis - grewAt >= timeout) {
      throw fault("the file to keep coming", "no progress for " + timeout + " ms");
    } else if (millis - fastAt >= window) {
      throw fault(
          "the file to come at "
              + LEAST_BYTES_PER_SECOND / 1_000
              + " KB a second, or to end within "
              + window
              + " ms",
          (bytes - sizeWhenFast) + " bytes in that time, and no end");
    } else if (millis >= Math.max(LONGEST.toMillis(), window)) {
      throw fault("the file to end", "it was still coming after " + millis / 60_000 + " minutes");
    }
  }

  private static Fault fault(String expected, String found) {
    return new Fault(
        ErrorCodes.DOWNLOAD_FAILED,
        expected,
        found,
        "The download was cancelled, and nothing was saved. A slow one needs a longer timeout.");
  }
}
