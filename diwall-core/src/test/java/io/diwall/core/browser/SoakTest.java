package io.diwall.core.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Session;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoakTest extends BrowserTest {
  @Test
  void aShortSoakPasses() throws IOException {
    List<String> options = List.of("-Xmx256m");
    var soak = new ProcessBuilder(Jvm.command(Soak.class, options, 20, 2, 40));

    assertThat(Jvm.output(soak.redirectErrorStream(true).start())).endsWith("PASSED\n");
  }

  /** Kept, these 5,000 objects would take over 4 MB. */
  @Test
  void whatAPageLogsDoesNotPileUp() {
    var none = new Children();
    Action chatter =
        Action.evaluate(
            "for (let i = 0; i < 100; i++) console.log(...Array.from({length: 50}, () => ({})));"
                + " console.error('Last', 1)");
    try (Session session = open("")) {
      session.observe();
      double before = Footprint.take(0, none).heapMb();

      session.perform(chatter.timeout(Duration.ofMinutes(1))).orThrow();

      assertThat(session.signals().consoleErrors()).containsExactly("Last 1");
      Eventually.holds(() -> assertThat(Footprint.take(1, none).heapMb()).isLessThan(before + 2));
    }
  }

  @Test
  void steadyGrowthFailsTheSoakAndAPeakDoesNot() {
    assertThat(growth(i -> new Footprint(i, 20 + i, 30 + i, 40 + i, 6 + i, 500 + 40 * i)))
        .hasSize(5);
    assertThat(growth(i -> new Footprint(i, i == 9 ? 90 : 20, 30, 40, 6 + i % 2, 500))).isEmpty();
  }

  private static List<String> growth(IntFunction<Footprint> sample) {
    return Footprint.growth(IntStream.range(0, 10).mapToObj(sample).toList());
  }
}
