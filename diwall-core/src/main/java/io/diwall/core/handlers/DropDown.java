package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Field;
import io.diwall.core.page.input.Lists;
import io.diwall.core.page.input.Lists.Option;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.ArrayList;
import java.util.Comparator;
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

  private final ActionSpec action;
  private final GuardedPage page;
  private final Element control;
  private final Lists.Drawn list;
  private final Set<String> offered = new LinkedHashSet<>();
  private boolean filtered;
  private boolean clicked;

  DropDown(ActionSpec action, GuardedPage page, Element control) {
    this.action = action;
    this.page = page;
    this.control = control;
    this.list = page.lists().begin(control);
  }

  Outcome choose(List<String> wanted) {
    if (list.unfit() || wanted.contains("")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a list, and the label of an option",
          page.find().describe(List.of(control)),
          "Nothing was done. Name the control that opens the list.");
    }
    for (int i = 0; i < wanted.size(); i++) {
      boolean more = i + 1 < wanted.size();
      try {
        choose(wanted.get(i), i > 0);
      } catch (Rejected gone) {
        if (more || page.elements().exists(control) || !clicked) {
          throw gone;
        }
        return Outcome.noting(
            "the page replaced the list after the click, so it could not be read back");
      } catch (Fault fault) {
        if (!fault.is(ErrorCodes.OPTION_NOT_FOUND, ErrorCodes.TARGET_AMBIGUOUS)) {
          throw fault;
        }
        tidyUp();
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
          list.standing()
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
    return last.shown().isEmpty() || list.standing()
        ? Outcome.DONE
        : Outcome.noting("the list now shows %s", page.clean(last.shown()).quoted(200));
  }

  private void choose(String text, boolean adding) {
    clicked = false;
    Look before = look();
    if (adding ? !isOpen(before) : (before.options().isEmpty() && !list.open())) {
      page.retry(() -> new ClickSteps(action, page).clickOnce(control));
    }
    boolean shownAlready = before.words().stream().anyMatch(text::equalsIgnoreCase);
    Optional<Option> option = find(text, shownAlready);
    if (option.isPresent() && !(option.get().chosen() && (shownAlready || list.standing()))) {
      click(option.get(), text);
      confirm(text, before);
    }
  }

  /** Empty if the option is chosen already, and so no longer offered. */
  private Optional<Option> find(String text, boolean shownAlready) {
    Deadline end = Deadline.inMillis(Math.max(0, page.deadline().millisLeft() - TIDYING_MILLIS));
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
            offered.isEmpty()
                ? "no option appeared"
                : "only " + ChoiceSteps.listed(List.copyOf(offered)));
      }
      boolean scrolled =
          !look.options().isEmpty() && page.lists().scrollOn(look.options().get(0), !rewound);
      rewound |= !look.options().isEmpty();
      if (!scrolled) {
        page.sleep(end.atMost(50));
      }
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
            ChoiceSteps.listed(matches.stream().map(option -> option.node().content()).toList()),
            "Nothing was chosen. Give its whole label.");
      }
      if (!matches.isEmpty()) {
        return matches.stream().min(Comparator.comparing(Option::disabled));
      }
    }
    return Optional.empty();
  }

  private void type(Element filter, String text) {
    Field field = page.fields().inspect(filter);
    field.refuseSecrets();
    filtered = true;

    if (page.lists().takeFilter(filter)) {
      // Only the last character comes as a key, so that the list is filtered once.
      int last = text.offsetByCodePoints(text.length(), -1);
      if (last > 0) {
        page.keyboard().insert(field, text.substring(0, last));
      }
      Field focused = page.fields().focused();
      focused.refuseSecrets();
      page.keyboard().type(focused, text.substring(last));
    }
  }

  /**
   * A list that is still filtering or sliding in draws its options anew, so each try finds it
   * again.
   */
  private void click(Option first, String text) {
    if (first.disabled()) {
      tidyUp();
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "an option that can be chosen",
          "a disabled one",
          "It was not chosen.");
    }
    page.retry(
        () -> {
          Element option =
              match(look(), text)
                  .orElseThrow(() -> ChoiceSteps.noSuchOption("it went away"))
                  .node()
                  .element;
          try {
            new ClickSteps(action, page).clickOnce(option);
          } catch (Rejected redrawn) {
            throw MouseAim.moving(target());
          }
          return option;
        });
    clicked = true;
  }

  private void confirm(String text, Look before) {
    Deadline patience =
        Deadline.inMillis(
            Math.min(SHOWING_MILLIS, Math.max(TIDYING_MILLIS, page.deadline().millisLeft())));
    while (true) {
      page.elements().awaitFrame(control);
      Look look = look();
      Optional<Option> still = match(look, text);
      // While the option is on offer, the words in a filter are only what was typed there.
      boolean taken =
          still.isPresent()
              ? (still.get().chosen() && (list.standing() || still.get().ticks()))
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
      page.sleep(patience.atMost(30));
    }
  }

  private static String shown(Look look) {
    return "it shows " + Texts.quote(look.shown(), 200);
  }

  /** After a failure, which must be the one that is reported however the page then behaves. */
  private void tidyUp() {
    try {
      page.within(
          Deadline.inMillis(SHOWING_MILLIS),
          () -> {
            Look look = close();
            if (offered.isEmpty() && !list.open() && page.lists().begin(control).open()) {
              // What it unfolded was no list.
              clickAgain();
            }
            return look;
          });
    } catch (Rejected redrawn) {
      // The list has gone by itself.
    }
  }

  /** Takes back what was typed, and closes the list if it is open. */
  private Look close() {
    if (filtered) {
      page.lists().restoreFilter(list);
    }
    Look look = look();
    for (Runnable way : waysToClose()) {
      if (!list.standing() && isOpen(look)) {
        way.run();
        page.elements().awaitFrame(control);
        look = look();
      }
    }
    return look;
  }

  /** Escape would close a dialog too, with all that was typed into it. */
  private List<Runnable> waysToClose() {
    return page.lists().liesInALayer(list)
        ? List.of(this::clickAgain, () -> page.lists().leave(list))
        : List.of(() -> page.keyboard().press("Escape"));
  }

  private void clickAgain() {
    try {
      new ClickSteps(action, page).clickOnce(control);
    } catch (Fault fault) {
      // A list may lie over its own control.
      if (!fault.is(ErrorCodes.TARGET_COVERED, ErrorCodes.TARGET_NOT_FOUND)) {
        throw fault;
      }
    }
  }

  /** Other words may have appeared beside a list without roles, which are no options. */
  private boolean isOpen(Look look) {
    return look.options().stream()
        .map(Option::node)
        .filter(node -> offered.contains(node.content()))
        .limit(1)
        .anyMatch(node -> page.lists().isOpenAround(list, node));
  }

  private Look look() {
    Lists.Offer offer = page.lists().offer(list);
    Set<PageNode> options = offer.options().stream().map(Option::node).collect(Collectors.toSet());
    var runs = new ArrayList<PageNode>();
    offer.box().ifPresent(box -> gather(box, options, runs));
    return new Look(
        offer.options(),
        offer.filter(),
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

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
