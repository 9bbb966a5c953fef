package io.diwall.core.guard.page;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.png.BandedPng;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.detection.FieldJudge;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Scans the current tab, learns its secrets, and cleans what was scanned. */
public final class PageScanner {
  private final BrowsingContext browser;
  private final Settings.Guards settings;
  private final KnownSecrets secrets;
  private final TextGuard cleaner;
  private final Credentials credentials;
  final QrCodes codes;
  final BandedPng encoder = new BandedPng();
  private final HiddenTargets hidden = new HiddenTargets();
  private final NotedMessages noted = new NotedMessages();
  private final StrictMasker strictMasker;
  private final SecretLearner learner;
  private final Map<String, Boolean> isCss = new HashMap<>();
  private Set<String> lastCookies = Set.of();

  /** Whether the page has been scanned since it last may have changed. */
  boolean isCurrent;

  /** Whether nothing moved during the last capture, on a page with many frames. */
  boolean framesWereIdle;

  public PageScanner(BrowsingContext browser, Settings.Guards settings, Guards guards) {
    this.browser = browser;
    this.settings = settings;
    this.secrets = guards.secrets();
    this.cleaner = guards.text();
    this.credentials = guards.credentials();
    this.codes = new QrCodes(secrets);
    this.strictMasker =
        new StrictMasker(secrets, new FieldJudge(secrets.words(), settings.exemptFields()));
    this.learner = new SecretLearner(secrets, strictMasker);
    settings.hiddenTargets().forEach(hidden::add);
  }

  public HiddenTargets hidden() {
    return hidden;
  }

  /** Whether a field, as {@code inspectField} describes it, takes a secret. */
  public boolean isSensitive(PageReply field) {
    JsonNode facts = field.open();
    return strictMasker.isSensitive(name -> facts.path(name).asText());
  }

  /** Whether a field out of view, which no masker has seen, holds a secret. */
  void judgeUnseen(RawNode field) {
    field.secretField = strictMasker.isSensitive(field::fact);
    field.secretParts = Span.merge(secrets.findAll(field.text));
  }

  /** Whether the owner hides anything beyond what the strict guards do. */
  boolean ownerHides() {
    return !hidden.isEmpty()
        || !settings.maskers().isEmpty()
        || !settings.hiddenRegions().isEmpty();
  }

  FrameScans begin(ScanScope scope) {
    Tab tab = browser.tab();
    return FrameScans.begin(tab.frames().main(), request(tab, scope));
  }

  void learnFrom(FrameScans top) {
    top.all().forEach(frame -> credentials.armFor(frame.first().origin));
    isCurrent = true;
    top.all().forEach(frame -> learner.learnFrom(frame.first()));
    top.first().noted.forEach(learner::learnFrom);
    noted.keep(top);
  }

  void learnFromLaterScans(FrameScans top) {
    top.all().flatMap(frame -> frame.scans.stream().skip(1)).forEach(learner::learnFrom);
  }

  /** Has Jackson work out how to read a scan, which takes long the first time. */
  public static void prepare() {
    Json.MAPPER.readerFor(Scan.Later.class);
    Json.MAPPER.readerFor(Scan.class);
    Json.line(new Object[] {Map.of("", List.of(0)), "", true});
  }

  private FrameScans.Request request(Tab tab, ScanScope scope) {
    List<String> selectors =
        Stream.concat(hidden.selectors().stream(), scope.selectors().stream()).distinct().toList();
    List<String> foreign =
        selectors.stream()
            .filter(
                selector ->
                    !isCss.computeIfAbsent(
                        selector,
                        unused -> tab.frames().main().call(Command.IS_CSS, selector).isTrue()))
            .toList();
    var idle = new IdleFrames(tab, scope, framesWereIdle);
    // Unless this capture ends well, the next one follows every frame.
    framesWereIdle &= !scope.pixels();
    return new FrameScans.Request(
        browser,
        scope,
        scope.wholePage() || hidden.needWholePage(),
        selectors,
        foreign,
        Stream.concat(hidden.elements().stream(), scope.pinned().stream()).toList(),
        LayoutCount.now(tab, scope),
        idle);
  }

  public void armForOpenPages() {
    browser
        .tabs()
        .all()
        .forEach(tab -> cleaner.origin(tab.loading().url()).ifPresent(credentials::armFor));
  }

  /** Learns what can be known of the open pages even while a dialog holds them. */
  public void learnFromOutside() {
    armForOpenPages();
    var now = new HashSet<String>();
    for (BrowsingContext.StoredCookie cookie : browser.cookies()) {
      String name = cookie.name().open();
      String value = cookie.value().open();
      String whole = name + "=" + value + ";" + cookie.httpOnly();
      if (now.add(whole) && !lastCookies.contains(whole)) {
        secrets.learnStored(name, value, cookie.httpOnly());
      }
    }
    lastCookies = now;
  }

  private ScanCleaner.Rules rules() {
    return new ScanCleaner.Rules(
        strictMasker, settings.maskers(), cleaner, secrets, hidden, settings.hiddenRegions());
  }

  /** The messages that have appeared since the last call, cleaned with all that is known now. */
  public List<PageNode> takeNotedMessages() {
    return noted.take(rules());
  }

  PageView clean(FrameScans top) {
    ScanCleaner.Rules rules = rules();
    codes.recall(top);
    int known = secrets.version();
    PageView view = new ViewBuilder(rules, top).build();
    // What a hidden element turned out to hold may also stand in text that was cleaned before it.
    return secrets.version() == known ? view : new ViewBuilder(rules, top).build();
  }
}
