package io.diwall.watch;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Region;
import io.diwall.Target;
import io.diwall.Watch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What is left of a snapshot once a watch's areas and patterns are applied. Nothing else reaches a
 * comparison, a model or a notification.
 */
final class Focus {
  private static final String IGNORED_TEXT = "…";

  /** Glyphs and shadows spill a little over their boxes. */
  private static final int SPILL = 2;

  /** About the width of a space. */
  private static final int WORD_GAP = 8;

  /** The lines to compare, with ignored text replaced. */
  final List<Snapshot.Line> lines = new ArrayList<>();

  /** The text in ignored areas: an ignored overlay may cover a line in only one snapshot. */
  final Set<String> coveredText = new HashSet<>();

  /** The part of the page that is compared. */
  final Region frame;

  /** Lines whose text cannot be compared: see {@link #uncut}. */
  final List<Region> unmatched;

  private final PixelRows page;
  private final boolean confined;
  private final List<Region> watched;
  private final List<Region> ignored = new ArrayList<>();

  /** {@code other} says where a target lies if it was added after this snapshot was taken. */
  Focus(Watch watch, Snapshot snapshot, Snapshot other) {
    PixelRows whole = PixelRows.decode(snapshot.png());
    confined = !watch.watchedTargets().isEmpty() || !watch.watchedRegions().isEmpty();
    watched =
        Stream.concat(
                watch.watchedRegions().stream(),
                locate(watch.watchedTargets(), snapshot, other).stream())
            .map(area -> Regions.common(area, whole.bounds()))
            .filter(area -> Regions.area(area) > 0)
            .toList();
    frame =
        confined
            ? watched.stream().reduce(Regions::around).orElse(new Region(0, 0, 1, 1))
            : whole.bounds();
    List<Region> ignoredTargets = locate(watch.ignoredTargets(), snapshot, other);
    ignoredTargets.forEach(area -> ignored.add(Regions.grown(area, SPILL, SPILL)));
    Snapshot.Notes notes = snapshot.notes();
    unmatched = Stream.concat(uncut(snapshot, other), uncut(other, snapshot)).toList();
    for (Snapshot.Line line : notes == null ? List.<Snapshot.Line>of() : notes.lines()) {
      sort(line, watch, ignoredTargets);
    }
    lines.removeIf(line -> unmatched.stream().anyMatch(area -> cuts(area, line.bounds())));
    page = whole.ignoring(ignored).ignoring(watch.ignoredRegions());
  }

  private void sort(Snapshot.Line line, Watch watch, List<Region> ignoredTargets) {
    Region box = line.bounds();
    if (confined && watched.stream().noneMatch(area -> cuts(area, box))) {
      return;
    }
    String text = line.text();
    for (Pattern pattern : watch.ignoredText()) {
      text = pattern.matcher(text).replaceAll(IGNORED_TEXT);
    }
    if (ignoredTargets.stream().anyMatch(area -> holds(area, box))
        || watch.ignoredRegions().stream().anyMatch(area -> cuts(area, box))) {
      coveredText.add(text);
      return;
    }
    boolean matched = !text.equals(line.text());
    // The words around an ignored one move when its width changes.
    if (matched || ignoredTargets.stream().anyMatch(area -> sharesLine(area, box))) {
      ignored.add(Regions.grown(box, SPILL, SPILL));
    }
    if (!matched || !text.replace(IGNORED_TEXT, "").isBlank()) {
      lines.add(new Snapshot.Line(text, box));
    }
  }

  /** Whether the watch is confined to areas of which the page has none. */
  boolean empty() {
    return confined && watched.isEmpty();
  }

  static DiwallException nothingToWatch() {
    return new DiwallException(
        ErrorCodes.TARGET_NOT_FOUND,
        "None of the watched areas is on the page. Check their targets and rectangles.");
  }

  /** Returns the frame's pixels; watched areas are padded to {@code width}. */
  PixelRows picture(int width) {
    if (!confined) {
      return page;
    }
    PixelRows cut = page.cut(new Region(frame.x(), frame.y(), width, frame.height()), watched);
    int padding = width - frame.width();
    return padding > SPILL
        ? cut
        : cut.ignoring(List.of(new Region(frame.width(), 0, padding, frame.height())));
  }

  /** The heights of what is ignored. When they change, the rest of the page may move. */
  List<Integer> ignoredHeights() {
    return ignored.stream().map(Region::height).toList();
  }

  private static List<Region> locate(List<Target> targets, Snapshot snapshot, Snapshot other) {
    return targets.stream()
        .flatMap(
            target ->
                snapshot
                    .regionsOf(target)
                    .or(() -> other.regionsOf(target))
                    .orElse(List.of())
                    .stream())
        .toList();
  }

  /**
   * A capture ends a line at the edge of each target. These are the lines that run over the edge of
   * a target that only {@code other} looked for, and that it therefore holds in pieces.
   */
  private static Stream<Region> uncut(Snapshot snapshot, Snapshot other) {
    Snapshot.Notes own = snapshot.notes();
    Snapshot.Notes others = other.notes();
    if (own == null || others == null) {
      return Stream.empty();
    }
    List<Region> unknown =
        others.areas().entrySet().stream()
            .filter(target -> !own.areas().containsKey(target.getKey()))
            .flatMap(target -> target.getValue().stream())
            .toList();
    return own.lines().stream()
        .map(Snapshot.Line::bounds)
        .filter(line -> unknown.stream().anyMatch(area -> runsOver(area, line)));
  }

  private static boolean runsOver(Region area, Region line) {
    return cuts(area, line)
        && !Regions.common(Regions.grown(area, SPILL, SPILL), line).equals(line);
  }

  private static boolean holds(Region area, Region line) {
    return 2 * Regions.area(Regions.common(area, line)) > Regions.area(line);
  }

  private static boolean cuts(Region area, Region line) {
    Region common = Regions.common(area, line);
    return Math.min(common.width(), common.height()) > SPILL || holds(area, line);
  }

  private static boolean sharesLine(Region area, Region line) {
    return 2 * Regions.common(Regions.grown(area, WORD_GAP, 0), line).height() > area.height();
  }
}
