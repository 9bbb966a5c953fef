package io.diwall.core.guard.page;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.UserScript;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.text.ScriptAssertions;
import io.diwall.core.guard.text.ScriptValue;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.result.StepValue;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Cleans what a page has written outside a scan: its title, dialogs, errors and script results.
 *
 * <p>Such text may repeat a secret that only the page itself explains, such as the content of a
 * password field. So the page is scanned before anything is cleaned, unless nothing has happened
 * since the last scan. An address needs no scan: it is cleaned by its form, even once its page is
 * gone.
 */
public final class PageText {
  /** A native dialog that waits for an answer. */
  public record WaitingDialog(String type, CleanText message) {}

  private final BrowsingContext browser;
  private final PageScanner scanner;
  private final TextGuard guard;
  private final KnownSecrets secrets;

  public PageText(BrowsingContext browser, PageScanner scanner, Guards guards) {
    this.browser = browser;
    this.scanner = scanner;
    this.guard = guards.text();
    this.secrets = guards.secrets();
  }

  /** Words of a step or a host, and what has been made of cleaned text. */
  public CleanText own(String words) {
    return guard.own(words);
  }

  public CleanText text(RawText raw) {
    catchUp();
    return guard.text(raw);
  }

  /** A script or console error. */
  public CleanText message(RawText raw) {
    catchUp();
    return guard.message(raw);
  }

  /** Whether text can go into a file as it is, and be found again. */
  public Optional<String> ifHarmless(RawText raw) {
    catchUp();
    return guard.ifHarmless(raw);
  }

  public CleanText fileName(RawText raw) {
    catchUp();
    return guard.fileName(raw);
  }

  public CleanText attribute(String name, PageReply value, BooleanSupplier ofHiddenElement) {
    learnWhatExplains(value);
    return guard.attribute(name, value.text(), ofHiddenElement.getAsBoolean());
  }

  /** Runs a step's script, and judges its raw value against the step's assertion. */
  public ScriptValue evaluate(ActionSpec action, Map<String, String> parameters, Runnable begins) {
    // A script can return what a field or cookie holds, and take it out of the page.
    learn(ScanScope.VIEWPORT);
    begins.run();
    UserScript.Result result =
        UserScript.run(browser.tab(), action.get(Arg.SCRIPT), parameters, this::message);
    learnWhatExplains(result.value());
    return new ScriptValue(
        new StepValue(
            guard.value(result.value()),
            result.asText() ? StepValue.Form.STRINGIFIED : StepValue.Form.PLAIN),
        ScriptAssertions.unmet(action, result.value(), browser.deadline()));
  }

  /** Whether a field holds what was just typed there, which tells nothing new about it. */
  public boolean holds(RawText held, String typed) {
    return guard.holds(held, typed);
  }

  /** The current address with its harmless parameters; empty without a tab. */
  public CleanText link() {
    return browser.tabs().currentIfAny().map(Tab::url).map(guard::link).orElse(CleanText.of(""));
  }

  /** The last known address as results give it. The browser, which may be gone, is not asked. */
  public CleanText url() {
    return browser
        .tabs()
        .currentIfAny()
        .map(tab -> url(tab.loading().url()))
        .orElse(CleanText.of(""));
  }

  public CleanText url(RawText raw) {
    return guard.url(raw);
  }

  public Optional<String> origin(RawText url) {
    return guard.origin(url);
  }

  /** A page can change its title by itself, along with the secret that it quotes. */
  public String title() {
    outdate();
    catchUp();
    RawText title = browser.tab().frames().main().call(Command.FACTS).get("title").text();
    return Texts.cut(Texts.squeeze(text(title).toString()), 500);
  }

  public Optional<WaitingDialog> dialog() {
    return browser
        .tabs()
        .currentIfAny()
        .flatMap(Tab::waitingDialog)
        .map(open -> new WaitingDialog(open.type(), text(open.message())));
  }

  /**
   * Words what has happened already. That must go on record even if the page no longer answers, so
   * it is then cleaned with what was known before.
   */
  public <T> T reporting(boolean anyNews, Supplier<T> wording) {
    if (anyNews && Fault.caught(this::catchUp).isPresent()) {
      scanner.isCurrent = true;
    }
    return wording.get();
  }

  /** Says that the page may have changed since it was last scanned. */
  public void outdate() {
    scanner.isCurrent = false;
  }

  /** For a page that may be the reason why its caller wants to go: it is asked nothing more. */
  public void leavePageAlone() {
    Fault.caught(scanner::learnFromOutside);
    scanner.isCurrent = true;
  }

  /**
   * A step may take the page away, and with it what tells which of a form's fields are secret, or
   * what the owner hides and an error quotes.
   */
  public void beforeStep(Kind kind) {
    if ((kind.writes() || scanner.ownerHides()) && browser.usableTab().isPresent()) {
      catchUp();
    }
  }

  /**
   * Notes what the page shows now.
   *
   * @return hides every generated string that has appeared since
   */
  public Runnable watchForTokens() {
    var before = new HashSet<String>();
    ifReadable(() -> generatedWords().forEach(before::add));
    return () ->
        ifReadable(
            () -> generatedWords().filter(word -> !before.contains(word)).forEach(secrets::learn));
  }

  private void catchUp() {
    if (!scanner.isCurrent) {
      learn(ScanScope.VIEWPORT);
    }
  }

  /** A value can come from anywhere in the page. */
  private void learnWhatExplains(PageReply value) {
    boolean far =
        scanner.ownerHides()
            || SecretLearner.generatedWords(value.open().toString()).findAny().isPresent();
    learn(far ? ScanScope.PAGE : ScanScope.VIEWPORT);
  }

  private void learn(ScanScope scope) {
    ifReadable(
        () -> {
          FrameScans top = scanner.begin(scope);
          scanner.learnFrom(top);
          scanner.learnFromOutside();
          if (scanner.ownerHides()) {
            // Cleaning finds what the hidden elements hold.
            scanner.clean(top);
          }
        });
  }

  private Stream<String> generatedWords() {
    FrameScans top = scanner.begin(ScanScope.PAGE);
    scanner.learnFrom(top);
    return top.all()
        .map(FrameScans::first)
        .flatMap(scan -> scan.nodes.stream())
        .flatMap(node -> SecretLearner.generatedWords(node.text));
  }

  /** The page may be gone, held by a dialog or navigating. Its cookies can be read even then. */
  private void ifReadable(Runnable reading) {
    try {
      reading.run();
    } catch (Fault fault) {
      if (!(fault instanceof Rejected
          || fault.is(
              ErrorCodes.DIALOG_OPEN,
              ErrorCodes.TAB_LOST,
              ErrorCodes.CAPTURE_WITHHELD,
              ErrorCodes.TREE_WITHHELD))) {
        throw fault;
      }
      scanner.learnFromOutside();
    }
  }
}
