package io.diwall.core.ntfy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Secret;
import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.support.Json;
import io.diwall.core.support.Tokens;
import io.diwall.internal.Urls;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Asks on the owner's phone. Each button publishes a random word to a second topic, and only the
 * two words of the question that is open count.
 */
public final class NtfyApprover implements Approver {
  private static final Duration PUBLISH_LIMIT = Duration.ofSeconds(30);
  private static final Duration RECONNECT = Duration.ofSeconds(2);

  private final Topic questions;
  private final Topic answers;

  public NtfyApprover(String topicUrl, @Nullable Secret token) {
    questions = Topic.at(topicUrl, token);
    if (token == null && !Urls.isLoopback(questions.origin())) {
      throw new DiwallException(
          ErrorCodes.NTFY_FAILED,
          "Whoever can read the topic can answer for you. Protect it, and give its access token"
              + " (DIWALL_NTFY_TOKEN on the command line).");
    }
    answers = Topic.at(questions.url() + "-answers", token);
    if (token == null) {
      ConsoleAddress.addTopic(questions.url());
    }
  }

  @Override
  public boolean approves(Request request) {
    String yes = Tokens.next();
    String no = Tokens.next();
    Topic.Posted asked =
        questions.publish(
            Notifier.Message.of("Diwall asks", summaryOf(request)).asUrgent(),
            List.of("question"),
            List.of(button("Approve", yes), button("Refuse", no)),
            PUBLISH_LIMIT);
    while (Instant.now().isBefore(request.expires())) {
      try {
        Optional<Topic.Posted> tapped =
            answers.subscribe(
                asked.time(),
                Duration.between(Instant.now(), request.expires()),
                posted -> Tokens.same(yes, posted.text()) || Tokens.same(no, posted.text()));
        if (tapped.isPresent()) {
          return tapped.get().text().equals(yes);
        }
      } catch (Topic.Unavailable outage) {
        // The server keeps an answer that comes meanwhile.
      }
      Topic.sleep(RECONNECT);
    }
    throw new DiwallException(ErrorCodes.NOT_APPROVED, "nobody answered on the phone");
  }

  /** Neither the capture nor its path leaves the machine. */
  private static String summaryOf(Request request) {
    return request
        .summary()
        .lines()
        .filter(line -> request.capture().filter(file -> line.endsWith(file.toString())).isEmpty())
        .collect(Collectors.joining("\n"));
  }

  /** It carries no access token, which every reader of the topic would get. */
  private ObjectNode button(String label, String word) {
    return Json.object()
        .put("action", "http")
        .put("label", label)
        .put("url", answers.url())
        .put("method", "POST")
        .put("body", word)
        .put("clear", true);
  }

  @Override
  public String toString() {
    return "approvals by ntfy at " + questions.origin();
  }
}
