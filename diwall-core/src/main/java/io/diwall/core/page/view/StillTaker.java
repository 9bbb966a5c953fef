package io.diwall.core.page.view;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.Region;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.image.Box;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageView;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.events.ContentWait;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Brings the whole page to rest and captures it with its lines, for a comparison. */
public record StillTaker(PageServices services, RunRecord record, boolean keepsCaptures) {
  private record StillPage(
      MaskedImage image,
      boolean truncated,
      boolean finished,
      List<Still.Line> lines,
      Map<Target, List<Region>> areas,
      String url,
      TextGuard cleaner)
      implements Still {
    @Override
    public String sanitise(String text) {
      synchronized (cleaner) {
        return cleaner.ownMessage(text).toString();
      }
    }

    @Override
    public List<Region> regionsOf(Target area) {
      return Optional.ofNullable(areas.get(area))
          .orElseThrow(() -> new IllegalArgumentException("This area was not asked for: " + area));
    }

    @Override
    public String toString() {
      return "Still of " + url + ", " + lines.size() + " lines, " + image;
    }
  }

  private record StillLine(String text, Region bounds) implements Still.Line {}

  public Still take(List<Target> areas) {
    Duration timeout = services.settings().timeout();
    Deadline end = Deadline.in(timeout);
    awaitContent(end);
    services
        .browser()
        .within(
            Deadline.in(timeout.multipliedBy(2)),
            () ->
                services
                    .locator()
                    .retry(
                        () ->
                            services
                                .browser()
                                .tab()
                                .frames()
                                .main()
                                .call(Command.COME_TO_REST, Math.min(timeout.toMillis(), 10_000))));
    // Scrolling through the page has set off its lazy parts.
    boolean finished = awaitContent(end);
    var elements = new LinkedHashMap<Target, List<Element>>();
    areas.forEach(
        area ->
            elements.put(
                area,
                services.locator().isVisible(area)
                    ? services.locator().allVisible(area)
                    : List.of()));
    Set<Element> wanted =
        elements.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    PageSnapshot snapshot =
        services
            .photographer()
            .wholePage(ScanScope.PAGE.including(List.copyOf(wanted)))
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.CAPTURE_WITHHELD,
                        "a capture that can be masked",
                        "it was withheld",
                        "See the run's warnings."));
    PageView page = snapshot.view().readable();
    Function<Box, Region> inImage =
        box ->
            box.moved(page.viewport().left(), page.viewport().top())
                .scaled(snapshot.picture().scale())
                .toRegion();
    Map<Element, Box> boxes =
        page.root().find(node -> !node.isText()).stream()
            .collect(Collectors.toMap(node -> node.element, node -> node.box, Box::hull));
    var regions = new HashMap<Target, List<Region>>();
    elements.forEach(
        (area, found) ->
            regions.put(
                area,
                found.stream().map(boxes::get).filter(Objects::nonNull).map(inImage).toList()));
    MaskedImage image = snapshot.picture().plain();
    if (keepsCaptures) {
      record.shown("A still of the whole page.", services.files().save(CaptureNames.PAGE, image));
    }
    return new StillPage(
        image,
        snapshot.picture().isTruncated(),
        finished,
        Blocks.of(page.root(), wanted).stream()
            .<Still.Line>map(
                block -> new StillLine(Texts.squeeze(block.text()), inImage.apply(block.box())))
            .toList(),
        regions,
        services.text().url().toString(),
        services.guards().text());
  }

  /** Returns false if the page may have more to show, and fails if it plainly has. */
  private boolean awaitContent(Deadline end) {
    Duration timeout = services.settings().timeout();
    var wait = new ContentWait(services.browser(), services.browser().tab());
    ContentWait.End result =
        services
            .browser()
            .within(Deadline.in(timeout.multipliedBy(2)), () -> wait.forComparison(end));
    if (result == ContentWait.End.LOADING) {
      throw new Fault(
          ErrorCodes.TIMEOUT,
          "a page that has finished loading within " + end,
          "one that is still loading",
          "Nothing was compared. If the site is only slow, raise the timeout.");
    }
    return result == ContentWait.End.FINISHED;
  }
}
