package io.diwall.core.guard.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.guard.page.RawNode.Placement;
import io.diwall.core.image.Box;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cleans every scan of every frame, and joins the first ones into one view. */
final class ViewBuilder {
  private final ScanCleaner.Rules rules;
  private final FrameScans top;
  private final Set<String> origins = new LinkedHashSet<>();

  /** Controls that are in the clear within a frame, and their points in it. */
  private record Framed(Element frame, List<PageNode> controls, List<?> points) {}

  private final List<Framed> framed = new ArrayList<>();

  ViewBuilder(ScanCleaner.Rules rules, FrameScans top) {
    this.rules = rules;
    this.top = top;
  }

  PageView build() {
    int failures = rules.cleaner().failures();
    Scan scan = top.first();
    PageNode root = rootOf(top);
    clean(top, root, Placement.NONE, scan.viewportBox(), false);
    dropCovered(framed);
    return new PageView(
        root,
        rules.cleaner().link(new RawText(scan.url)).toString(),
        Texts.squeeze(rules.cleaner().text(new RawText(scan.title)).toString()),
        scan.viewportBox().moved(Math.rint(scan.scroll[0]), Math.rint(scan.scroll[1])),
        (int) scan.size[1],
        scan.controlsOutside[0],
        scan.controlsOutside[1],
        origins,
        rules.cleaner().failures() > failures,
        top.gaps());
  }

  private static PageNode rootOf(FrameScans frame) {
    var root = new PageNode(frame.document.element(0), null);
    root.role = "document";
    return root;
  }

  private void clean(
      FrameScans frame, PageNode root, Placement placement, Box window, boolean hideAll) {
    Scan first = frame.first();
    origins.add(first.origin);
    List<Box> regions =
        rules.regions().stream()
            .map(region -> Box.of(region).moved(-top.first().scroll[0], -top.first().scroll[1]))
            .toList();
    for (Scan later : frame.scans.subList(1, frame.scans.size())) {
      new ScanCleaner(rules, frame.document, later, placement, window)
          .clean(rootOf(frame), regions, hideAll);
    }
    List<PageNode> nodes =
        new ScanCleaner(rules, frame.document, first, placement, window)
            .clean(root, regions, hideAll);
    for (int i = 0; i < nodes.size(); i++) {
      RawNode raw = first.nodes.get(i);
      FrameScans inner = raw.placement == null ? null : frame.frames.get(raw.id);
      if (inner != null) {
        Box shown = raw.off ? new Box(0, 0, 0, 0) : nodes.get(i).box.within(window);
        clean(
            inner,
            nodes.get(i),
            placement.then(requireNonNull(raw.placement)),
            shown.area() == 0 ? new Box(-9_999_999, 0, -9_999_999, 0) : shown,
            raw.hidden);
      } else if (frame.isUnreadable(raw)) {
        nodes.get(i).states = List.of("withheld: it could not be read");
      }
    }
    frame.values = HiddenValues.mark(frame.document, first, nodes);
    frame.document.owner().ifPresent(owner -> noteFramed(owner, first.nodes, nodes));
  }

  private void noteFramed(Element frame, List<RawNode> raws, List<PageNode> nodes) {
    List<Integer> candidates =
        IntStream.range(0, nodes.size()).filter(i -> nodes.get(i).reachable).boxed().toList();
    if (!candidates.isEmpty()) {
      framed.add(
          new Framed(
              frame,
              candidates.stream().map(nodes::get).toList(),
              candidates.stream().map(i -> requireNonNull(raws.get(i).point)).toList()));
    }
  }

  /** A frame may lie under a dialog. Each document is asked once about all its frames. */
  private static void dropCovered(List<Framed> all) {
    all.stream()
        .collect(Collectors.groupingBy(each -> each.frame().document()))
        .forEach(ViewBuilder::dropCovered);
  }

  private static void dropCovered(PageDocument document, List<Framed> frames) {
    JsonNode carried =
        document
            .call(
                Command.THROUGH_FRAMES,
                frames.stream().map(each -> List.of(each.frame().id(), each.points())).toList())
            .open();
    var outer = new ArrayList<Framed>();
    for (int i = 0; i < frames.size(); i++) {
      List<PageNode> controls = frames.get(i).controls();
      JsonNode points = carried.get(i);
      for (int j = 0; j < controls.size(); j++) {
        controls.get(j).reachable &= !points.get(j).has("problem");
      }
      document
          .owner()
          .ifPresent(frame -> outer.add(new Framed(frame, controls, points.findValues("point"))));
    }
    dropCovered(outer);
  }
}
