package io.diwall.core.guard.page;

import static java.util.Objects.requireNonNull;

import io.diwall.core.browser.Element;
import io.diwall.core.image.Box;
import io.diwall.core.image.QrReader;
import io.diwall.core.image.Raster;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Finds the QR codes that hold a secret, in the pixels of what a scan took for pictures. */
final class QrCodes {
  private static final int REMEMBERED = 2_000;

  /**
   * What a picture shows.
   *
   * @param content empty for a code that could not be read, as when only a part is in view
   * @param fillsPicture whether the picture is to be covered as a whole
   */
  record Code(String content, boolean secret, boolean fillsPicture) {
    @Override
    public String toString() {
      return "a QR code";
    }
  }

  /** What was found in some pixels. Most pictures are the same at each step. */
  private record Reading(List<QrReader.Found> codes, boolean partOfACode) {}

  private record Picture(Element element, RawNode node, Box whole, Box inView) {}

  private final KnownSecrets secrets;
  private final Map<Long, Reading> readings = new HashMap<>();
  private final Map<Element, Optional<Code>> lastSeen = new HashMap<>();

  QrCodes(KnownSecrets secrets) {
    this.secrets = secrets;
  }

  /**
   * Judges the pictures in a capture.
   *
   * @return the places of secret codes, in CSS pixels from the capture's corner
   */
  List<Box> read(FrameScans top, RawCapture capture, double scale, boolean fromPageCorner) {
    List<Picture> pictures = picturesIn(top, fromPageCorner);
    if (pictures.isEmpty()) {
      return List.of();
    }
    if (readings.size() + lastSeen.size() > REMEMBERED) {
      readings.clear();
      lastSeen.values().removeIf(Optional::isEmpty);
    }
    Raster raster = capture.decode().get();
    var masks = new ArrayList<Box>();
    var paths = new LinkedHashMap<Element, Picture>();
    // A picture that moved during the capture lies somewhere on its way.
    pictures.forEach(
        seen ->
            paths.merge(
                seen.element(),
                seen,
                (first, next) ->
                    new Picture(
                        first.element(),
                        first.node(),
                        first.whole(),
                        first.inView().hull(next.inView()))));
    for (Picture picture : paths.values()) {
      Box area = picture.inView().scaled(scale).within(raster.bounds());
      if (area.area() > 0) {
        lastSeen.put(
            picture.element(),
            judge(picture, read(raster, area, picture.whole().scaled(scale)), area, scale, masks));
      }
    }
    recall(top);
    return masks;
  }

  /** Whether a look without a capture would miss a code for want of pixels. */
  boolean hasUnjudgedPictures(FrameScans top) {
    return picturesIn(top, false).stream()
        .anyMatch(
            picture ->
                !lastSeen.containsKey(picture.element())
                    && picture.inView().intersects(top.first().viewportBox()));
  }

  /** The codes that pictures were last seen to show. */
  Map<Element, Code> known() {
    var codes = new HashMap<Element, Code>();
    lastSeen.forEach((picture, seen) -> seen.ifPresent(code -> codes.put(picture, code)));
    return codes;
  }

  /** Tells each picture what it was last seen to show. */
  void recall(FrameScans top) {
    if (!lastSeen.isEmpty()) {
      picturesIn(top, false)
          .forEach(
              picture ->
                  picture.node().code =
                      lastSeen.getOrDefault(picture.element(), Optional.empty()).orElse(null));
    }
  }

  private Optional<Code> judge(
      Picture picture, Reading reading, Box area, double scale, List<Box> masks) {
    Optional<Code> verdict = Optional.empty();
    for (QrReader.Found found : reading.codes()) {
      if (secrets.learnCode(found.content())) {
        masks.add(found.box().moved(area.left(), area.top()).scaled(1 / scale));
        boolean fills = 4 * found.box().area() > area.area() || !picture.node().copies.isEmpty();
        verdict = Optional.of(new Code(found.content(), true, fills));
      } else if (verdict.isEmpty()) {
        verdict = Optional.of(new Code(found.content(), false, false));
      }
    }
    if (verdict.isPresent()) {
      return verdict;
    }
    // Two halves, each shown by itself, are a whole code.
    Optional<Code> before = lastSeen.getOrDefault(picture.element(), Optional.empty());
    boolean cutOff = area.area() < picture.whole().scaled(scale).grown(-2).area();
    Optional<Code> known =
        before.filter(code -> code.secret() && (cutOff || reading.partOfACode()));
    return known
        .map(code -> new Code(code.content(), true, true))
        .or(() -> reading.partOfACode() ? Optional.of(new Code("", true, true)) : Optional.empty());
  }

  private Reading read(Raster raster, Box area, Box whole) {
    byte[] grey = raster.grey(area);
    var sum = new CRC32C();
    sum.update(grey);
    return readings.computeIfAbsent(
        sum.getValue() << 32 | (long) area.width() << 16 | area.height(),
        unused -> {
          var reader = new QrReader(grey, area.width());
          List<QrReader.Found> codes = reader.codes();
          int side = Math.min(whole.width(), whole.height());
          boolean square = 2 * Math.max(whole.width(), whole.height()) < 3 * side;
          return new Reading(
              codes, codes.isEmpty() && square && reader.holdsPartOfACode(Math.max(12, side / 5)));
        });
  }

  private static List<Picture> picturesIn(FrameScans top, boolean fromPageCorner) {
    var pictures = new ArrayList<Picture>();
    for (Scan scan : top.scans) {
      collect(
          top,
          scan,
          fromPageCorner
              ? new RawNode.Placement(scan.scroll[0], scan.scroll[1], 1, 1, false)
              : RawNode.Placement.NONE,
          null,
          pictures);
    }
    return pictures;
  }

  private static void collect(
      FrameScans frame,
      Scan scan,
      RawNode.Placement placement,
      @Nullable Box window,
      List<Picture> pictures) {
    for (RawNode node : scan.nodes) {
      if (node.picture != null && !node.invisible) {
        // A capture of the whole page also has what lies outside the viewport.
        Box inView =
            placement.map(window == null && frame.request.whole() ? node.box : node.picture);
        pictures.add(
            new Picture(
                frame.document.element(node.id),
                node,
                placement.map(node.box),
                window == null ? inView : placement.turned() ? window : inView.within(window)));
      }
      FrameScans inner = node.placement == null ? null : frame.frames.get(node.id);
      if (inner != null) {
        Box opening = placement.map(node.box);
        for (Scan each : scan == frame.first() ? inner.scans : List.of(inner.first())) {
          collect(
              inner,
              each,
              placement.then(requireNonNull(node.placement)),
              window == null ? opening : opening.within(window),
              pictures);
        }
      }
    }
  }
}
