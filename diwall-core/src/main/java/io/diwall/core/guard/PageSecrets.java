package io.diwall.core.guard;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Fault;
import java.util.HashSet;
import java.util.stream.Stream;

/** Learns what a page holds, before text that comes from elsewhere than a scan is cleaned. */
public record PageSecrets(PageScanner scanner, KnownSecrets secrets) {
  public void learn() {
    learn(ScanScope.VIEWPORT);
  }

  private void learn(ScanScope scope) {
    FrameScans top = scanner.begin(scope);
    scanner.learnFrom(top);
    scanner.learnFromOutside();
    if (scanner.ownerHides()) {
      // Cleaning finds what the hidden elements hold.
      scanner.clean(top);
    }
  }

  /**
   * Like {@link #learn}, for a page that may be gone, held or navigating. Returns whether it was
   * read.
   */
  public boolean learnWhatCanBe() {
    return ifReadable(this::learn);
  }

  /** A form's fields go on record, and the page that tells which are secret goes with the form. */
  public void learnBeforeInput() {
    if (!scanner.learnedSinceInput) {
      learnWhatCanBe();
    }
  }

  public void noteInput() {
    scanner.learnedSinceInput = false;
  }

  /** An error that the page has logged may quote what the owner hides, and outlasts the page. */
  public boolean learnWhatIsHidden() {
    return scanner.ownerHides() && learnWhatCanBe();
  }

  /** Reads as much of the page as is needed to clean a value that came from anywhere in it. */
  public void learnWhatExplains(PageReply value) {
    boolean far =
        scanner.ownerHides()
            || SecretLearner.generatedWords(value.open(Access.GUARD).toString())
                .findAny()
                .isPresent();
    ifReadable(() -> learn(far ? ScanScope.PAGE : ScanScope.VIEWPORT));
  }

  /**
   * Notes what the page shows now.
   *
   * @return hunts every generated string that has appeared since
   */
  public Runnable watchForTokens() {
    var before = new HashSet<String>();
    ifReadable(() -> generatedWords().forEach(before::add));
    return () ->
        ifReadable(
            () -> generatedWords().filter(word -> !before.contains(word)).forEach(secrets::learn));
  }

  private Stream<String> generatedWords() {
    FrameScans top = scanner.begin(ScanScope.PAGE);
    scanner.learnFrom(top);
    return top.all()
        .map(FrameScans::first)
        .flatMap(scan -> scan.nodes.stream())
        .flatMap(node -> SecretLearner.generatedWords(node.text));
  }

  private boolean ifReadable(Runnable reading) {
    try {
      reading.run();
      return true;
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
      return false;
    }
  }
}
