package io.diwall.core.guard.page;

import io.diwall.ErrorCodes;
import io.diwall.Region;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.text.SelectorWords;
import io.diwall.core.image.Box;
import io.diwall.core.observe.PageView;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The one way out for what a page shows: scan, capture, scan again, then clean both text and
 * pixels.
 */
public record PageGuard(
    BrowsingContext browser,
    PageScanner scanner,
    KnownSecrets secrets,
    List<Region> hiddenRegions,
    double deviceScale,
    Consumer<String> warn) {
  public static final int MAX_CAPTURE = 16_384;
  private static final int MAX_ATTEMPTS = 6;
  private static final int ATTEMPTS_FOR_FRAMES = 3;

  /** All that a view is made from, of what a capture can change. */
  private record Basis(List<Scan> scans, int secretsVersion, Map<Element, QrCodes.Code> codes) {}

  /** A view that was cleaned during its capture. It stands if its basis is the same afterwards. */
  private record Draft(PageView view, Basis basis) {}

  /** Looks at the current tab. A page that navigates under the look is looked at again. */
  public PageSnapshot look(ScanScope scope) {
    for (int attempt = 1; ; attempt++) {
      Tab tab = browser.tab();
      try {
        Optional<PageSnapshot> snapshot = attempt(tab, scope, attempt >= ATTEMPTS_FOR_FRAMES);
        if (snapshot.isPresent()) {
          return snapshot.get();
        }
      } catch (Fault fault) {
        if (!(fault instanceof Rejected || fault.is(ErrorCodes.CAPTURE_WITHHELD))
            || attempt >= MAX_ATTEMPTS) {
          throw fault instanceof Rejected ? FrameScans.unsteadyFault() : fault;
        }
        browser.sleep(browser.deadline().atMost(10L * attempt * attempt));
        browser.await(
            browser.deadline().atMost(1_000), () -> tab.loading().isParsed() || tab.isStopped());
      }
    }
  }

  /**
   * Whether a selector tests for words that the page has in hidden text only. It must then match
   * nothing, or it could spell that text out.
   */
  public boolean probesHiddenText(String selector) {
    List<String> words = SelectorWords.of(selector);
    return !words.isEmpty()
        && compareWithRaw(
            ScanScope.PAGE,
            (before, after) ->
                words.stream()
                    .anyMatch(
                        word ->
                            Texts.containsIgnoringCase(before, word)
                                && !Texts.containsIgnoringCase(after, word)));
  }

  /**
   * Whether the page shows these words somewhere that is hidden. Only whole words count, so that
   * the answer cannot spell one out. It is for the owner's expectations, never a model's.
   */
  public boolean hidesWords(String words) {
    String wanted = Texts.squeeze(words);
    Pattern whole =
        Pattern.compile(
            "(?iu)(?<![^\\s:=(\"'])" + Pattern.quote(wanted) + "(?=[.,;:)\"']?(\\s|$))");
    return !wanted.isEmpty()
        && compareWithRaw(
            ScanScope.PAGE.mentioning(wanted),
            (before, after) ->
                whole.matcher(before).results().count() > whole.matcher(after).results().count());
  }

  private boolean compareWithRaw(ScanScope scope, BiPredicate<String, String> test) {
    FrameScans top = scanner.begin(scope);
    scanner.learnFrom(top);
    var shown = new StringBuilder();
    var raw = new StringBuilder();
    scanner
        .clean(top)
        .readable()
        .root()
        .forEach(
            node ->
                shown
                    .append(node.space || node.newBlock || !node.isText() ? " " : "")
                    .append(node.text));
    top.all()
        .flatMap(frame -> frame.first().nodes.stream())
        .forEach(
            node ->
                raw.append(node.space || node.newBlock || !node.isText() ? " " : "")
                    .append(node.text));
    String before = Texts.squeeze(raw.toString());
    String after = Texts.squeeze(shown.toString().replace(Placeholders.SECRET, "\uFFFC"));
    return test.test(before, after);
  }

  /** Whether a look is of the current document, and was cleaned with all that is known now. */
  public boolean knowsNoMoreThan(PageSnapshot snapshot) {
    return snapshot.secretsVersion == secrets.version()
        && snapshot.scans.document.equals(browser.tab().frames().main());
  }

  /** Whether the current tab still looks as it did. Only a look with a capture is followed. */
  public boolean isUnchanged(PageSnapshot snapshot) {
    try {
      boolean unchanged =
          snapshot.scans.request.scope().pixels()
              && knowsNoMoreThan(snapshot)
              && snapshot.scans.isUnchanged();
      scanner.isCurrent |= unchanged;
      return unchanged;
    } catch (Rejected gone) {
      return false;
    }
  }

  private Optional<PageSnapshot> attempt(Tab tab, ScanScope scope, boolean lastChance) {
    FrameScans top = scanner.begin(scope);
    Scan scan = top.first();
    boolean beyondViewport =
        scope.wholePage() && (scan.size[0] > scan.viewport[0] || scan.size[1] > scan.viewport[1]);
    int limit = (int) (MAX_CAPTURE / Math.max(1, deviceScale));
    int width =
        (int)
            Math.min(
                beyondViewport ? scan.size[0] : scan.viewport[0],
                Math.max(limit / 4.0, scan.viewport[0]));
    Supplier<byte[]> png =
        !scope.pixels()
            ? null
            : beyondViewport
                ? tab.rawPixels(width, (int) Math.min(scan.size[1], limit))
                : tab.rawPixels();
    // The browser takes several frames for a capture, and the text is cleaned meanwhile.
    scanner.learnFrom(top);
    scanner.learnFromOutside();
    RawCapture pixels = null;
    Draft draft = null;
    boolean stoodStill = false;
    if (png != null) {
      // A whole page takes longer to clean than to capture, and is being followed until then.
      draft = scope.wholePage() ? null : new Draft(scanner.clean(top), basisOf(top));
      pixels = new RawCapture(png.get());
      if (scope.hitTest()) {
        // Marks will be painted on it.
        pixels.decode();
      }
      endScans(top);
      stoodStill = top.framesStoodStill();
    }
    if ((top.isUnsteady() && !lastChance) || (top.hasIdleFrames() && !stoodStill)) {
      return Optional.empty();
    }
    List<Box> codes = List.of();
    if (pixels != null) {
      codes = scanner.codes.read(top, pixels, (double) pixels.width() / width, beyondViewport);
    } else if (scope.hitTest() && !scope.wholePage() && scanner.codes.hasUnjudgedPictures(top)) {
      // A code needs its mark, with or without a capture.
      var unseen = new RawCapture(tab.rawPixels().get());
      scanner.codes.read(top, unseen, (double) unseen.width() / width, false);
    }
    PageView view =
        draft != null && draft.basis().equals(basisOf(top)) ? draft.view() : scanner.clean(top);
    MaskedCapture picture =
        pixels == null
            ? null
            : new MaskedCapture(
                pixels,
                scanner.encoder,
                masks(top, beyondViewport, codes),
                (double) pixels.width() / width,
                beyondViewport && (scan.size[1] > limit || scan.size[0] > width));
    if (top.all()
        .anyMatch(
            frame ->
                frame.first().nodes.stream()
                    .anyMatch(node -> frame.isUnreadable(node) && !node.off))) {
      warn.accept("A frame could not be read, so it was painted over and its text withheld.");
    }
    if (top.hasTooManyFrames()) {
      warn.accept(
          "The page has over " + FrameScans.MAX_FRAMES + " frames. The rest were not read.");
    }
    if (top.isCutShort()) {
      warn.accept("A page or frame held more than can be judged, so all of it was withheld.");
    }
    scanner.framesWereIdle |= stoodStill && !top.hasLaterScans() && !top.hasLostAFrame();
    return Optional.of(new PageSnapshot(view, picture, top, secrets.version()));
  }

  private void endScans(FrameScans top) {
    try {
      top.startEnd(!top.request.layouts().stillHolds()).run();
    } finally {
      // Storage is reported once, so even a look that fails must learn from it.
      scanner.learnFromLaterScans(top);
    }
    if (top.hasLaterScans()) {
      // What has appeared may be the value of a new cookie.
      scanner.learnFromOutside();
    }
  }

  private Basis basisOf(FrameScans top) {
    return new Basis(
        top.all().flatMap(frame -> frame.scans.stream()).toList(),
        secrets.version(),
        scanner.codes.known());
  }

  private List<Box> masks(FrameScans top, boolean fromPageCorner, List<Box> codes) {
    var masks = new ArrayList<>(MaskGeometry.of(top, fromPageCorner));
    masks.addAll(codes);
    for (Scan scan : top.scans) {
      hiddenRegions.forEach(
          region ->
              masks.add(
                  fromPageCorner
                      ? Box.of(region)
                      : Box.of(region).moved(-scan.scroll[0], -scan.scroll[1])));
    }
    return masks;
  }
}
