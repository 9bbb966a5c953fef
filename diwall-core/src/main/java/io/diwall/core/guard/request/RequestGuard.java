package io.diwall.core.guard.request;

import io.diwall.RequestPolicy;
import io.diwall.RequestPolicy.Decision;
import io.diwall.core.config.Settings;
import io.diwall.core.secrets.known.OwnedSecrets;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Shows a request to the policies, and searches it for secrets. Thread-safe. */
public record RequestGuard(Settings.Requests settings, OwnedSecrets secrets) {

  public JudgedRequest judge(RawRequest raw) {
    var request = new ReadRequest(raw);
    String origin = request.origin();
    boolean mustSearch = secrets.anyForeignTo(origin);
    List<OwnedSecrets.Carried> carried =
        mustSearch ? secrets.foreignIn(textsOf(request), origin) : List.of();
    Decision strictest = mustSearch ? confinement(request, carried) : Decision.allow();
    for (RequestPolicy policy : settings.policies()) {
      Decision answer = answerOf(policy, request);
      strictest = answer.kind().compareTo(strictest.kind()) > 0 ? answer : strictest;
    }
    return new JudgedRequest(request, strictest, carried, takesAnySecret(origin), secrets);
  }

  private boolean takesAnySecret(String origin) {
    return settings.secretOrigins().stream().anyMatch(allowed -> Urls.covers(allowed, origin));
  }

  private Decision confinement(ReadRequest request, List<OwnedSecrets.Carried> carried) {
    if (!settings.confineSecrets() || takesAnySecret(request.origin())) {
      return Decision.allow();
    } else if (!carried.isEmpty()) {
      return Decision.deny("confined secrets: it carries one to an origin not its own");
    }
    return request.isOpaque() || request.body().hasUnreadBytes
        ? Decision.deny("confined secrets: it goes to another origin and cannot be searched")
        : Decision.allow();
  }

  static List<String> textsOf(ReadRequest request) {
    var texts = new ArrayList<>(List.of(request.content.method(), request.url()));
    request.content.headers().forEach((name, value) -> texts.add(name + ": " + value));
    return Stream.concat(Stream.of(String.join("\n", texts)), request.body().texts.stream())
        .toList();
  }

  private static Decision answerOf(RequestPolicy policy, ReadRequest request) {
    try {
      return Objects.requireNonNull(policy.decide(request));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // Its message may quote the request.
      return Decision.deny("a policy threw " + e.getClass().getName());
    }
  }
}
