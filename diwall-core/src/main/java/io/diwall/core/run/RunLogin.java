package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.Signals;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.find.Locator;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.result.RunFacts;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Whether a run is logged in, by its scenario's indicators, and the saving of that login. */
final class RunLogin {
  private final RunContext run;
  private Optional<LoginKeeper> keeper = Optional.empty();
  private Signals.Login status = Signals.Login.UNKNOWN;
  private Optional<Target> loggedIn = Optional.empty();
  private Optional<Target> loggedOut = Optional.empty();
  private Optional<RunFacts.Drift> drift = Optional.empty();

  RunLogin(RunContext run) {
    this.run = run;
  }

  void watchFor(Optional<Target> positive, Optional<Target> negative) {
    if (negative.isPresent() && positive.isEmpty()) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "an indicator of being logged in",
          "only the negative one",
          "Add loggedInWhen (auth_indicator).");
    }
    loggedIn = positive;
    loggedOut = negative;
  }

  /** Empty unless logins are kept. */
  Optional<SavedLogin> resumeKept(String url) {
    Settings.Display display = run.settings().browser().display();
    keeper = run.options().keepsLogins() ? Optional.of(new LoginKeeper(run)) : Optional.empty();
    return keeper.map(kept -> kept.resume(url, display.width(), display.height()));
  }

  void keep(BrowsingContext browser) {
    keeper.ifPresent(kept -> kept.keep(browser));
  }

  static void reportLosses(SavedLogin saved, RunContext run) {
    saved
        .losses()
        .forEach(
            (origin, lost) ->
                run.warnings()
                    .add(
                        run.guards()
                            .text()
                            .own(
                                "The login of "
                                    + origin
                                    + " is saved without "
                                    + Texts.quote(String.join(", ", lost), 300)
                                    + ", so it may not resume.")
                            .toString()));
  }

  /** Notes where a resumed login was sent and where it arrived, both cleaned. */
  void resumed(String asked, String reached) {
    if (!placeOf(asked).equals(placeOf(reached))) {
      drift = Optional.of(new RunFacts.Drift(asked, reached));
    }
  }

  Signals.Login status() {
    return status;
  }

  /** An active login cancels drift: the site merely prefers another page. */
  Optional<RunFacts.Drift> drift() {
    return drift.filter(unused -> status != Signals.Login.ACTIVE);
  }

  /** Reads the indicators. A page that is just loading gets a moment to show them. */
  void check(PageServices services) {
    if (loggedIn.isPresent() && services.browser().usableTab().isPresent()) {
      Locator locator = services.locator();
      boolean active =
          locator.retry(
              () ->
                  locator.isVisible(loggedIn.get())
                      && loggedOut.filter(locator::isVisible).isEmpty());
      status = active ? Signals.Login.ACTIVE : Signals.Login.INACTIVE;
    }
  }

  /**
   * @param startUrl where to resume, if the current page is no web page
   */
  RunFacts.SavedLoginFile save(BrowsingContext browser, Path file, String startUrl) {
    TextGuard text = run.guards().text();
    RawText url =
        browser
            .tabs()
            .currentIfAny()
            .map(Tab::url)
            .filter(current -> text.origin(current).isPresent())
            .orElse(new RawText(startUrl));
    SavedLogin saved = browser.login(text.replayableLink(url), run.guards().credentials().used());
    reportLosses(saved, run);
    boolean encrypted = saved.write(file, run.settings().guards().vault());
    if (!encrypted) {
      run.warnings()
          .add(
              "The saved login "
                  + file
                  + " is a credential and is not encrypted. With a vault file, or a savedLoginKey,"
                  + " it would be.");
    }
    return new RunFacts.SavedLoginFile(file, encrypted);
  }

  /** Scheme, host, port, path and the parameters in any order. */
  private static List<Object> placeOf(String url) {
    String[] parts = url.replaceFirst("#.*", "").split("\\?", 2);
    String path = parts[0].replaceFirst("^\\w+://[^/]*/?", "");
    return List.of(
        Urls.findOrigin(url),
        path,
        parts.length == 1
            ? Set.of()
            : Pattern.compile("&")
                .splitAsStream(parts[1])
                .filter(pair -> !pair.isEmpty())
                .collect(Collectors.toSet()));
  }
}
