package io.diwall.core.observe;

import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.image.Box;
import io.diwall.core.text.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Gives controls their numbers, and says which element a number stands for. */
public final class Marks {
  /** Past this many, the marks that were seen longest ago go stale. */
  private static final int MAX_REMEMBERED = 20_000;

  /** A marked element, and what it was when it was last shown. */
  public record Marked(Element element, String role, String name, String clue, boolean unseen) {
    Marked(PageNode node) {
      this(
          node.element,
          node.role,
          Texts.cut(node.name(), 200),
          Texts.cut(node.clue, 200),
          node.invisible);
    }

    public String describe() {
      return role + (name.isEmpty() ? PageNode.clued(clue) : " " + Texts.quote(name, 60));
    }
  }

  private final Map<Integer, Marked> elements = new HashMap<>();
  private final Map<Element, Integer> numbers = new LinkedHashMap<>(64, 0.75f, true);
  private int last;
  private boolean lifelong;
  private boolean captured;

  /** From now on a number stays with its element, and is never given again. */
  public void keepForLife() {
    lifelong = true;
    elements.clear();
    last = 0;
  }

  /** Whether a scenario's number has no marked capture to refer to, and must be counted now. */
  public boolean needCounting() {
    return !lifelong && !captured;
  }

  public Optional<Marked> marked(int number) {
    return Optional.ofNullable(elements.get(number));
  }

  public Optional<Element> element(int number) {
    return marked(number).map(Marked::element);
  }

  /** Numbers the controls of a view that is going to be shown. */
  public void number(PageView view, Predicate<PageNode> offScreenToo) {
    if (lifelong) {
      view.root()
          .find(
              node ->
                  node.isOffered()
                      && !node.invisible
                      && (node.onScreen ? node.reachable : offScreenToo.test(node)))
          .forEach(this::numberForLife);
      view.root()
          .find(
              node ->
                  node.isSecret() && !node.invisible && (node.onScreen || offScreenToo.test(node)))
          .forEach(this::numberForLife);
    } else {
      count(view);
      captured = true;
    }
  }

  /**
   * Counts from 1 as the scenario format does: its own kinds of control first, then those in shadow
   * roots, then further kinds, then those added since the first release. A covered one takes its
   * number there too, but shows no mark.
   */
  public void count(PageView view) {
    Box screen = new Box(0, 0, view.viewport().width(), view.viewport().height());
    Predicate<PageNode> classic =
        node ->
            node.control == PageNode.Control.CLASSIC && node.element.document().owner().isEmpty();
    List<PageNode> controls =
        view.root()
            .find(
                node ->
                    node.isControl()
                        && (classic.test(node) ? node.box.intersects(screen) : node.reachable));
    controls.sort(
        Comparator.comparingInt(
            node ->
                node.control == PageNode.Control.ADDED
                    ? 3
                    : !classic.test(node) ? 2 : node.inShadow ? 1 : 0));
    elements.clear();
    for (PageNode node : controls) {
      elements.put(elements.size() + 1, new Marked(node));
      node.mark = node.reachable ? elements.size() : 0;
    }
  }

  /** Lets the number of a control of the page before stand for the same control on this one. */
  void carryOver(int number, PageNode node) {
    if (number != node.mark) {
      elements.put(number, new Marked(node));
    }
  }

  private void numberForLife(PageNode node) {
    Integer number = numbers.get(node.element);
    node.mark = number != null ? number : ++last;
    numbers.put(node.element, node.mark);
    elements.put(node.mark, new Marked(node));
    if (numbers.size() > MAX_REMEMBERED) {
      elements.remove(numbers.remove(numbers.keySet().iterator().next()));
    }
  }

  /** Lets go of the elements of a document that its tab has left. */
  public void forgetAllBut(PageDocument current) {
    Predicate<Element> left =
        element -> {
          PageDocument top = element.document();
          while (top.owner().isPresent()) {
            top = top.owner().get().document();
          }
          return !top.tab().isOpen() || (top.tab().equals(current.tab()) && !top.equals(current));
        };
    if (numbers.keySet().removeIf(left)) {
      elements.values().removeIf(marked -> left.test(marked.element()));
    }
  }
}
