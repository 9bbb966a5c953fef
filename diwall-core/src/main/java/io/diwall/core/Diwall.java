package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.Notifier;
import io.diwall.Secret;
import io.diwall.core.ntfy.NtfyNotifier;

/** The entry point: runners, vaults and scenario files. */
public final class Diwall {
  private Diwall() {}

  /** Starts configuring a runner, with every guard on. */
  public static RunnerBuilder runner() {
    return new RunnerBuilder();
  }

  /**
   * Returns a notifier that posts to an ntfy topic, trying three times within 30 seconds.
   *
   * @param topicUrl such as {@code https://ntfy.example/my-topic}; no message names the topic
   * @throws DiwallException if the URL does not name a topic
   */
  public static Notifier ntfy(String topicUrl) {
    return new NtfyNotifier(topicUrl, null);
  }

  /** Like {@link #ntfy(String)}, with an access token, which needs https off loopback. */
  public static Notifier ntfy(String topicUrl, Secret accessToken) {
    return new NtfyNotifier(topicUrl, requireNonNull(accessToken, "accessToken"));
  }
}
