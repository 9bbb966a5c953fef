package io.diwall.core.guard;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.Rejected;
import io.diwall.core.browser.Unanswered;
import io.diwall.core.support.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was seen of one document, and of the frames in it, from before a capture until after it. */
final class FrameScans {
  /** A frame that hangs costs this much, and is then painted over. */
  private static final long FRAME_MILLIS = 1_500;

  private static final int MAX_ROOT_DEPTH = 20;

  final PageDocument document;
  final Request request;
  final List<Scan> scans = new ArrayList<>();

  /** By the id of their element. A frame that is missing here could not be read. */
  final Map<Integer, FrameScans> frames = new HashMap<>();

  /** The {@code object} and {@code embed} elements that show no document. */
  final Set<Integer> empty = new HashSet<>();

  /** The secrets that the first scan shows, once it has been cleaned. */
  List<HiddenValue> values = List.of();

  private boolean unsteady;

  private FrameScans(PageDocument document, Request request) {
    this.request = request;
    this.document = document;
  }

  /** What to scan, in every frame. */
  record Request(
      BrowsingContext browsing,
      ScanScope scope,
      boolean whole,
      List<String> selectors,
      List<String> playwrightSelectors,
      List<Element> pinned) {
    Map<String, Object> optionsFor(PageDocument document) {
      return Map.of(
          "whole",
          whole,
          "words",
          scope.words(),
          "hitTest",
          scope.hitTest(),
          "follow",
          scope.pixels(),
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
    var seen = new FrameScans(document, request);
    request.playwrightSelectors().forEach(document::matchWithPlaywright);
    Map<String, Object> options = request.optionsFor(document);
    Scan scan = document.read(Access.GUARD, Scan.class, "beginScan", options);
    for (int depth = 0; scan.uncheckedHosts && document.revealClosedRoots(); depth++) {
      if (depth == MAX_ROOT_DEPTH) {
        throw unsteadyFault();
      }
      List<List<String>> storage = scan.storage;
      List<Scan> noted = scan.noted;
      scan = document.read(Access.GUARD, Scan.class, "beginScan", options);
      scan.storage = scan.storage.isEmpty() ? storage : scan.storage;
      scan.noted = Stream.concat(noted.stream(), scan.noted.stream()).toList();
    }
    seen.scans.add(scan);
    for (RawNode node : scan.nodes) {
      if (node.placement != null && node.box.area() > 0) {
        seen.inFrame(
            node.id,
            () ->
                document
                    .child(node.id)
                    .ifPresentOrElse(
                        child -> seen.frames.put(node.id, begin(child, request)),
                        () -> seen.empty.add(node.id)));
      }
    }
    return seen;
  }

  /**
   * Collects what changed since {@link #begin}. Inner frames go first, so that their parents
   * outlast them.
   */
  void end() {
    Map.copyOf(frames).forEach((id, frame) -> inFrame(id, frame::end));
    Scan.Later later = document.read(Access.GUARD, Scan.Later.class, "endScan");
    scans.addAll(later.scans);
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
            .filter(node -> node.placement != null && node.box.area() > 0)
            .map(node -> node.id)
            .collect(Collectors.toSet());
    unsteady |=
        later.scans.stream()
            .flatMap(scan -> scan.nodes.stream())
            .anyMatch(
                node -> node.placement != null && node.box.area() > 0 && !before.contains(node.id));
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

  /** Whether a frame came or went, so that another try may see more. */
  boolean isUnsteady() {
    return all().anyMatch(frame -> frame.unsteady);
  }

  Stream<FrameScans> all() {
    return Stream.concat(Stream.of(this), frames.values().stream().flatMap(FrameScans::all));
  }

  boolean isUnreadable(RawNode node) {
    return node.placement != null
        && node.box.area() > 0
        && !node.invisible
        && !frames.containsKey(node.id)
        && !empty.contains(node.id);
  }
}
