package io.diwall.core.guard.page;

import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.image.Box;
import io.diwall.core.observe.PageNode;
import io.diwall.internal.TargetSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The messages that pages have shown between two looks, kept raw until they are reported. */
final class NotedMessages {
  private static final int MAX_KEPT = 10;

  private record Noted(PageDocument document, Scan scan, boolean byPlaywright) {}

  private final Deque<Noted> kept = new ArrayDeque<>();

  void keep(FrameScans top) {
    for (Scan scan : top.first().noted) {
      kept.add(new Noted(top.document, scan, !top.request.playwrightSelectors().isEmpty()));
      if (kept.size() > MAX_KEPT) {
        kept.remove();
      }
    }
  }

  List<PageNode> take(ScanCleaner.Rules rules) {
    var messages = new ArrayList<PageNode>();
    for (Noted noted = kept.poll(); noted != null; noted = kept.poll()) {
      if (knowsWhatIsHidden(noted, rules.hidden())) {
        messages.addAll(clean(noted, rules));
      }
    }
    return messages;
  }

  /** A message that is gone cannot be matched again, so one that might be hidden is dropped. */
  private static boolean knowsWhatIsHidden(Noted noted, HiddenTargets hidden) {
    return !noted.byPlaywright()
        && hidden.targets().stream()
            .allMatch(
                target ->
                    target.index() == null
                        && target.row() == null
                        && (target.by() != TargetSpec.By.CSS
                            || noted.scan().selectors.contains(target.value())))
        && hidden.elements().stream()
            .filter(element -> element.document().equals(noted.document()))
            .map(Element::id)
            .allMatch(noted.scan().pinned::contains);
  }

  private static List<PageNode> clean(Noted noted, ScanCleaner.Rules rules) {
    Scan scan = noted.scan();
    var root = new PageNode(noted.document().element(0), null);
    root.role = "document";
    List<Box> regions =
        rules.regions().stream()
            .map(region -> Box.of(region).moved(-scan.scroll[0], -scan.scroll[1]))
            .toList();
    int failures = rules.cleaner().failures();
    try {
      new ScanCleaner(rules, noted.document(), scan, RawNode.Placement.NONE, scan.viewportBox())
          .clean(root, regions, false);
    } catch (MaskerFailed e) {
      return List.of();
    }
    return rules.cleaner().failures() > failures
        ? List.of()
        : root.find(node -> node.message && !node.invisible && node.row().isEmpty());
  }
}
