package io.diwall.core.page.find;

import io.diwall.Target;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.page.MaskerFailed;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.observe.Marks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.observe.PageView;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.text.RawText;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a mark into a target that will find the same element when the page is loaded again. */
public record DurableTargets(Locator locator, PageGuard guard, Marks marks, PageText text) {
  private static final int MAX_NAME = 80;

  /** A count, as in "3 commits" and "Inbox (12)". Elsewhere a number may say which one is meant. */
  private static final String COUNT = "^\\d[\\d.,]*\\s|[(\\[]\\d[\\d.,+]*[)\\]]";

  private static final String NUMBER = "(?<!\\S)\\d[\\d.,+]*(?!\\S)";

  /** Returns the target as it is, unless it is a mark whose element is still there. */
  public Target of(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() != TargetSpec.By.MARK) {
      return target;
    }
    Element element = locator.marked(spec.mark());
    Marks.Marked marked = marks.marked(spec.mark()).orElseThrow();
    if (marked.role().equals(PageNode.SECRET)) {
      return ofSecret(element, marked.name());
    }
    return of(element);
  }

  /** A hidden value goes by its place among the page's, and a QR code by its picture. */
  private Target ofSecret(Element element, String form) {
    Target all = Target.role(PageNode.SECRET, form);
    int index =
        element.call(Command.IS_PICTURE).isTrue() ? -1 : locator.allVisible(all).indexOf(element);
    return index < 0 ? of(element.whole()) : all.nth(index);
  }

  /** The first way to name an element that is seen to find it alone, or else its position. */
  public Target of(Element element) {
    PageReply names = element.call(Command.DURABLE_NAMES);
    List<Target> selectors = harmless(names.get("selectors").items()).map(Target::css).toList();
    Target target =
        selectors.stream()
            .filter(css -> css.value().startsWith("[data-testid="))
            .findFirst()
            .or(() -> byWords(element, names, selectors.isEmpty()))
            .or(() -> selectors.stream().findFirst())
            .orElseGet(() -> byPosition(names));
    return element.document().owner().map(frame -> target.inFrame(of(frame))).orElse(target);
  }

  /**
   * @param lastResort whether a role alone is better than what is left
   */
  private Optional<Target> byWords(Element element, PageReply names, boolean lastResort) {
    List<String> container = harmless(List.of(names.get("container"))).toList();
    // Of a large page, only what is called the same can stand in the way.
    boolean large = names.has("twins");
    List<Element> alike =
        Stream.concat(
                Stream.of(element),
                names.get("twins").items().stream()
                    .map(id -> element.document().element(id.asInt())))
            .toList();
    PageView view;
    try {
      view =
          guard
              .look(
                  large
                      ? ScanScope.VIEWPORT.including(Locator.withFrames(alike))
                      : ScanScope.PAGE.matching(container))
              .view();
    } catch (MaskerFailed e) {
      return Optional.empty();
    }
    PageNode node = view.nodeOf(element).orElse(null);
    if (node == null || view.withheld() || node.role.matches("generic|scrollable|iframe")) {
      return Optional.empty();
    }
    var named = new ArrayList<Target>();
    lastingNames(node, large).forEach(name -> named.add(Target.role(node.role, name)));
    if (named.isEmpty() && !lastResort) {
      return Optional.empty();
    }
    Target plain = named.isEmpty() ? Target.role(node.role) : named.get(named.size() - 1);
    // A row is better known by its words than by its dates and numbers.
    harmless(names.get("rows").items())
        .sorted(Comparator.comparing(row -> row.matches(".*\\d.*")))
        .forEach(row -> named.add(plain.inRow(row)));
    if (!large) {
      container.forEach(css -> named.add(plain.within(Target.css(css))));
      Stream.iterate(node.parent, Objects::nonNull, outer -> outer.parent)
          .filter(
              outer ->
                  outer.role.matches(
                      "form|dialog|group|region|navigation|main|banner|menu|listbox"))
          .map(
              outer ->
                  isPlain(outer.label)
                      ? Target.role(outer.role, outer.label)
                      : Target.role(outer.role))
          .forEach(outer -> named.add(plain.within(outer)));
    }
    return named.stream().filter(target -> locator.findsOnly(element, target, view)).findFirst();
  }

  /** The longest stretch of a name without counts and hidden text, then the whole name. */
  private Stream<String> lastingNames(PageNode node, boolean wholeOnly) {
    String name = node.name();
    boolean numbersAreCounts =
        node.role.matches("link|tab|menuitem|treeitem")
            || !node.find(run -> run.isText() && run.text.strip().matches(NUMBER)).isEmpty();
    String[] stretches =
        name.split(Placeholders.SECRET + "|" + COUNT + (numbersAreCounts ? "|" + NUMBER : ""), -1);
    return Stream.concat(
            Stream.of(stretches)
                .map(String::strip)
                .filter(words -> !wholeOnly && words.codePoints().anyMatch(Character::isLetter))
                .max(Comparator.comparing(String::length))
                .stream(),
            Stream.of(name))
        .distinct()
        .filter(words -> isPlain(words) && words.length() <= MAX_NAME)
        .filter(words -> text.own(words).toString().equals(words));
  }

  private Target byPosition(PageReply names) {
    RawText path = names.get("structural").text();
    // Only its first part can be the page's word.
    Target target =
        Target.css(
            text.ifHarmless(path)
                .filter(DurableTargets::isPlain)
                .orElseGet(() -> text.text(path).toString().replaceFirst("^.*[\\]#][^>]*> ", "")));
    return names.has("index") ? target.nth(Math.max(0, names.get("index").asInt())) : target;
  }

  private Stream<String> harmless(List<PageReply> words) {
    return words.stream()
        .flatMap(each -> text.ifHarmless(each.text()).stream())
        .filter(DurableTargets::isPlain);
  }

  /** Whether text would be found again as it is. */
  private static boolean isPlain(String words) {
    return !words.isBlank() && !words.contains(Placeholders.SECRET) && !words.contains("{{");
  }
}
