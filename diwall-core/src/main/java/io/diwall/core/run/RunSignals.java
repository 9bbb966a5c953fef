package io.diwall.core.run;

import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.Write;
import io.diwall.core.act.Frictions;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A run's frictions at one moment, and what follows from them. */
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

  static RunSignals of(Run run) {
    Frictions met = run.frictions;
    TextGuard cleaner = run.guards.text();
    Optional<BrowsingContext> browsing = run.servicesIfAny().map(services -> services.browser());
    List<String> scriptErrors =
        browsing.map(BrowsingContext::scriptErrors).orElse(List.of()).stream()
            .map(cleaner::message)
            .map(CleanText::toString)
            .toList();
    List<String> consoleErrors =
        browsing.map(BrowsingContext::consoleErrors).orElse(List.of()).stream()
            .map(cleaner::message)
            .map(CleanText::toString)
            .toList();
    List<String> blocked =
        browsing.map(BrowsingContext::blockedOrigins).orElse(List.of()).stream()
            .map(cleaner::text)
            .map(CleanText::toString)
            .toList();
    boolean drifted = run.drift().isPresent();
    var grave = new ArrayList<String>();
    var mild = new ArrayList<String>();
    if (run.login == Login.INACTIVE) {
      grave.add("The login indicator says that the session is not logged in.");
    }
    if (drifted) {
      grave.add("The resumed login landed on another page than the one asked for.");
    }
    if (met.wafBlocks > 0) {
      (run.settings.caps().ignoreWaf() ? mild : grave)
          .add(
              "Pages that look like a firewall's block or challenge: "
                  + met.wafBlocks
                  + (run.settings.caps().ignoreWaf() ? " (ignored on request)." : "."));
    }
    if (run.gate.hasRefused()) {
      mild.add("The request gate refused a request.");
    }
    run.cap.ifPresent(cap -> mild.add("The cap " + cap + " was reached."));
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
        grave.isEmpty() && run.cap.isEmpty(),
        !grave.isEmpty() ? Confidence.LOW : mild.isEmpty() ? Confidence.HIGH : Confidence.MODERATE,
        reasons.isEmpty() ? List.of("No friction was met.") : reasons,
        status(met.firstStatus),
        status(met.lastStatus),
        met.wafBlocks,
        run.login,
        drifted,
        run.cap,
        met.pages,
        scriptErrors,
        consoleErrors,
        blocked,
        Stream.concat(
                met.warnings.stream(),
                run.gate.log().sentSecrets().stream().map(RunSignals::warningOf))
            .toList(),
        met.captureWithheld,
        met.treeWithheld || cleaner.failures() > 0);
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
