package io.diwall.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs the tests of names and text again, as an MCP client or a service would start Diwall. */
@Tag("integration")
class BareEnvironmentsTest {
  private static final List<String> TESTS =
      List.of(
          "TransfersTest#aDownloadKeepsItsNameAsFarAsThisJvmCanSpellIt",
          "TransfersTest#aDownloadsNameHoldsNoSecretAndLeavesNoFolder",
          "TransfersTest#anUploadSaysSoIfTheInputDidNotKeepTheFile",
          "TransfersTest#accentsSurviveTypingReadingAndTheRecord");

  /** Fails unless each of the tests ran and passed. */
  static final class Launcher {
    private Launcher() {}

    public static void main(String[] args) {
      var listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(
                      TESTS.stream()
                          .map(test -> "io.diwall.core." + test)
                          .map(
                              test ->
                                  test.contains("#")
                                      ? DiscoverySelectors.selectMethod(test)
                                      : DiscoverySelectors.selectClass(test))
                          .toList())
                  .filters(EngineFilter.includeEngines("junit-jupiter"))
                  .build(),
              listener);
      TestExecutionSummary summary = listener.getSummary();
      summary.printFailuresTo(new PrintWriter(System.out, true, StandardCharsets.UTF_8), 10);
      System.out.println(
          System.getProperty("user.name") + " " + System.getProperty("sun.jnu.encoding"));
      System.exit(
          summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() >= TESTS.size()
              ? 0
              : 1);
    }
  }

  @Test
  void withAnEmptyEnvironment() throws IOException {
    assertThat(outputUnder(List.of())).doesNotContain("UTF-8");
  }

  @Test
  void asAUserWhoIsNotRoot() throws IOException {
    var command = new ArrayList<>(List.of("LANG=C.UTF-8"));
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(List.of("unshare", "--map-user=65534", "--map-group=65534"));
    }

    assertThat(outputUnder(command)).contains(" UTF-8").doesNotContain("root UTF-8");
  }

  private static String outputUnder(List<String> wrapper) throws IOException {
    List<String> options = List.of("-Duser.home=" + System.getProperty("user.home"));
    List<String> command =
        Stream.of(
                List.of("env", "-i", "PATH=" + System.getenv("PATH")),
                wrapper,
                Jvm.command(Launcher.class, options))
            .flatMap(List::stream)
            .toList();
    return Jvm.output(new ProcessBuilder(command).redirectErrorStream(true).start());
  }
}
