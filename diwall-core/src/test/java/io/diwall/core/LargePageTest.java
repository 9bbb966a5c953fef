package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.View;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A page's size bounds neither what can be found on it nor the heap that is needed. */
class LargePageTest extends BrowserTest {
  private static String table(int rows) {
    return """
    <table><tbody id=rows></table>
    <script>rows.innerHTML = Array.from({length: %d}, (_, i) =>
      `<tr><td><input type=checkbox aria-label="Pick ${i}"><td><a href=#o${i}>Order ${i}</a><td>Customer ${i}`
      + `<td>9.00<td><button onclick="this.textContent = 'Refunded'">Refund ${i}</button>`).join('')</script>
    """
        .formatted(rows);
  }

  @Test
  void farFromViewATargetIsStillFoundAndItsTwinStillCounts() {
    try (Session session =
        openQuickly(
            "<button>Save</button><label for=far>Remark</label>"
                + table(400)
                + "<button>Sa<b>ve</b></button><input id=far><style>#star::before {content:"
                + " 'Star'}</style><button id=star></button><p>API key</p><p><code>"
                + TOKEN
                + "Zq81xW0p</code></p><div style='height:900px'></div><iframe"
                + " srcdoc='<button>Inner</button>'></iframe>")) {
      failureOf(session.perform(Action.click(role("button", "Save"))), ErrorCodes.TARGET_AMBIGUOUS);
      failure(session, Action.waitFor(text(TOKEN.substring(0, 5))), ErrorCodes.TIMEOUT);
      perform(
          session,
          Action.click(role("button", "Inner")),
          Action.check(role("checkbox").inRow("Customer 200")),
          Action.click(role("button", "Star")),
          Action.scroll(-100_000),
          Action.fill(label("Remark"), "ok"),
          Action.expectChecked(label("Pick 200")));
    }
  }

  @Test
  void twentyThousandRowsAreObservedSearchedClickedAndReadInASmallHeap() throws IOException {
    List<String> command =
        Jvm.command(InSmallHeap.class, List.of("-Xmx256m"), site.home(table(20_000)));

    assertThat(Jvm.output(new ProcessBuilder(command).redirectErrorStream(true).start()))
        .contains(
            "link \"Order 19990\"",
            "too large to read whole",
            "Read: Refunded",
            ErrorCodes.LIMIT_EXCEEDED);
  }

  static final class InSmallHeap {
    private InSmallHeap() {}

    public static void main(String[] args) {
      try (Runner runner =
              builder()
                  .timeout(Duration.ofMinutes(2))
                  .captureTimeout(Duration.ofMinutes(2))
                  .build();
          Session session = runner.open(args[0])) {
        System.out.println(session.observe(View.page().search("Order 19990")).text());
        System.out.println(session.observe(View.page().withoutImage().maxCharacters(1_000)).text());
        session.perform(Action.click(role("button", "Refund 19990"))).orThrow();
        System.out.println("Read: " + read(session, "tr:nth-child(19991) button"));
        System.out.println(
            session.perform(Action.read(css("table"))).failure().orElseThrow().code());
      }
    }
  }
}
