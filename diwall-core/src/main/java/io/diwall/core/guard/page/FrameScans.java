package io.diwall.core.guard.page;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.observe.PageView;
import io.diwall.core.support.Fault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was seen of one document, and of the frames in it, from before a capture until after it. */
final class FrameScans {
  /** A frame that hangs costs this much, and is then painted over. */
  private static final long FRAME_MILLIS = 1_500;

  private static final int MAX_ROOT_DEPTH = 20;

  /** Further frames are painted over. */
  static final int MAX_FRAMES = 200;

  final PageDocument document;
  final Request request;
  final List<Scan> scans = new ArrayList<>();

  /** By the id of their element. A frame that is missing here could not be read. */
  final Map<Integer, FrameScans> frames = new LinkedHashMap<>();

  /** The {@code object} and {@code embed} elements that show no document. */
  final Set<Integer> empty = new HashSet<>();

  /** The secrets that the first scan shows, once it has been cleaned. */
  List<HiddenValue> values = List.of();

  private final double share;
  private final AtomicInteger framesLeft;
  private boolean unsteady;
  private boolean stirred;
  private boolean lostAFrame;
  private boolean framesLeftOut;

  private FrameScans(
      PageDocument document, Request request, double share, AtomicInteger framesLeft) {
    this.request = request;
    this.document = document;
    this.share = share;
    this.framesLeft = framesLeft;
  }

  /** What to scan, in every frame. */
  record Request(
      BrowsingContext browsing,
      ScanScope scope,
      boolean whole,
      List<String> selectors,
      List<String> playwrightSelectors,
      List<Element> pinned,
      LayoutCount layouts,
      IdleFrames idle) {
    Map<String, Object> optionsFor(PageDocument document, double share) {
      return Map.of(
          "share",
          share,
          "whole",
          whole,
          "words",
          scope.words(),
          "hitTest",
          scope.hitTest(),
          "follow",
          scope.pixels(),
          "idle",
          idle.areExpected(),
          "idleScansArrived",
          idle.lastStoodStill,
          "selectors",
          selectors,
          "pinned",
          pinned.stream()
              .filter(element -> element.document().equals(document))
              .map(Element::id)
              .toList());
    }
  }

  static FrameScans begin(PageDocument document, Request request) {
    var seen = new FrameScans(document, request, 1, new AtomicInteger(MAX_FRAMES));
    seen.startScan().run();
    return seen;
  }

  /** Returns what is left to do once the other frames have been asked too. */
  private Runnable startScan() {
    request.playwrightSelectors().forEach(document::matchWithPlaywright);
    Supplier<Scan> answer = askForScan();
    return () -> {
      scans.add(withClosedRoots(answer.get()));
      enterFrames();
      if (document.owner().isEmpty()) {
        request.idle().beforeScansOf(frames.size());
      }
      inAllFrames(FrameScans::startScan);
    };
  }

  private Supplier<Scan> askForScan() {
    return document.read(Scan.class, Command.BEGIN_SCAN, request.optionsFor(document, share));
  }

  private Scan withClosedRoots(Scan scan) {
    for (int depth = 0; scan.uncheckedHosts && document.revealClosedRoots(); depth++) {
      if (depth == MAX_ROOT_DEPTH) {
        throw unsteadyFault();
      }
      List<List<String>> storage = scan.storage;
      List<Scan> noted = scan.noted;
      scan = askForScan().get();
      scan.storage = scan.storage.isEmpty() ? storage : scan.storage;
      scan.noted = Stream.concat(noted.stream(), scan.noted.stream()).toList();
    }
    return scan;
  }

  /** Those in view come first. They divide this document's limits, half of them by their size. */
  private void enterFrames() {
    List<RawNode> owners =
        first().nodes.stream()
            .filter(RawNode::isFrame)
            .sorted(Comparator.comparing(node -> node.off || node.invisible))
            .limit(framesLeft.get())
            .toList();
    framesLeft.addAndGet(-owners.size());
    framesLeftOut = first().nodes.stream().filter(RawNode::isFrame).count() > owners.size();
    double area = owners.stream().mapToDouble(node -> node.box.area()).sum();
    for (RawNode owner : owners) {
      double part = share * (1.0 / owners.size() + owner.box.area() / area) / 2;
      inFrame(
          owner.id,
          () ->
              document
                  .child(owner.id)
                  .ifPresentOrElse(
                      child ->
                          frames.put(owner.id, new FrameScans(child, request, part, framesLeft)),
                      () -> empty.add(owner.id)));
    }
  }

  /**
   * Asks all frames before it waits for any. Each watches itself until it is asked again, so one
   * after another they would cost the square of their number.
   */
  private void inAllFrames(Function<FrameScans, Runnable> start) {
    var rest = new LinkedHashMap<Integer, Runnable>();
    new LinkedHashMap<>(frames)
        .forEach((id, frame) -> inFrame(id, () -> rest.put(id, start.apply(frame))));
    rest.forEach(this::inFrame);
  }

  /**
   * Asks what changed since {@link #begin}, and returns the wait for it. Inner frames go first, so
   * that their parents outlast them.
   *
   * @param restyled whether the browser may have worked out styles or a layout meanwhile
   */
  Runnable startEnd(boolean restyled) {
    inAllFrames(frame -> frame.startEnd(restyled));
    if (first().idle) {
      return () -> {};
    }
    Supplier<Scan.Later> answer = document.read(Scan.Later.class, Command.END_SCAN, restyled);
    return () -> end(answer.get());
  }

  private void end(Scan.Later later) {
    scans.addAll(later.scans);
    stirred = later.stirred;
    if (!later.complete
        || (later.scans.stream().anyMatch(scan -> scan.uncheckedHosts)
            && document.revealClosedRoots())) {
      throw unsteadyFault();
    }
    for (String selector : request.playwrightSelectors()) {
      if (document.matchWithPlaywright(selector)) {
        throw unsteadyFault();
      }
    }
    Set<Integer> before =
        first().nodes.stream()
            .filter(RawNode::isFrame)
            .map(node -> node.id)
            .collect(Collectors.toSet());
    unsteady |=
        later.scans.stream()
            .flatMap(scan -> scan.nodes.stream())
            .anyMatch(node -> node.isFrame() && !before.contains(node.id));
  }

  /**
   * For a page whose scans have ended: whether it has many frames, and no idle one can have
   * changed.
   */
  boolean framesStoodStill() {
    return !stirred && request.idle().isLayoutAsScanned();
  }

  boolean hasLostAFrame() {
    return all().anyMatch(frame -> frame.lostAFrame);
  }

  /** Whether all documents are still as the capture shows them. */
  boolean isUnchanged() {
    return all()
            .filter(frame -> !frame.first().idle)
            .map(frame -> frame.document.start(Command.IS_UNCHANGED))
            .toList()
            .stream()
            .allMatch(answer -> answer.get().isTrue())
        && (!hasIdleFrames() || request.idle().isLayoutAsScanned());
  }

  private void inFrame(int id, Runnable work) {
    BrowsingContext browsing = request.browsing();
    try {
      browsing.within(
          request.whole()
              ? browsing.deadline().atMost(4 * FRAME_MILLIS)
              : browsing.deadline().atMost(FRAME_MILLIS),
          () -> {
            work.run();
            return true;
          });
    } catch (Fault fault) {
      if (!(fault instanceof Rejected
          || fault instanceof Unanswered
          || fault.is(ErrorCodes.CAPTURE_WITHHELD))) {
        throw fault;
      }
      frames.remove(id);
      lostAFrame = true;
      unsteady |= !(fault instanceof Unanswered);
    }
  }

  static Fault unsteadyFault() {
    return new Fault(
        ErrorCodes.CAPTURE_WITHHELD,
        "a page that can be followed while it is captured",
        "one that changes too fast",
        "The capture is withheld. Wait for the page to settle.");
  }

  Scan first() {
    return scans.get(0);
  }

  /** Whether a document had more to draw than a scan takes. */
  boolean isCutShort() {
    return all().flatMap(frame -> frame.scans.stream()).anyMatch(scan -> scan.cutShort);
  }

  /** What the first scans left out. A viewport shows the frames that were not read as withheld. */
  PageView.Gaps gaps() {
    ScanScope scope = request.scope();
    PageView.Gaps ofFrames =
        !hasTooManyFrames() || (!scope.wholePage() && scope.words().isEmpty())
            ? PageView.Gaps.NONE
            : scope.wholePage() ? PageView.Gaps.ANYTHING : PageView.Gaps.OTHER_WORDS;
    return all()
        .map(frame -> PageView.Gaps.valueOf(frame.first().gaps))
        .reduce(ofFrames, BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  boolean hasIdleFrames() {
    return all().anyMatch(frame -> frame.first().idle);
  }

  boolean hasLaterScans() {
    return all().anyMatch(frame -> frame.scans.size() > 1);
  }

  boolean hasTooManyFrames() {
    return all().anyMatch(frame -> frame.framesLeftOut);
  }

  /** Whether a frame came or went, so that another try may see more. */
  boolean isUnsteady() {
    return all().anyMatch(frame -> frame.unsteady);
  }

  Stream<FrameScans> all() {
    return Stream.concat(Stream.of(this), frames.values().stream().flatMap(FrameScans::all));
  }

  boolean isUnreadable(RawNode node) {
    return node.isFrame()
        && !node.invisible
        && !frames.containsKey(node.id)
        && !empty.contains(node.id);
  }
}
