package io.diwall.core.page.find;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.MaskerFailed;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.page.WholeText;
import io.diwall.core.observe.Marks;
import io.diwall.core.observe.Matching;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.page.events.BrowserEffects;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the element that a target names, and says plainly why when it cannot. */
public final class Locator {
  /**
   * The cleaned node of an element.
   *
   * @param partial whether it is an editor of which only the drawn lines could be read
   */
  public record WholeNode(PageNode node, boolean partial) {}

  private static final int MAX_CANDIDATES = 5;
  private static final long LONGEST_POLL = 250;

  private final BrowsingContext browser;
  private final PageGuard guard;
  private final Marks marks;
  private final BrowserEffects effects;

  public Locator(BrowsingContext browser, PageGuard guard, Marks marks, BrowserEffects effects) {
    this.browser = browser;
    this.guard = guard;
    this.marks = marks;
    this.effects = effects;
  }

  /** Repeats an attempt until the deadline, as long as its fault is one that waiting can cure. */
  public <T> T retry(Supplier<T> attempt) {
    Deadline deadline = browser.deadline();
    for (long pause = 15; ; pause = Math.min(pause * 2, LONGEST_POLL)) {
      try {
        return attempt.get();
      } catch (Fault fault) {
        if (deadline.passed()
            || !fault.is(
                ErrorCodes.TARGET_NOT_FOUND,
                ErrorCodes.TARGET_COVERED,
                ErrorCodes.TARGET_DISABLED,
                ErrorCodes.OPTION_NOT_FOUND,
                ErrorCodes.EXPECTATION_FAILED,
                ErrorCodes.CAPTURE_WITHHELD)) {
          throw fault;
        }
        browser.sleep(deadline.atMost(pause));
        effects.takeIn();
      }
    }
  }

  /** The single match. A CSS selector that matches one hidden element gives that. */
  public Element one(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() == TargetSpec.By.MARK) {
      return marked(spec.mark());
    }
    return one(target, documentOf(spec));
  }

  private Element one(Target target, @Nullable PageDocument within) {
    Found found = find(Specs.of(target), within);
    List<Supplier<Element>> matches =
        found.visible().isEmpty() && found.hidden().size() == 1 ? found.hidden() : found.visible();
    if (matches.size() > 1) {
      List<Supplier<Element>> meant = found.meant().get();
      matches = meant.isEmpty() ? matches : meant;
    }
    if (matches.isEmpty()) {
      throw new Fault(
          ErrorCodes.TARGET_NOT_FOUND,
          "a visible " + target,
          found.hidden().isEmpty()
              ? "no match" + found.others().get()
              : found.hidden().size() + " matches, all hidden",
          "Observe the page and check the target, or wait for what makes it appear.");
    }
    if (matches.size() > 1) {
      throw new Fault(
          ErrorCodes.TARGET_AMBIGUOUS,
          "one " + target,
          matches.size()
              + " matches: "
              + describe(matches.stream().limit(MAX_CANDIDATES).map(Supplier::get).toList()),
          "Nothing was done. Narrow the target with a row, a frame or an index, or use a mark.");
    }
    Element element = matches.get(0).get();
    found.inexact().apply(element).ifPresent(words -> effects.noteHit(words));
    return element;
  }

  /** Whether a target without frames would find just that element, on a page seen as this. */
  boolean findsOnly(Element element, Target target, PageView view) {
    List<Matching.Match> matches =
        rootOf(element.document(), view)
            .map(root -> Matching.find(root, Specs.of(target)))
            .orElse(List.of());
    List<Matching.Match> reachable = matches.size() > 1 ? inModal(matches) : matches;
    return reachable.size() == 1 && elementOf(reachable.get(0)).equals(element);
  }

  private static Optional<PageNode> rootOf(PageDocument document, PageView view) {
    return document.owner().isEmpty()
        ? Optional.of(view.root())
        : view.nodeOf(document.owner().get());
  }

  /** Whether any match is visible. */
  public boolean isVisible(Target target) {
    TargetSpec spec = Specs.of(target);
    try {
      return spec.by() == TargetSpec.By.MARK
          ? marked(spec.mark()).isVisible()
          : !find(spec, documentOf(spec)).visible().isEmpty();
    } catch (Fault fault) {
      if (fault instanceof Rejected
          || !fault.is(ErrorCodes.TARGET_NOT_FOUND, ErrorCodes.MARK_STALE)) {
        throw fault;
      }
      return false;
    }
  }

  public List<Element> allVisible(Target target) {
    TargetSpec spec = Specs.of(target);
    return spec.by() == TargetSpec.By.MARK
        ? List.of(marked(spec.mark()))
        : find(spec, documentOf(spec)).visible().stream().map(Supplier::get).toList();
  }

  public int count(Target target) {
    TargetSpec spec = Specs.of(target);
    return spec.by() == TargetSpec.By.MARK
        ? (isVisible(target) ? 1 : 0)
        : find(spec, documentOf(spec)).visible().size();
  }

  /** The cleaned nodes of all visible matches, from one look. */
  public List<PageNode> nodesOf(Target target) {
    return nodesOf(allVisible(target));
  }

  public List<PageNode> nodesOf(List<Element> elements) {
    Map<Element, PageNode> nodes = new HashMap<>();
    guard
        .look(ScanScope.VIEWPORT.including(withFrames(elements)))
        .view()
        .readable()
        .complete()
        .root()
        .find(node -> !node.isText())
        .forEach(node -> nodes.put(node.element, node));
    return elements.stream().map(nodes::get).filter(Objects::nonNull).toList();
  }

  /** The cleaned node of an element, with all its content. */
  public PageNode nodeOf(Element element) {
    return guard
        .look(ScanScope.VIEWPORT.including(withFrames(List.of(element))))
        .view()
        .readable()
        .complete()
        .nodeOf(element)
        .orElseThrow(
            () ->
                new Fault(
                    ErrorCodes.TARGET_NOT_FOUND,
                    "an element that is shown",
                    "a hidden one",
                    "Wait until it is visible."));
  }

  /** Like {@link #nodeOf}, with the lines that an editor does not draw. */
  public WholeNode wholeNodeOf(Element element) {
    try (var whole = WholeText.of(element, guard)) {
      return new WholeNode(nodeOf(whole.element()), whole.partial());
    }
  }

  /** What lies at a point of the viewport. */
  public PointHit at(double x, double y) {
    return PointHit.at(browser.tab().frames().main(), x, y, guard);
  }

  public PointHit at(Target point) {
    List<Integer> at = Specs.of(point).point();
    return at(at.get(0), at.get(1));
  }

  /** Names elements for a message. */
  public String describe(List<Element> elements) {
    try {
      PageView view = guard.look(ScanScope.VIEWPORT.including(withFrames(elements))).view();
      return elements.stream()
          .map(element -> view.nodeOf(element).map(PageNode::describe).orElse("an element"))
          .collect(Collectors.joining("; "));
    } catch (MaskerFailed e) {
      return "(withheld)";
    }
  }

  /** The elements, and the frames that must be entered to reach them. */
  public static List<Element> withFrames(List<Element> elements) {
    return elements.stream().flatMap(element -> element.withFrames().stream()).toList();
  }

  Element marked(int number) {

    if (marks.needCounting()) {
      // An earlier count still tells whether the number's element has gone since.
      Optional<Element> before =
          marks
              .element(number)
              .filter(element -> element.document().equals(browser.tab().frames().main()));
      if (before.isEmpty() || before.get().exists()) {
        marks.count(guard.look(ScanScope.VIEWPORT.withHitTest()).view());
      }
    }
    Element element =
        marks
            .element(number)
            .orElseThrow(() -> stale(number, "no element has that number on this page"));
    Tab tab = element.document().tab();
    if (!tab.equals(browser.tab())) {
      throw !tab.isOpen()
          ? stale(number, "its tab has closed")
          : new Fault(
              ErrorCodes.MARK_STALE,
              "the element of mark " + number,
              "it is in tab " + tab.number() + ", not in the current one",
              "Nothing was done. Switch to that tab first.");
    }
    if (!element.exists()) {
      throw stale(number, "its element is gone");
    }
    if (marks.marked(number).orElseThrow().unseen() && element.call(Command.TRANSPARENT).isTrue()) {
      throw new Fault(
          ErrorCodes.TARGET_NOT_FOUND,
          "a visible mark " + number,
          "it is transparent",
          "Do what reveals it first, such as opening its menu.");
    }
    return element;
  }

  private static Fault stale(int number, String found) {
    return new Fault(
        ErrorCodes.MARK_STALE,
        "the element of mark " + number,
        found,
        "Nothing was done. Observe the page again, or take a marked capture, and use a new mark.");
  }

  /** The document inside the target's frames; null if it names none. */
  private @Nullable PageDocument documentOf(TargetSpec spec) {
    PageDocument document = null;
    for (TargetSpec frame : spec.frames()) {
      Element owner =
          frame.by() == TargetSpec.By.MARK
              ? marked(frame.mark())
              : one(Specs.target(frame), document);
      document =
          owner
              .document()
              .child(owner.id())
              .orElseThrow(
                  () ->
                      new Fault(
                          ErrorCodes.TARGET_NOT_FOUND,
                          frame + " to be a frame",
                          describe(List.of(owner)),
                          "Name the iframe element itself."));
    }
    return document;
  }

  /** Matches are resolved on demand: most callers only count them. */
  private record Found(
      List<Supplier<Element>> visible,
      List<Supplier<Element>> hidden,
      Supplier<List<Supplier<Element>>> meant,
      Supplier<String> others,
      Function<Element, Optional<String>> inexact) {}

  private Found find(TargetSpec spec, @Nullable PageDocument within) {
    PageDocument document = within != null ? within : browser.tab().frames().main();
    if (spec.by() == TargetSpec.By.CSS && spec.row() == null && spec.container() == null) {
      return query(spec, document);
    }
    String words =
        spec.row() != null
            ? spec.row()
            : switch (spec.by()) {
              case ROLE -> Objects.requireNonNullElse(spec.name(), "");
              case LABEL, TEXT -> spec.value();
              case CSS, MARK, POINT -> "";
            };
    boolean nearbyFirst =
        !words.isBlank()
            && spec.container() == null
            && spec.index() == null
            && spec.selectors().isEmpty();
    PageView view =
        guard
            .look(
                (nearbyFirst ? ScanScope.VIEWPORT : ScanScope.PAGE)
                    .matching(spec.selectors())
                    .mentioning(words))
            .view();
    List<Matching.Match> matches = matchesIn(view, spec, document);
    if (nearbyFirst
        && view.gaps() != PageView.Gaps.NONE
        && matches.stream().noneMatch(Matching.Match::exact)) {
      // A name can come from a style sheet or from several parts, and so have no mention.
      view = guard.look(ScanScope.PAGE.mentioning(words)).view();
      matches = matchesIn(view, spec, document);
    }
    return found(matches, view, spec);
  }

  private List<Matching.Match> matchesIn(PageView view, TargetSpec spec, PageDocument document) {
    return rootOf(document, view.readable().complete())
        .filter(node -> spec.selectors().stream().noneMatch(guard::probesHiddenText))
        .map(node -> Matching.find(node, spec))
        .orElse(List.of());
  }

  private static Found found(List<Matching.Match> matches, PageView view, TargetSpec spec) {
    return new Found(
        elementsOf(matches),
        List.of(),
        () -> elementsOf(meant(matches)),
        () -> others(view, spec),
        element ->
            matches.stream()
                .filter(
                    match ->
                        (!match.exact() || spec.row() != null)
                            && (matches.size() == 1 || match.first().element.equals(element)))
                .findFirst()
                .map(Matching.Match::describe));
  }

  private static List<Supplier<Element>> elementsOf(List<Matching.Match> matches) {
    return matches.stream().<Supplier<Element>>map(match -> () -> elementOf(match)).toList();
  }

  /** A form's heading often repeats the words of its button, and cannot be used. */
  private static List<Matching.Match> meant(List<Matching.Match> matches) {
    List<Matching.Match> inModal = inModal(matches);
    List<Matching.Match> rest =
        (inModal.isEmpty() ? matches : inModal)
            .stream()
                .filter(
                    match ->
                        liesIn(match, PageNode::isControl)
                            || !liesIn(match, node -> node.role.equals("heading")))
                .toList();
    return rest.size() == 1 && liesIn(rest.get(0), PageNode::isControl) ? rest : inModal;
  }

  private static boolean liesIn(Matching.Match match, Predicate<PageNode> test) {
    return Stream.iterate(match.first(), Objects::nonNull, node -> node.parent)
        .anyMatch(node -> !node.role.equals("scrollable") && test.test(node));
  }

  /** A modal dialog often repeats the button that opened it, which is then out of reach. */
  private static List<Matching.Match> inModal(List<Matching.Match> matches) {
    var modal = new HashMap<Element, Boolean>();
    return matches.stream()
        .filter(
            match ->
                Stream.iterate(match.first(), Objects::nonNull, node -> node.parent)
                    .filter(
                        node -> node.role.endsWith("dialog") && node.onScreen && !node.invisible)
                    .anyMatch(
                        node ->
                            modal.computeIfAbsent(
                                node.element, dialog -> dialog.call(Command.IS_MODAL).isTrue())))
        .toList();
  }

  private Found query(TargetSpec spec, PageDocument document) {
    PageReply reply = document.call(Command.QUERY, spec.value());
    // Playwright has more syntax, and its combinators reach into shadow roots.
    if (!reply.is("css") || (reply.is("shadows") && !reply.is("direct"))) {
      document.matchWithPlaywright(spec.value());
      reply = document.call(Command.QUERY, spec.value());
    }
    if (guard.probesHiddenText(spec.value())) {
      reply = PageReply.NONE;
    }
    Function<PageReply, List<Supplier<Element>>> elements =
        ids ->
            ids.items().stream()
                .<Supplier<Element>>map(id -> () -> document.element(id.asInt()))
                .toList();
    List<Supplier<Element>> visible = elements.apply(reply.get("visible"));
    Integer index = spec.index();
    return index == null
        ? new Found(
            visible,
            elements.apply(reply.get("hidden")),
            List::of,
            () -> "",
            element -> Optional.empty())
        : new Found(
            visible.stream().skip(index).limit(1).toList(),
            List.of(),
            List::of,
            () -> " at that index among " + visible.size(),
            element -> Optional.empty());
  }

  private static Element elementOf(Matching.Match match) {
    Element first = match.first().element;
    return match.first().isText() && first.document().equals(match.last().element.document())
        ? first.document().element(first.call(Command.AROUND, match.last().element.id()).asInt())
        : first;
  }

  /** What the page has of the kind that was asked for. */
  private static String others(PageView view, TargetSpec spec) {
    List<PageNode> similar =
        view.root()
            .find(
                node ->
                    !node.invisible
                        // What else was read of a large page may depend on hidden text.
                        && (node.onScreen || view.gaps() == PageView.Gaps.NONE)
                        && switch (spec.by()) {
                          case ROLE -> node.role.equals(spec.value());
                          case LABEL -> node.field;
                          case TEXT -> node.message;
                          case CSS, MARK, POINT -> false;
                        });
    return similar.isEmpty()
        ? ""
        : "; the page has "
            + similar.stream()
                .limit(MAX_CANDIDATES)
                .map(PageNode::describe)
                .collect(Collectors.joining("; "))
            + (similar.size() > MAX_CANDIDATES
                ? "; and " + (similar.size() - MAX_CANDIDATES) + " more"
                : "");
  }
}
