package io.diwall.core.ntfy;

import io.diwall.Notifier;
import io.diwall.Secret;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Posts messages to one ntfy topic. */
public final class NtfyNotifier implements Notifier {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final Topic topic;

  public NtfyNotifier(String topicUrl, @Nullable Secret token) {
    topic = Topic.at(topicUrl, token);
  }

  @Override
  public void send(Message message) {
    topic.publish(message, List.of(), LIMIT);
  }

  @Override
  public String toString() {
    return "ntfy at " + topic.origin();
  }
}
