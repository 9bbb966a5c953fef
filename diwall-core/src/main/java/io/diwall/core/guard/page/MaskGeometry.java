package io.diwall.core.guard.page;

import static java.util.Objects.requireNonNull;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.image.Box;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out which rectangles to paint, from what the maskers chose in every scan of a capture. */
final class MaskGeometry {
  /** Glyphs overhang their boxes a little. */
  private static final int PADDING = 2;

  private static final int MOTION_MARGIN = 10;

  /** Two places this close are one movement, and the way between them is covered too. */
  private static final int SAME_MOVEMENT = 150;

  private record Sighting(Scan scan, RawNode node) {}

  private final FrameScans frame;
  private final boolean fromPageCorner;
  private final List<Box> boxes = new ArrayList<>();
  private final List<Sighting> exactText = new ArrayList<>();

  private MaskGeometry(FrameScans frame, boolean fromPageCorner) {
    this.frame = frame;
    this.fromPageCorner = fromPageCorner;
  }

  /** Boxes measured from the frame's viewport, or from the corner of its page. */
  static List<Box> of(FrameScans frame, boolean fromPageCorner) {
    var geometry = new MaskGeometry(frame, fromPageCorner);
    var sightings = new LinkedHashMap<String, List<Sighting>>();
    for (Scan scan : frame.scans) {
      if (scan.cutShort) {
        return List.of(Box.around(0, 0, scan.size[0], scan.size[1]));
      }
      for (RawNode node : scan.nodes) {
        if (node.needsMask() || node.placement != null) {
          sightings
              .computeIfAbsent(
                  node.id + node.pseudo + node.bubble + node.isText(), key -> new ArrayList<>())
              .add(new Sighting(scan, node));
        }
      }
    }
    sightings.values().forEach(geometry::cover);
    geometry.coverExactText();
    return geometry.boxes;
  }

  private void cover(List<Sighting> seen) {
    Sighting first = seen.get(0);
    RawNode node = first.node();
    boolean still =
        seen.stream()
            .allMatch(
                other ->
                    placed(other, other.node().box).equals(placed(first, node.box))
                        && other.node().text.equals(node.text)
                        && Objects.equals(other.node().placement, node.placement));
    int before = boxes.size();
    boolean frameOnly =
        node.placement != null && seen.stream().noneMatch(other -> other.node().needsMask());
    if (frameOnly) {
      coverFrame(seen, still);
    } else if (still
        && node.isText()
        && node.pseudo.isEmpty()
        && !node.bubble
        && seen.stream().allMatch(other -> other.node().hidden == node.hidden)) {
      exactText.add(first);
    } else if (!node.pseudo.isEmpty()) {
      coverGenerated(seen, still);
    } else {
      coverWhole(seen, still);
    }
    if (!frameOnly || boxes.size() > before) {
      for (Sighting sighting : seen) {
        int margin = sighting.node().spread + (still ? PADDING : MOTION_MARGIN);
        sighting.node().copies.forEach(copy -> boxes.add(placed(sighting, copy).grown(margin)));
      }
    }
  }

  private void coverWhole(List<Sighting> seen, boolean still) {
    Box previous = null;
    for (Sighting sighting : seen) {
      RawNode node = sighting.node();
      Box box =
          placed(sighting, node.box)
              .grown(node.spread + (!still ? MOTION_MARGIN : node.isText() ? PADDING : 1));
      boxes.add(
          previous != null && previous.grown(SAME_MOVEMENT).intersects(box)
              ? previous.hull(box)
              : box);
      previous = box;
    }
  }

  private void coverFrame(List<Sighting> seen, boolean still) {
    Sighting first = seen.get(0);
    RawNode node = first.node();
    FrameScans inner = frame.frames.get(node.id);
    if (inner == null) {
      coverWhole(
          seen.stream().filter(sighting -> frame.isUnreadable(sighting.node())).toList(), still);
      return;
    }
    List<Box> within;
    try {
      within = of(inner, false);
    } catch (Rejected gone) {
      within = List.of(inner.first().viewportBox());
    }
    RawNode.Placement placement = requireNonNull(node.placement);
    // What the browser draws for a field is not cut off at the frame's edge.
    boolean spills =
        inner
            .all()
            .flatMap(each -> each.scans.stream())
            .flatMap(scan -> scan.nodes.stream())
            .anyMatch(each -> each.bubble && each.needsMask());
    if (spills) {
      within.forEach(box -> boxes.add(placed(first, placement.map(box))));
    }
    if (still && !placement.turned()) {
      within.forEach(box -> boxes.add(placed(first, placement.map(box).within(node.box))));
    } else if (!within.isEmpty()) {
      coverWhole(seen, still);
    }
  }

  /** Scripts cannot measure generated content, which can lie far from its element. */
  private void coverGenerated(List<Sighting> seen, boolean still) {
    List<double[]> offsets;
    try {
      offsets = frame.document.pseudoBoxes(seen.get(0).node().id, seen.get(0).node().pseudo);
    } catch (Rejected gone) {
      offsets = List.of();
    }
    for (Sighting sighting : seen) {
      Box own = sighting.node().box;
      int margin =
          sighting.node().spread + (still && frame.scans.size() == 1 ? PADDING : 2 * MOTION_MARGIN);
      if (offsets.isEmpty()) {
        boxes.add(
            placed(
                    sighting,
                    new Box(
                        Math.min(0, own.left()),
                        own.top(),
                        Math.max(own.right(), sighting.scan().viewportBox().right()),
                        own.bottom()))
                .grown(margin + 20));
      }
      for (double[] offset : offsets) {
        Box box =
            Box.around(offset[0], offset[1], offset[2], offset[3]).moved(own.left(), own.top());
        // Text that cannot wrap runs out of its box; no glyph is wider than its line is high.
        int overflow =
            Math.max(
                0,
                Math.min(box.height(), 40) * sighting.node().text.length()
                    - (int)
                        Math.min(100_000, box.area() / Math.max(1, Math.min(box.height(), 40))));
        boxes.add(
            placed(
                    sighting,
                    new Box(box.left(), box.top(), box.right() + overflow / 2, box.bottom()))
                .grown(margin));
      }
    }
  }

  /** In a paragraph that stood still, only the secret's own characters are painted. */
  private void coverExactText() {
    var parts = new ArrayList<Map<String, Object>>();
    var owners = new ArrayList<Sighting>();
    for (Sighting sighting : exactText) {
      RawNode node = sighting.node();
      for (Span span :
          node.hidden ? List.of(new Span(0, node.text.length())) : Span.merge(node.hiddenParts)) {
        parts.add(
            Map.of(
                "id",
                node.id,
                "start",
                span.start(),
                "end",
                span.end(),
                "length",
                node.text.length(),
                "box",
                node.box));
        owners.add(sighting);
      }
    }
    Box[][] located =
        parts.isEmpty()
            ? new Box[0][]
            : frame.document.read(Box[][].class, Command.LOCATE_TEXT, parts).get();
    for (int i = 0; i < owners.size(); i++) {
      Sighting owner = owners.get(i);
      for (Box box :
          located[i] == null || located[i].length == 0
              ? List.of(owner.node().box)
              : List.of(located[i])) {
        boxes.add(placed(owner, box).grown(PADDING + owner.node().spread));
      }
    }
  }

  private Box placed(Sighting sighting, Box box) {
    return fromPageCorner ? box.moved(sighting.scan().scroll[0], sighting.scan().scroll[1]) : box;
  }
}
