package io.diwall.core.ntfy;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks a person for a second-factor code through ntfy. */
public final class NtfyCodes {
  private static final Pattern CODE = Pattern.compile("[0-9]{4,8}");
  private static final Notifier.Message NOTICE =
      Notifier.Message.of(
              "Diwall needs a code",
              "A login is waiting for its second factor. Publish the code alone to this topic.")
          .asUrgent();

  // Polls slow down to stay within ntfy's default rate limit.
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
  private static final Duration LAST_PAUSE = Duration.ofSeconds(3);

  private NtfyCodes() {}

  /**
   * Posts a fixed notice, and returns the first code of 4 to 8 digits that is published after it.
   *
   * @throws DiwallException with {@code TIMEOUT}, {@code NTFY_FAILED} or {@code INTERRUPTED}
   */
  public static String await(String server, String topic, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    var channel = new Topic(server, topic, null);
    Topic.Posted notice = channel.publish(NOTICE, List.of("key"), timeout);
    Topic.Unavailable outage = null;
    for (long pause = FIRST_PAUSE.toNanos();
        deadline - System.nanoTime() > 0;
        pause = Math.min(2 * pause, LAST_PAUSE.toNanos())) {
      Topic.sleep(Duration.ofNanos(Math.min(pause, deadline - System.nanoTime())));
      try {
        // The last poll falls on the deadline, and still needs a moment.
        Duration limit = Duration.ofNanos(Math.max(deadline - System.nanoTime(), 1_000_000_000));
        Optional<String> code = codeAfter(notice, channel.since(notice.time(), limit));
        if (code.isPresent()) {
          return code.get();
        }
        outage = null;
      } catch (Topic.Unavailable e) {
        outage = e;
      }
    }
    if (outage != null) {
      throw channel.unavailable(outage);
    }
    throw new DiwallException(
        ErrorCodes.TIMEOUT,
        "No code reached "
            + channel.origin()
            + " within "
            + timeout.toSeconds()
            + " s. Once the notice arrives, publish 4 to 8 digits alone to its topic. The server"
            + " must have its message cache on.");
  }

  /** Goes by the server's order and clock: ours may be off, and a second holds many messages. */
  private static Optional<String> codeAfter(Topic.Posted notice, List<Topic.Posted> messages) {
    boolean pastNotice = false;
    for (Topic.Posted message : messages) {
      String text = message.text().strip();
      if ((pastNotice || message.time() > notice.time()) && CODE.matcher(text).matches()) {
        return Optional.of(text);
      }
      pastNotice |= message.id().equals(notice.id());
    }
    return Optional.empty();
  }
}
