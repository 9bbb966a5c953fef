package io.diwall.core.ntfy;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.NtfyServer;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NtfyApprovalsTest extends BrowserTest {
  private static JsonNode question(NtfyServer ntfy, int number) {
    Eventually.holds(() -> assertThat(ntfy.messages("phone")).hasSize(number));
    return ntfy.messages("phone").get(number - 1);
  }

  private static void tap(NtfyServer ntfy, JsonNode question, String label) {
    JsonNode button = question.path("actions").path(label.equals("Approve") ? 0 : 1);
    assertThat(button.path("label").asText() + " " + button.path("action").asText())
        .isEqualTo(label + " http");
    ntfy.publish(
        button.path("url").asText().substring(ntfy.url().length() + 1),
        button.path("body").asText());
  }

  private static CompletableFuture<StepResult> save(Session session) {
    return CompletableFuture.supplyAsync(
        () -> session.perform(Action.click(role("button", "Save"))));
  }

  @Test
  void aButtonAnswersItsOwnQuestionOnceAndNothingElseDoes(@TempDir Path home) {
    String url =
        site.home(
            "<form method=post action=/save>" + PASSWORD_FIELD + "<button>Save</button></form>");
    try (var ntfy = new NtfyServer(home);
        Runner runner =
            builder()
                .addRequestPolicy(
                    request ->
                        request.url().toString().endsWith("/save")
                            ? RequestPolicy.Decision.ask("saving")
                            : RequestPolicy.Decision.allow())
                .approver(
                    request -> {
                      throw new DiwallException(ErrorCodes.NOT_APPROVED, "this one cannot ask");
                    })
                .ntfyServer(ntfy.url())
                .ntfyApprovals("phone")
                .build();
        Session session = runner.open(url)) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      var first = save(session);
      JsonNode asked = question(ntfy, 1);
      assertThat(asked.path("message").asText()).contains("POST", "/save").doesNotContain(".png");
      assertThat(asked.has("attachment")).isFalse();
      tap(ntfy, asked, "Approve");
      first.join().orThrow();
      assertThat(site.requestsTo("/save")).singleElement().asString().contains("Qv7kX2mZ9");
      Evidence.assertAbsent(SECRET, asked.toString());

      var second = save(session);
      JsonNode next = question(ntfy, 2);
      tap(ntfy, asked, "Approve");
      ntfy.publish("phone-answers", "Approve");
      tap(ntfy, next, "Refuse");
      tap(ntfy, next, "Approve");
      failureOf(second.join(), ErrorCodes.REQUEST_REFUSED);
      assertThat(site.requestsTo("/save")).hasSize(1);
    }
  }

  @Test
  void aTopicOnAnotherMachineNeedsAnAccessToken() {
    assertThatThrownBy(() -> builder().ntfyApprovals("https://ntfy.example/phone"))
        .hasMessageContaining("access token");
    assertThatThrownBy(() -> builder().ntfyApprovals("phone")).hasMessageContaining("whole URL");
  }
}
