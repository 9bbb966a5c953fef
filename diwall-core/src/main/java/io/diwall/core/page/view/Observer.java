package io.diwall.core.page.view;

import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.MaskedImage;
import io.diwall.Observation;
import io.diwall.VaultEntry;
import io.diwall.View;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.page.WholeText;
import io.diwall.core.journal.RunRecord;
import io.diwall.core.observe.Describer;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.ReaderMemory;
import io.diwall.core.observe.TreeWriter;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.capture.Photographer;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a session's observations. */
public final class Observer {
  private record Seen(
      String text,
      List<Mark> marks,
      Optional<MaskedImage> image,
      Optional<Path> capture,
      String url,
      String title,
      Optional<String> dialog,
      int parts,
      boolean withheld,
      Optional<ReaderMemory> memory)
      implements Observation {
    @Override
    public String toString() {
      return text;
    }
  }

  private final RunRecord record;
  private final boolean keepsCaptures;
  private final Consumer<String> onLink;
  private final PageServices services;
  private final Describer describer;
  private @Nullable Seen last;
  private @Nullable Seen lastPictured;

  /**
   * Observes one session.
   *
   * @param onLink is told each address that has been shown, as a link or as the page's own
   */
  public Observer(
      PageServices services, RunRecord record, boolean keepsCaptures, Consumer<String> onLink) {
    this.onLink = onLink;
    this.services = services;
    this.record = record;
    this.keepsCaptures = keepsCaptures;
    this.describer = new Describer(line -> services.text().own(line).toString(), services.marks());
  }

  public Observation observe(View view) {
    services.effects().takeIn();
    Seen seen;
    try {
      services.browser().tab().requireUsable();
      seen = look(view);
      last = seen;
      lastPictured = seen.image().isPresent() ? seen : lastPictured;
    } catch (Fault fault) {
      seen = behindDialog(view).orElseThrow(() -> fault);
    }
    record.shown(seen.text(), seen.capture().orElse(null));
    return seen;
  }

  private Seen look(View view) {
    if (view.scope().isEmpty()) {
      return look(view, Optional.empty(), false);
    }
    WholeText whole =
        WholeText.of(services.locator().one(view.scope().orElseThrow()), services.guard());
    try (whole) {
      return look(view, Optional.of(whole.element()), whole.partial());
    }
  }

  private Seen look(View view, Optional<Element> scope, boolean partial) {
    Optional<Photographer.Shot> shot =
        view.hasImage() || !view.isWholePage()
            ? services.photographer().marked(view.hasImage())
            : Optional.empty();
    Optional<MaskedImage> image =
        shot.flatMap(Photographer.Shot::image).filter(unused -> view.hasImage());
    Optional<Path> capture =
        image.isEmpty() || !keepsCaptures
            ? Optional.empty()
            : shot.flatMap(taken -> taken.save(CaptureNames.OBSERVATION));
    Optional<PageView> page =
        (view.isWholePage()
                ? beyondViewport(scope, view.search().orElse(""))
                : shot.map(Photographer.Shot::view))
            .filter(seen -> !seen.withheld());
    List<String> notices = notices();
    if (view.hasImage() && image.isEmpty()) {
      notices.add(0, "The capture is withheld: it could not be masked.");
    }
    if (page.isEmpty()) {
      notices.add(0, "The page's text is withheld: it could not be cleaned.");
      String url = services.text().link().toString();
      return new Seen(
          Describer.header("", url, notices, view.maxCharacters()).strip(),
          List.of(),
          image,
          capture,
          url,
          "",
          Optional.empty(),
          1,
          true,
          Optional.empty());
    }
    PageNode top =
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
    noteLinks(page.get());
    if (page.get().gaps() == PageView.Gaps.ANYTHING) {
      notices.add(view.isWholePage() ? PageView.TOO_LARGE : PageView.TOO_DENSE);
    }
    if (partial) {
      notices.add("Only the lines that the editor draws are given.");
    }
    if (scope.isEmpty() && view.search().isEmpty() && view.part() == 1) {
      notices.addAll(describer.missed(services.guard().scanner().takeNotedMessages(), page.get()));
    }
    Describer.Description text =
        describer.describe(
            page.get(),
            top,
            view,
            notices,
            view.earlier().filter(Seen.class::isInstance).flatMap(seen -> ((Seen) seen).memory()));
    return new Seen(
        text.text(),
        text.marks(),
        image,
        capture,
        page.get().url(),
        page.get().title(),
        Optional.empty(),
        text.parts(),
        view.hasImage() && image.isEmpty(),
        Optional.of(text.memory()));
  }

  private void noteLinks(PageView page) {
    onLink.accept(page.url());
    String scheme = page.url().replaceFirst("(?s)//.*", "");
    String origin = Urls.findOrigin(page.url()).orElse("");
    for (PageNode link : page.root().find(node -> !node.href.isEmpty() && !node.invisible)) {
      onLink.accept(
          (link.href.startsWith("//") ? scheme : link.href.startsWith("/") ? origin : "")
              + link.href);
    }
  }

  private Optional<PageView> beyondViewport(Optional<Element> scope, String search) {
    ScanScope scanned =
        scope
            .map(element -> ScanScope.VIEWPORT.including(element.withFrames()))
            .orElse(ScanScope.PAGE.mentioning(search));
    Optional<PageView> page =
        services.photographer().look(scanned.withHitTest()).map(PageSnapshot::view);
    // Hidden text may have drawn a part into the search of a large page. Numbers must not tell.
    page.ifPresent(
        seen ->
            services
                .marks()
                .number(
                    seen,
                    node ->
                        seen.gaps() == PageView.Gaps.NONE
                            || Texts.containsIgnoringCase(
                                node.name()
                                    + " "
                                    + node.value()
                                    + " "
                                    + node.row().orElse(node).content(),
                                Texts.squeeze(search))));
    return page;
  }

  /** The page cannot be read while a dialog holds it, so the last capture stands in. */
  private Optional<Seen> behindDialog(View view) {
    return services
        .text()
        .dialog()
        .map(
            dialog -> {
              Optional<Seen> before =
                  Optional.ofNullable(lastPictured).filter(unused -> view.hasImage());
              String url = services.text().link().toString();
              String title = last == null || !last.url().equals(url) ? "" : last.title();
              String text =
                  Describer.header(title, url, notices(), view.maxCharacters())
                      + "A "
                      + dialog.type()
                      + " dialog waits for an answer: "
                      + Texts.quote(dialog.message().toString(), view.maxCharacters() / 4)
                      + "\nAccept or dismiss it. Until then this tab takes no other action.";
              return new Seen(
                  text,
                  List.of(),
                  before.flatMap(Seen::image),
                  before.flatMap(Seen::capture),
                  url,
                  title,
                  Optional.of(dialog.message().toString()),
                  1,
                  false,
                  Optional.empty());
            });
  }

  private List<String> notices() {
    var notices = new ArrayList<String>();
    Tab current = services.browser().tab();
    services.effects().takeArrival().forEach(note -> notices.add("Note: " + note + "."));
    if (current.loading().status() >= 400) {
      notices.add("The server answered HTTP " + current.loading().status() + ".");
    }
    List<Tab> tabs = services.browser().tabs().all();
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
                              : services.text().url(tab.url()).quoted(60)))
              .collect(Collectors.joining(", ", "Open: ", "")));
    }
    return notices;
  }

  public String tree() {
    services.effects().takeIn();
    return TreeWriter.write(
        services.photographer().look(ScanScope.PAGE).orElseThrow(PageView::withheldFault).view());
  }

  public List<VaultEntry> secrets() {
    services.effects().takeIn();
    Stream<String> origins =
        services.browser().tab().isStopped()
            ? Stream.empty()
            : services.photographer().look(ScanScope.VIEWPORT).stream()
                .flatMap(snapshot -> snapshot.view().origins().stream());
    return Stream.concat(services.text().origin(services.browser().tab().url()).stream(), origins)
        .distinct()
        .flatMap(origin -> services.guards().credentials().entries(origin).stream())
        .toList();
  }
}
