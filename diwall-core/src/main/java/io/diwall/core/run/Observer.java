package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.MaskedImage;
import io.diwall.Observation;
import io.diwall.Region;
import io.diwall.RunOptions;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.View;
import io.diwall.core.act.Locator;
import io.diwall.core.act.Photographer;
import io.diwall.core.act.Stage;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.Look;
import io.diwall.core.guard.Sight;
import io.diwall.core.image.Box;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.Describer;
import io.diwall.core.observe.Node;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.TreeWriter;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a session's observations and stills. */
final class Observer {
  private record Seen(
      String text,
      List<Mark> marks,
      Optional<MaskedImage> image,
      Optional<Path> capture,
      String url,
      String title,
      Optional<String> dialog,
      int parts,
      boolean withheld)
      implements Observation {
    @Override
    public String toString() {
      return text;
    }
  }

  private record StillPage(
      MaskedImage image,
      boolean truncated,
      List<Still.Line> lines,
      Map<Target, List<Region>> areas,
      String url,
      Cleaner cleaner)
      implements Still {
    @Override
    public String sanitise(String text) {
      synchronized (cleaner) {
        return cleaner.message(text);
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

  private final Run run;
  private final Stage stage;
  private final Describer describer;
  private @Nullable Seen last;
  private @Nullable Seen lastPictured;

  Observer(Run run) {
    this.run = run;
    this.stage = run.stage();
    this.describer = new Describer(run.guards.cleaner()::text);
  }

  Observation observe(View view) {
    stage.aftermath.takeIn();
    Seen seen;
    try {
      stage.browsing.tab().requireUsable();
      seen = look(view);
      last = seen;
      lastPictured = seen.image().isPresent() ? seen : lastPictured;
    } catch (Fault fault) {
      seen = behindDialog(view).orElseThrow(() -> fault);
    }
    run.record.shown(seen.text(), seen.capture().orElse(null));
    return seen;
  }

  private Seen look(View view) {
    Optional<Element> scope =
        view.scope().map(target -> run.briefly(() -> stage.locator.one(target)));
    Optional<Photographer.Shot> shot =
        view.hasImage() || !view.isWholePage()
            ? stage.photographer.marked(view.hasImage())
            : Optional.empty();
    Optional<MaskedImage> image =
        shot.flatMap(Photographer.Shot::image).filter(unused -> view.hasImage());
    Optional<Path> capture =
        image.isEmpty() || run.options.captures() == RunOptions.Captures.NONE
            ? Optional.empty()
            : shot.flatMap(taken -> taken.save("observation"));
    Optional<PageView> page =
        (view.isWholePage() ? beyondViewport(scope) : shot.map(Photographer.Shot::view))
            .filter(seen -> !seen.withheld());
    List<String> notices = notices();
    if (view.hasImage() && image.isEmpty()) {
      notices.add(0, "The capture is withheld: it could not be masked.");
    }
    if (page.isEmpty()) {
      notices.add(0, "The page's text is withheld: it could not be cleaned.");
      String url = run.briefly(stage::link);
      return new Seen(
          Describer.header("", url, notices, view.maxCharacters()).strip(),
          List.of(),
          image,
          capture,
          url,
          "",
          Optional.empty(),
          1,
          true);
    }
    Node top =
        scope
            .map(
                element ->
                    page.get()
                        .nodeOf(element)
                        .orElseThrow(
                            () ->
                                new Fault(
                                    ErrorCodes.TARGET_NOT_FOUND,
                                    "a scope that is shown",
                                    "a hidden one",
                                    "Observe the page instead.")))
            .orElse(page.get().root());
    Describer.Description text = describer.describe(page.get(), top, view, notices);
    return new Seen(
        text.text(),
        text.marks(),
        image,
        capture,
        page.get().url(),
        page.get().title(),
        Optional.empty(),
        text.parts(),
        view.hasImage() && image.isEmpty());
  }

  private Optional<PageView> beyondViewport(Optional<Element> scope) {
    Look look =
        scope
            .map(element -> Look.VIEWPORT.including(Locator.withFrames(List.of(element))))
            .orElse(Look.PAGE);
    Optional<PageView> page = stage.photographer.look(look.withHitTest()).map(Sight::view);
    page.ifPresent(seen -> stage.marks.number(seen, true));
    return page;
  }

  /** The page cannot be read while a dialog holds it, so the last capture stands in. */
  private Optional<Seen> behindDialog(View view) {
    return stage
        .dialog()
        .map(
            dialog -> {
              Optional<Seen> before =
                  Optional.ofNullable(lastPictured).filter(unused -> view.hasImage());
              String url = run.briefly(stage::link);
              String title = last == null || !last.url().equals(url) ? "" : last.title();
              String text =
                  Describer.header(title, url, notices(), view.maxCharacters())
                      + "A "
                      + dialog.getKey()
                      + " dialog waits for an answer: "
                      + Texts.quote(dialog.getValue(), view.maxCharacters() / 4)
                      + "\nAccept or dismiss it. Until then this tab takes no other action.";
              return new Seen(
                  text,
                  List.of(),
                  before.flatMap(Seen::image),
                  before.flatMap(Seen::capture),
                  url,
                  title,
                  Optional.of(dialog.getValue()),
                  1,
                  false);
            });
  }

  private List<String> notices() {
    var notices = new ArrayList<String>();
    Tab current = stage.browsing.tab();
    if (current.loading().status() >= 400) {
      notices.add("The server answered HTTP " + current.loading().status() + ".");
    }
    List<Tab> tabs = stage.browsing.tabs().all();
    if (tabs.size() > 1) {
      notices.add(
          tabs.stream()
              .limit(10)
              .map(
                  tab ->
                      "tab "
                          + tab.number()
                          + " "
                          + (tab.equals(current)
                              ? "(this one)"
                              : Texts.quote(
                                  run.guards.cleaner().url(run.briefly(tab::rawUrl)), 60)))
              .collect(Collectors.joining(", ", "Open: ", "")));
    }
    return notices;
  }

  String tree() {
    stage.aftermath.takeIn();
    return TreeWriter.write(
        stage.photographer.look(Look.PAGE).orElseThrow(PageView::withheldFault).view());
  }

  Still still(List<Target> areas) {
    stage.browsing.within(
        Deadline.in(run.settings.timeout.multipliedBy(2)),
        () ->
            stage.locator.retry(
                () -> {
                  stage.bringToRest();
                  return true;
                }));
    var elements = new LinkedHashMap<Target, List<Element>>();
    areas.forEach(
        area ->
            elements.put(
                area,
                run.briefly(
                    () ->
                        stage.locator.isVisible(area)
                            ? stage.locator.allVisible(area)
                            : List.of())));
    Set<Element> wanted =
        elements.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    Sight sight =
        stage
            .photographer
            .wholePage(Look.PAGE.including(List.copyOf(wanted)))
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.CAPTURE_WITHHELD,
                        "a capture that can be masked",
                        "it was withheld",
                        "See the run's warnings."));
    PageView page = sight.view().readable();
    Function<Box, Region> inImage =
        box ->
            box.moved(page.viewport().left(), page.viewport().top())
                .scaled(sight.picture().scale())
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
    MaskedImage image = sight.picture().plain();
    if (run.options.captures() != RunOptions.Captures.NONE) {
      run.record.shown("A still of the whole page.", stage.files.save("page", image));
    }
    return new StillPage(
        image,
        sight.picture().isTruncated(),
        Blocks.of(page.root(), wanted).stream()
            .<Still.Line>map(
                block -> new StillLine(Texts.squeeze(block.text()), inImage.apply(block.box())))
            .toList(),
        regions,
        run.briefly(stage::url),
        run.guards.cleaner());
  }

  List<VaultEntry> secrets() {
    stage.aftermath.takeIn();
    Stream<String> origins =
        stage.browsing.tab().isStopped()
            ? Stream.empty()
            : stage.photographer.look(Look.VIEWPORT).stream()
                .flatMap(sight -> sight.view().origins().stream());
    return Stream.concat(
            Urls.findOrigin(run.briefly(stage.browsing.tab()::rawUrl)).stream(), origins)
        .distinct()
        .flatMap(origin -> run.guards.credentials().entries(origin).stream())
        .toList();
  }
}
