package io.diwall.core.guard;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.Browsing;
import io.diwall.core.browser.Rejected;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Settings;
import io.diwall.core.image.Box;
import io.diwall.core.image.Raster;
import io.diwall.core.observe.PageView;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.secrets.FieldJudge;
import io.diwall.core.secrets.KnownSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The one way out for what a page shows: scan, capture, scan again, then clean both text and
 * pixels.
 */
public final class Eyes {
  public static final int MAX_CAPTURE = 16_384;

  private static final int MAX_ATTEMPTS = 6;
  private static final int ATTEMPTS_FOR_FRAMES = 3;

  private final Browsing browsing;
  private final Settings settings;
  private final KnownSecrets secrets;
  private final Cleaner cleaner;
  private final Consumer<String> warn;
  private final HiddenTargets hidden = new HiddenTargets();
  private final StrictMasker strictMasker;
  private final Learner learner;
  private final Map<String, Boolean> isCss = new HashMap<>();
  private Set<Browsing.StoredCookie> lastCookies = Set.of();

  public Eyes(
      Browsing browsing,
      Settings settings,
      KnownSecrets secrets,
      Cleaner cleaner,
      Consumer<String> warn) {
    this.browsing = browsing;
    this.settings = settings;
    this.secrets = secrets;
    this.cleaner = cleaner;
    this.warn = warn;
    this.strictMasker =
        new StrictMasker(secrets, new FieldJudge(secrets.words(), settings.exemptFields));
    this.learner = new Learner(secrets, strictMasker);
    settings.hiddenTargets.forEach(hidden::add);
  }

  /** Has Jackson work out how to read a scan, which takes long the first time. */
  public static void prepare() {
    Json.MAPPER.readerFor(Scan.Later.class);
    Json.MAPPER.readerFor(Scan.class);
    Json.MAPPER.valueToTree(new Object[] {Map.of("", List.of(0)), "", true});
  }

  public HiddenTargets hidden() {
    return hidden;
  }

  /** Whether a field, as {@code inspectField} describes it, takes a secret. */
  public boolean isSensitive(JsonNode facts) {
    return strictMasker.isSensitive(name -> facts.path(name).asText());
  }

  /** Looks at the current tab. A page that navigates under the look is looked at again. */
  public Sight look(Look look) {
    for (int attempt = 1; ; attempt++) {
      Tab tab = browsing.tab();
      try {
        Optional<Sight> sight = attempt(tab, look, attempt >= ATTEMPTS_FOR_FRAMES);
        if (sight.isPresent()) {
          return sight.get();
        }
      } catch (Fault fault) {
        if (!(fault instanceof Rejected || fault.is(ErrorCodes.CAPTURE_WITHHELD))
            || attempt == MAX_ATTEMPTS) {
          throw fault instanceof Rejected ? FrameScans.unsteadyFault() : fault;
        }
        browsing.sleep(browsing.deadline().atMost(10L * attempt * attempt));
        browsing.await(
            browsing.deadline().atMost(1_000), () -> tab.loading().isParsed() || tab.isStopped());
      }
    }
  }

  /** Whether the current tab still looks as it did. */
  public boolean isUnchanged(Sight sight) {
    try {
      return sight.secretsVersion == secrets.version()
          && sight.documents.get(0).equals(browsing.tab().frames().main())
          && sight.documents.stream()
              .allMatch(document -> document.call("isUnchanged").asBoolean());
    } catch (Rejected gone) {
      return false;
    }
  }

  /** Learns what the page and its cookies hold, before text from elsewhere is cleaned. */
  public void learnSecrets() {
    learnSecrets(Look.VIEWPORT);
  }

  private void learnSecrets(Look look) {
    FrameScans.Request request = request(browsing.tab(), look);
    FrameScans top = FrameScans.begin(browsing.tab().frames().main(), request);
    top.all().forEach(frame -> frame.scans.forEach(learner::learnFrom));
    learnCookies();
    if (!hidden.isEmpty()) {
      // Cleaning finds what the hidden elements hold.
      clean(top, request);
    }
  }

  /**
   * Like {@link #learnSecrets}, for a page that may be gone, held or navigating. Returns whether it
   * was read.
   */
  public boolean learnWhatCanBe() {
    return ifReadable(this::learnSecrets);
  }

  /** Reads as much of the page as is needed to clean a text that came from anywhere in it. */
  public void learnWhatExplains(String raw) {
    ifReadable(
        () ->
            learnSecrets(
                Learner.generatedWords(raw).findAny().isPresent() ? Look.PAGE : Look.VIEWPORT));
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
    Tab tab = browsing.tab();
    List<Scan> scans =
        FrameScans.begin(tab.frames().main(), request(tab, Look.PAGE))
            .all()
            .map(FrameScans::first)
            .toList();
    scans.forEach(learner::learnFrom);
    return scans.stream()
        .flatMap(scan -> scan.nodes.stream())
        .flatMap(node -> Learner.generatedWords(node.text));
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
      learnCookies();
      return false;
    }
  }

  private Optional<Sight> attempt(Tab tab, Look look, boolean lastChance) {
    FrameScans.Request request = request(tab, look);
    FrameScans top = FrameScans.begin(tab.frames().main(), request);
    Scan scan = top.first();
    boolean beyondViewport =
        look.wholePage() && (scan.size[0] > scan.viewport[0] || scan.size[1] > scan.viewport[1]);
    int limit = (int) (MAX_CAPTURE / Math.max(1, settings.deviceScale));
    int width =
        (int)
            Math.min(
                beyondViewport ? scan.size[0] : scan.viewport[0],
                Math.max(limit / 4.0, scan.viewport[0]));
    byte[] pixels = null;
    try {
      if (look.pixels()) {
        pixels =
            beyondViewport
                ? tab.rawPixels(width, (int) Math.min(scan.size[1], limit))
                : tab.rawPixels();
        top.end(request);
      }
    } finally {
      // Storage is reported once, so even a look that fails must learn from it.
      top.all().forEach(frame -> frame.scans.forEach(learner::learnFrom));
    }
    if (top.isUnsteady() && !lastChance) {
      return Optional.empty();
    }
    learnCookies();
    PageView view = clean(top, request);
    Picture picture =
        pixels == null
            ? null
            : new Picture(
                pixels,
                masks(top, beyondViewport),
                (double) Raster.widthOf(pixels) / width,
                beyondViewport && (scan.size[1] > limit || scan.size[0] > width));
    if (top.all()
        .anyMatch(
            frame ->
                frame.first().nodes.stream()
                    .anyMatch(node -> frame.isUnreadable(node) && !node.off))) {
      warn.accept("A frame could not be read, so it was painted over and its text withheld.");
    }
    return Optional.of(
        new Sight(
            view, picture, top.all().map(frame -> frame.document).toList(), secrets.version()));
  }

  private FrameScans.Request request(Tab tab, Look look) {
    List<String> selectors =
        Stream.concat(hidden.selectors().stream(), look.selectors().stream()).distinct().toList();
    List<String> foreign =
        selectors.stream()
            .filter(
                selector ->
                    !isCss.computeIfAbsent(
                        selector,
                        unused -> tab.frames().main().call("isCss", selector).asBoolean()))
            .toList();
    return new FrameScans.Request(
        browsing,
        look,
        look.wholePage() || hidden.needWholePage(),
        selectors,
        foreign,
        Stream.concat(hidden.elements().stream(), look.pinned().stream()).toList());
  }

  /** Also works while a dialog holds the page. */
  public void learnCookies() {
    Set<Browsing.StoredCookie> cookies = new HashSet<>(browsing.rawCookies());
    cookies.stream()
        .filter(cookie -> !lastCookies.contains(cookie))
        .forEach(cookie -> secrets.learnStored(cookie.name(), cookie.value(), cookie.httpOnly()));
    lastCookies = cookies;
  }

  private PageView clean(FrameScans top, FrameScans.Request request) {
    var rules =
        new ScanCleaner.Rules(
            Stream.concat(Stream.of(strictMasker), settings.maskers.stream()).toList(),
            cleaner,
            secrets,
            hidden,
            settings.hiddenRegions,
            request.selectors());
    int known = secrets.version();
    PageView view = new ViewBuilder(rules, top).build();
    // What a hidden element turned out to hold may also stand in text that was cleaned before it.
    return secrets.version() == known ? view : new ViewBuilder(rules, top).build();
  }

  private List<Box> masks(FrameScans top, boolean fromPageCorner) {
    var masks = new ArrayList<>(MaskGeometry.of(top, fromPageCorner));
    for (Scan scan : top.scans) {
      settings.hiddenRegions.forEach(
          region ->
              masks.add(
                  fromPageCorner
                      ? Box.of(region)
                      : Box.of(region).moved(-scan.scroll[0], -scan.scroll[1])));
    }
    return masks;
  }
}
