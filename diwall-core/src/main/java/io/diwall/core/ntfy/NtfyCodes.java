package io.diwall.core.ntfy;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Secret;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks a person for a second-factor code through ntfy. */
public final class NtfyCodes {
  private static final Pattern CODE = Pattern.compile("[0-9]{4,8}");
  private static final Notifier.Message NOTICE =
      Notifier.Message.of(
              "Diwall needs a code",
              "A login is waiting for its second factor. Publish the code alone to this topic.")
          .asUrgent();

  /** ntfy allows one request in five seconds, once a burst is spent. */
  private static final Duration BETWEEN_CONNECTIONS = Duration.ofSeconds(5);

  private NtfyCodes() {}

  /**
   * Posts a fixed notice, and returns the first code of 4 to 8 digits that is published after it.
   *
   * @throws DiwallException with {@code TIMEOUT}, {@code NTFY_FAILED} or {@code INTERRUPTED}
   */
  public static String await(
      String server, String topic, @Nullable Secret token, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    var channel = new Topic(server, topic, token);
    Topic.Posted notice = channel.publish(NOTICE, List.of("key"), timeout);
    Topic.Unavailable outage = null;
    while (deadline - System.nanoTime() > 0) {
      try {
        Optional<Topic.Posted> reply =
            channel.subscribe(
                notice.time(), Duration.ofNanos(deadline - System.nanoTime()), isCodeAfter(notice));
        if (reply.isPresent()) {
          return reply.get().text().strip();
        }
        outage = null;
      } catch (Topic.Unavailable e) {
        outage = e;
      }
      Topic.sleep(
          Duration.ofNanos(Math.min(BETWEEN_CONNECTIONS.toNanos(), deadline - System.nanoTime())));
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
            + " s. Once the notice arrives, publish 4 to 8 digits alone to its topic. ");
  }

  /** Goes by the server's order and clock: ours may be off, and a second holds many messages. */
  private static Predicate<Topic.Posted> isCodeAfter(Topic.Posted notice) {
    var pastNotice = new AtomicBoolean();
    return message -> {
      boolean later = pastNotice.get() || message.time() > notice.time();
      pastNotice.compareAndSet(false, message.id().equals(notice.id()));
      return later && CODE.matcher(message.text().strip()).matches();
    };
  }
}
