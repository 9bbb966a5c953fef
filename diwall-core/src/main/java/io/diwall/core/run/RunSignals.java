package io.diwall.core.run;

import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.Write;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.events.PageLoads;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run's obstacles at one moment, and what follows from them. */
record RunSignals(
    boolean readyToAct,
    Confidence confidence,
    List<String> reasons,
    OptionalInt httpStatus,
    OptionalInt lastHttpStatus,
    int wafBlocks,
    Login login,
    boolean drifted,
    Optional<String> capReached,
    int pagesVisited,
    List<String> scriptErrors,
    List<String> consoleErrors,
    List<String> blockedOrigins,
    List<String> warnings,
    boolean captureWithheld,
    boolean treeWithheld)
    implements Signals {

  /**
   * @param cap the one that was reached
   * @param textWithheld whether the last look at the page could not be cleaned
   */
  static RunSignals of(Run run, Optional<String> cap, boolean textWithheld) {
    Optional<PageServices> page = run.servicesIfAny();
    PageLoads.Tally loads = page.map(open -> open.loads().tally()).orElse(PageLoads.Tally.NONE);
    List<String> scriptErrors = cleaned(page, BrowsingContext::scriptErrors, PageText::message);
    List<String> consoleErrors = cleaned(page, BrowsingContext::consoleErrors, PageText::message);
    List<String> blocked = cleaned(page, BrowsingContext::blockedOrigins, PageText::text);
    boolean drifted = run.login.drift().isPresent();
    var grave = new ArrayList<String>();
    var mild = new ArrayList<String>();
    if (run.login.status() == Login.INACTIVE) {
      grave.add("The login indicator says that the session is not logged in.");
    }
    PageLoads.challengeOf(loads.lastStatus()).ifPresent(hint -> mild.add(hint.toString()));
    if (drifted) {
      grave.add("The resumed login landed on another page than the one asked for.");
    }
    if (loads.wafBlocks() > 0) {
      (run.context.settings().caps().ignoreWaf() ? mild : grave)
          .add(
              "Pages that look like a firewall's block or challenge: "
                  + loads.wafBlocks()
                  + (run.context.settings().caps().ignoreWaf() ? " (ignored on request)." : "."));
    }
    if (run.context.gate().hasRefused()) {
      mild.add("The request gate refused a request.");
    }
    cap.ifPresent(name -> mild.add("The cap " + name + " was reached."));
    if (!scriptErrors.isEmpty() || !consoleErrors.isEmpty()) {
      mild.add(
          "Script errors: "
              + scriptErrors.size()
              + ". Console errors: "
              + consoleErrors.size()
              + ".");
    }
    List<String> reasons = Stream.concat(grave.stream(), mild.stream()).toList();
    return new RunSignals(
        grave.isEmpty() && cap.isEmpty(),
        !grave.isEmpty() ? Confidence.LOW : mild.isEmpty() ? Confidence.HIGH : Confidence.MODERATE,
        reasons.isEmpty() ? List.of("No friction was met.") : reasons,
        status(loads.firstStatus()),
        status(loads.lastStatus()),
        loads.wafBlocks(),
        run.login.status(),
        drifted,
        cap,
        loads.pages(),
        scriptErrors,
        consoleErrors,
        blocked,
        Stream.of(
                run.context.warnings().all().stream(),
                run.context.gate().log().sentSecrets().stream().map(RunSignals::warningOf),
                run.context.gate().remedies().stream()
                    .map(remedy -> "If the site needs what was refused, allow it with: " + remedy))
            .flatMap(Function.identity())
            .toList(),
        page.filter(open -> open.photographer().hasWithheldACapture()).isPresent(),
        textWithheld
            || page.filter(open -> open.photographer().hasWithheldText()).isPresent()
            || run.context.guards().text().failures() > 0);
  }

  private static List<String> cleaned(
      Optional<PageServices> page,
      Function<BrowsingContext, List<RawText>> texts,
      BiFunction<PageText, RawText, CleanText> clean) {
    return page.stream()
        .flatMap(
            open -> texts.apply(open.browser()).stream().map(raw -> clean.apply(open.text(), raw)))
        .map(CleanText::toString)
        .toList();
  }

  private static String warningOf(SentSecret sent) {
    return "The secret "
        + Texts.quote(sent.name())
        + (sent.decision() == Write.Decision.REFUSED ? " was kept from " : " was sent to ")
        + Texts.quote(sent.origin(), 200)
        + ", which is not its origin.";
  }

  private static OptionalInt status(int code) {
    return code == 0 ? OptionalInt.empty() : OptionalInt.of(code);
  }

  @Override
  public String toString() {
    return (readyToAct ? "Ready to act" : "Not ready to act")
        + ", confidence "
        + confidence.name().toLowerCase(Locale.ROOT)
        + ". "
        + String.join(" ", reasons);
  }
}
