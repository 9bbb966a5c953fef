package io.diwall.core.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Site;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stand-in gives the answers of a Grid that has no browser to give. */
class GridRefusalsTest extends BrowserTest {
  private Failure failureAfter(int status, String message, String code) {
    site.route(
        "/session",
        exchange ->
            Site.reply(
                exchange,
                status,
                "application/json",
                "{\"value\": {\"error\": \"session not created\", \"message\": \""
                    + message
                    + "\"}}"));
    try (Runner runner =
        builder().remoteGrid(site.origin()).maxWaitForBrowser(Duration.ofSeconds(1)).build()) {
      return failureOf(runner.run(Scenario.at(site.origin()), QUICK), code);
    }
  }

  @Test
  void aRunThatTheQueueDropsQueuesAgainUntilItsOwnLimit() {
    Failure failure =
        failureAfter(
            500,
            "Could not start a new session. New session request timed out",
            ErrorCodes.POOL_EXHAUSTED);

    assertThat(failure.message()).contains("none was free").doesNotContain("credentials");
    assertThat(site.requestsTo("/session")).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({"401, credentials", "504, full", "500, node for chrome"})
  void onlyARefusedLoginBlamesTheCredentials(int status, String advice) {
    String nextMove = failureAfter(status, "", ErrorCodes.BROWSER_MISSING).nextMove();

    assertThat(nextMove).contains(advice);
    assertThat(nextMove.contains("credentials")).isEqualTo(status == 401);
  }
}
