package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;

/** A page with a button that must not be clicked after the user has pressed stop. */
final class Dashboard implements AutoCloseable {
  /** Outlasts every test, so that only a cancellation ends a wait. */
  static final String PATIENT = "--timeout 3600000";

  /** A click that shows the call to be running, a wait for nothing, then the harm. */
  static final String STEPS =
      "{'steps':[{'tool':'click','mark':1},{'tool':'wait','text':'Never'},{'tool':'click','mark':2}]}";

  private final Site site = new Site();
  final String url =
      site.home(
          "<button onclick=\"fetch('/started')\">Start</button>"
              + "<form method=post action=/delete><button>Delete all</button></form>"
              + "<label>Note <input></label>"
              + "<label>Slow <input onkeydown=\"fetch('/started');"
              + " for (const end = Date.now() + 50; Date.now() < end; );\"></label>");

  void awaitStart() {
    Eventually.holds(() -> assertThat(site.requestsTo("/started")).isNotEmpty());
  }

  int deletions() {
    return site.requestsTo("/delete").size();
  }

  @Override
  public void close() {
    site.close();
  }
}
