package io.diwall.core.ntfy;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Secret;
import io.diwall.internal.Urls;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Posts messages to one ntfy topic. */
public final class NtfyNotifier implements Notifier {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final Topic topic;

  public NtfyNotifier(String topicUrl, @Nullable Secret token) {
    Urls.origin(topicUrl);
    String url = topicUrl.strip().replaceFirst("/+$", "");
    int slash = url.lastIndexOf('/');
    if (slash < "https://".length() || url.contains("?") || url.contains("#")) {
      throw new DiwallException(
          ErrorCodes.NTFY_FAILED,
          "An ntfy URL ends with the topic and has no query, like https://ntfy.example/my-topic.");
    }
    topic = new Topic(url.substring(0, slash), url.substring(slash + 1), token);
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
