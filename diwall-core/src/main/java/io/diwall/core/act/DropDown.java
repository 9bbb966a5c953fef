package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One use of a list that the page draws: open it, filter it if it can be, click the option itself,
 * and check what it then shows. Options are told apart by their cleaned text alone.
 */
final class DropDown {
  private static final long OPENING_MILLIS = 400;
  private static final long FILTERING_MILLIS = 2_000;
  private static final long SHOWING_MILLIS = 1_500;

  /** Kept back from the deadline, to leave the list as it was found. */
  private static final long TIDYING_MILLIS = 300;

  /**
   * @param ticks whether being chosen is more than being under the mouse
   */
  private record Option(PageNode node, boolean chosen, boolean ticks, boolean disabled) {}

  /**
   * @param words what the control shows beside its options, run by run
   * @param values what its fields hold, which may only have been typed there
   */
  private record Look(
      List<Option> options, Optional<Element> filter, List<String> words, List<String> values) {
    boolean shows(String text) {
      String all = shown();
      return Pattern.compile(
              "(?iu)(?<![\\p{L}\\p{N}])" + Pattern.quote(text) + "(?![\\p{L}\\p{N}])")
          .matcher(all)
          .find();
    }

    String shown() {
      return Stream.concat(words.stream(), values.stream()).collect(Collectors.joining(" "));
    }
  }

  private final ChoiceSteps with;
  private final BrowsingContext browser;
  private final Step step;
  private final Element control;
  private final PageReply facts;
  private final Set<String> offered = new LinkedHashSet<>();
  private boolean filtered;
  private boolean clicked;

  DropDown(ChoiceSteps with, Step step, Element control) {
    this.with = with;
    this.browser = with.browser();
    this.step = step;
    this.control = control;
    this.facts = control.call("beginChoice");
  }

  void choose(List<String> wanted) {
    if (facts.is("unfit") || wanted.contains("")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a list, and the label of an option",
          with.locator().describe(List.of(control)),
          "Nothing was done. Name the control that opens the list.");
    }
    for (int i = 0; i < wanted.size(); i++) {
      boolean more = i + 1 < wanted.size();
      try {
        choose(wanted.get(i), i > 0);
      } catch (Rejected gone) {
        if (more || control.exists() || !clicked) {
          throw gone;
        }
        step.note("the page replaced the list after the click, so it could not be read back");
        return;
      } catch (Fault fault) {
        if (!fault.is(ErrorCodes.OPTION_NOT_FOUND)) {
          throw fault;
        }
        close();
        throw i == 0
            ? fault
            : new Fault(
                fault.code(),
                fault.expected(),
                fault.found(),
                "The options before it were chosen.");
      }
    }
    Look last = close();
    for (String text : wanted.subList(0, wanted.size() - 1)) {
      boolean dropped =
          facts.is("standing")
              ? match(last, text).filter(option -> !option.chosen()).isPresent()
              : last.shows(wanted.get(wanted.size() - 1)) && !last.shows(text);
      if (dropped) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "the list to show every option",
            shown(last),
            "It may take one option only.");
      }
    }
    if (!last.shown().isEmpty() && !facts.is("standing")) {
      step.note("the list now shows %s", with.guard().own(last.shown()).quoted(200));
    }
  }

  private void choose(String text, boolean adding) {
    clicked = false;
    Look before = look();
    if (adding ? !isOpen(before) : (before.options().isEmpty() && !facts.is("open"))) {
      with.locator()
          .retry(
              () -> {
                with.mouse().clickOnce(step, control);
                return control;
              });
    }
    boolean shownAlready = before.words().stream().anyMatch(text::equalsIgnoreCase);
    Optional<Option> option = find(text, shownAlready);
    if (option.isPresent() && !(option.get().chosen() && (shownAlready || facts.is("standing")))) {
      click(option.get(), text);
      confirm(text, before);
    }
  }

  /** Empty if the option is chosen already, and so no longer offered. */
  private Optional<Option> find(String text, boolean shownAlready) {
    Deadline end = Deadline.inMillis(Math.max(0, browser.deadline().millisLeft() - TIDYING_MILLIS));
    Deadline opening = Deadline.inMillis(OPENING_MILLIS);
    boolean rewound = false;
    String firstWord = text.replaceFirst("(?s)(?<=.{3})[^\\p{L}\\p{N}].*", "");
    Deadline filtering = end;
    while (true) {
      Look look = look();
      Optional<Option> match = match(look, text);
      if (!filtered || match.isPresent()) {
        look.options().forEach(option -> offered.add(option.node().content()));
      }
      if (match.isPresent()) {
        return match;
      }
      if (shownAlready && !look.options().isEmpty()) {
        return Optional.empty();
      }
      if (!filtered
          && look.filter().isPresent()
          && (opening.passed() || !look.options().isEmpty())) {
        type(look.filter().get(), text);
        filtering =
            firstWord.equals(text)
                ? end
                : Deadline.inMillis(Math.min(FILTERING_MILLIS, end.millisLeft() / 2));
        continue;
      }
      if (filtering.passed() && !end.passed() && look.filter().isPresent()) {
        // A label can say more than what the list is searched by, as in "Lyon (Rhône)".
        type(look.filter().get(), firstWord);
        filtering = end;
        continue;
      }
      if (end.passed()) {
        throw ChoiceSteps.noSuchOption(
            offered.isEmpty() ? "no option appeared" : ChoiceSteps.only(List.copyOf(offered)));
      }
      boolean scrolled = !look.options().isEmpty() && scroll(look.options().get(0), !rewound);
      rewound |= !look.options().isEmpty();
      if (!scrolled) {
        browser.sleep(end.atMost(50));
      }
    }
  }

  private static boolean scroll(Option option, boolean fromTop) {
    try {
      return option.node().element.call("scrollOptions", fromTop).isTrue();
    } catch (Rejected redrawn) {
      return true;
    }
  }

  /**
   * By its name, then by one of its lines, each exactly before in any case. Never by a part of one.
   */
  private Optional<Option> match(Look look, String text) {
    List<Predicate<PageNode>> ways =
        List.of(
            node -> node.content().equals(text) || node.name().equals(text),
            node -> node.content().equalsIgnoreCase(text) || node.name().equalsIgnoreCase(text),
            node -> node.lines().lines().map(Texts::squeeze).anyMatch(text::equalsIgnoreCase));
    for (Predicate<PageNode> way : ways) {
      List<Option> matches =
          look.options().stream()
              .filter(option -> !option.node().hidesSomething() && way.test(option.node()))
              .toList();
      if (matches.stream().map(option -> option.node().content()).distinct().count() > 1) {
        throw new Fault(
            ErrorCodes.TARGET_AMBIGUOUS,
            "one option " + Texts.quote(text, 60),
            ChoiceSteps.only(matches.stream().map(option -> option.node().content()).toList())
                .substring("only ".length()),
            "Nothing was chosen. Give its whole label.");
      }
      if (!matches.isEmpty()) {
        return matches.stream().min(Comparator.comparing(Option::disabled));
      }
    }
    return Optional.empty();
  }

  private void type(Element filter, String text) {
    with.fields().refuseSecrets(Field.inspect(filter));
    filtered = true;
    step.acted = true;
    if (filter.call("takeFilter").isTrue()) {
      // Only the last character comes as a key, so that the list is filtered once.
      int last = text.offsetByCodePoints(text.length(), -1);
      if (last > 0) {
        browser.tab().input().insert(text.substring(0, last));
      }
      with.fields().refuseSecrets(with.fields().focused());
      browser.tab().input().type(text.substring(last));
    }
  }

  /**
   * A list that is still filtering or sliding in draws its options anew, so each try finds it
   * again.
   */
  private void click(Option first, String text) {
    if (first.disabled()) {
      close();
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "an option that can be chosen",
          "a disabled one",
          "It was not chosen.");
    }
    with.locator()
        .retry(
            () -> {
              Element option =
                  match(look(), text)
                      .orElseThrow(() -> ChoiceSteps.noSuchOption("it went away"))
                      .node()
                      .element;
              try {
                with.mouse().clickOnce(step, option);
              } catch (Rejected redrawn) {
                throw MouseAim.moving(step.target());
              }
              return option;
            });
    clicked = true;
  }

  private void confirm(String text, Look before) {
    Deadline patience =
        Deadline.inMillis(
            Math.min(SHOWING_MILLIS, Math.max(TIDYING_MILLIS, browser.deadline().millisLeft())));
    while (true) {
      control.call("nextFrame");
      Look look = look();
      Optional<Option> still = match(look, text);
      // While the option is on offer, the words in a filter are only what was typed there.
      boolean taken =
          still.isPresent()
              ? (still.get().chosen() && (facts.is("standing") || still.get().ticks()))
                  || (!filtered && look.shows(text) && !before.shows(text))
              : look.shows(text);
      // A list may show its choice in other words, such as a count or a code.
      if (taken
          || (patience.passed()
              && !look.shown().isEmpty()
              && !look.shown().equals(before.shown())
              && !filtered
              && offered.stream().noneMatch(look::shows))) {
        filtered = false;
        return;
      }
      if (patience.passed()) {
        throw new Fault(
            ErrorCodes.NO_EFFECT,
            "the list to show " + Texts.quote(text, 200),
            shown(look),
            "The option was clicked once. Look at the page before you choose again.");
      }
      browser.sleep(patience.atMost(30));
    }
  }

  private static String shown(Look look) {
    return "it shows " + Texts.quote(look.shown(), 200);
  }

  /**
   * Takes back what was typed. Escape is pressed only on an open list, or it might close a dialog.
   */
  private Look close() {
    if (filtered) {
      control.document().call("restoreFilter");
    }
    Look look = look();
    if (!facts.is("standing") && isOpen(look)) {
      browser.tab().input().press("Escape");
      control.call("nextFrame");
      look = look();
    }
    return look;
  }

  /** Other words may have appeared beside a list without roles, which are no options. */
  private boolean isOpen(Look look) {
    return look.options().stream()
        .map(Option::node)
        .filter(node -> offered.contains(node.content()))
        .limit(1)
        .anyMatch(node -> control.call("staysOpen", node.element.id()).isTrue());
  }

  private Look look() {
    PageDocument document = control.document();
    Element box = document.element(facts.get("box"));
    PageReply offer = control.call("offeredOptions", box.id());
    List<PageReply> items = offer.get("options").items();
    List<Element> elements =
        Stream.concat(
                box.withFrames().stream(),
                items.stream().map(item -> document.element(item.get("id"))))
            .toList();
    var nodes = new HashMap<Element, PageNode>();
    with.locator()
        .guard()
        .look(ScanScope.VIEWPORT.including(elements))
        .view()
        .readable()
        .root()
        .forEach(
            node -> {
              if (!node.isText()) {
                nodes.putIfAbsent(node.element, node);
              }
            });
    var options = new ArrayList<Option>();
    for (PageReply item : items) {
      PageNode node = nodes.get(document.element(item.get("id")));
      if (node != null) {
        options.add(new Option(node, item.is("chosen"), item.is("ticks"), item.is("disabled")));
      }
    }
    var runs = new ArrayList<PageNode>();
    if (nodes.containsKey(box)) {
      gather(nodes.get(box), options.stream().map(Option::node).collect(Collectors.toSet()), runs);
    }
    return new Look(
        options,
        offer.has("filter") ? Optional.of(document.element(offer.get("filter"))) : Optional.empty(),
        runs.stream().filter(PageNode::isText).map(run -> Texts.squeeze(run.text)).toList(),
        runs.stream().filter(run -> run.field).map(run -> Texts.squeeze(run.text)).toList());
  }

  /** What is only announced to screen readers, or kept in a list out of sight, is not shown. */
  private static void gather(PageNode node, Set<PageNode> options, List<PageNode> runs) {
    if (options.contains(node)
        || node.message
        || node.role.equals("log")
        || node.tag.equals("select")) {
      return;
    }
    if (!node.text.isBlank() && !node.invisible) {
      runs.add(node);
    }
    node.children.forEach(child -> gather(child, options, runs));
  }
}
