package io.diwall.core.handlers;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.text.SelectorWords;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Elements;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Glob;
import io.diwall.core.support.Regexes;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a step waits for or expects. All of it is judged on cleaned text. */
record Expectations(ActionSpec action, GuardedPage page) {

  /**
   * One look at what is expected.
   *
   * @param partlyHidden whether hidden text could change the answer, whatever was asked for
   */
  private record Seen(boolean holds, String found, boolean partlyHidden) {
    static Seen of(boolean holds, String found) {
      return new Seen(holds, found, false);
    }

    static Seen text(boolean holds, String shown, boolean partlyHidden) {
      return new Seen(holds, Texts.quote(shown, 300), partlyHidden);
    }
  }

  Outcome visible(boolean wanted) {
    if (action.find(Arg.DELAY).isPresent()) {
      waits().pause();
    }
    boolean present = wanted != action.is(Arg.NEGATED);
    return judge(
        (present ? "a visible " : "no visible ") + target(),
        !present,
        wordsOf(target()),
        () -> {
          boolean visible = page.find().isVisible(target());
          return Seen.of(visible, visible ? "it is still there" : present ? whyNot(target()) : "");
        });
  }

  private String whyNot(Target target) {
    try {
      return !page.deadline().passed()
          ? "no visible match"
          : page.elements().isVisible(page.find().one(target))
              ? "it appeared too late"
              : "it is hidden";
    } catch (Fault fault) {
      return fault.found();
    }
  }

  Outcome count() {
    int wanted = action.get(Arg.COUNT);
    List<String> words = wordsOf(target());
    expect(
        "to have " + wanted + (wanted == 1 ? " visible match" : " visible matches"),
        words,
        () -> {
          int count = page.find().count(target());
          return Seen.of(count == wanted, Integer.toString(count));
        });
    // Hidden matches would add to the count.
    requireJudged("a count of " + target(), false, words);
    return Outcome.DONE;
  }

  Outcome text() {
    String wanted = Texts.squeeze(action.get(Arg.TEXT));
    return expect(
        "to show " + manner() + Texts.quote(wanted, 200),
        List.of(wanted),
        () -> {
          String shown = textOf(node());
          return Seen.text(fits(shown, wanted), shown, false);
        });
  }

  Outcome match() {
    String regex = action.get(Arg.PATTERN);
    String sought = action.is(Arg.EXACT) ? "\\A(?:" + regex + ")\\z" : regex;
    return expect(
        "to match " + manner() + Texts.quote(regex, 200),
        List.of(),
        () -> {
          String shown = textOf(node());
          return Seen.text(
              Regexes.isFound(sought, shown, Deadline.inMillis(2_000)), shown, hidesSome(shown));
        });
  }

  Outcome texts() {
    List<String> wanted = action.get(Arg.TEXTS).stream().map(Texts::squeeze).toList();
    return expect(
        "to show " + manner() + listed(wanted),
        wanted,
        () -> {
          List<String> shown =
              page.find().nodesOf(target()).stream().map(Expectations::textOf).toList();
          return Seen.of(
              shown.size() == wanted.size()
                  && IntStream.range(0, shown.size())
                      .allMatch(i -> fits(shown.get(i), wanted.get(i))),
              listed(shown));
        });
  }

  Outcome value() {
    String wanted = action.get(Arg.TEXT);
    return expect(
        "to have the value " + Texts.quote(wanted, 200),
        List.of(),
        () -> {
          PageNode field = node();
          String lines =
              field.sensitive ? field.text : field.surface ? field.lines() : field.value();
          // An editor's lines count only for a value that has several.
          String shown =
              field.children.isEmpty() || wanted.contains("\n") ? lines : Texts.squeeze(lines);
          return Seen.text(shown.equals(wanted), shown, hidesSome(shown) && !wanted.isEmpty());
        });
  }

  Outcome attribute() {
    String name = action.get(Arg.NAME);
    String wanted = action.get(Arg.TEXT);
    return expect(
        "to have " + name + "=" + Texts.quote(wanted, 200),
        List.of(),
        () -> {
          return page.elements()
              .attribute(page.find().one(target()), name)
              .map(CleanText::toString)
              .map(shown -> Seen.text(shown.equals(wanted), shown, hidesSome(shown)))
              .orElse(Seen.of(false, "no such attribute"));
        });
  }

  Outcome checked(boolean wanted) {
    return expect(
        wanted ? "to be checked" : "to be unchecked",
        List.of(),
        () -> {
          Elements.Tick tick = page.elements().tick(page.find().one(target()));
          boolean holds = tick == Elements.Tick.of(wanted);
          return tick == Elements.Tick.NOT_CHECKABLE
              ? Seen.of(action.is(Arg.NEGATED), "it cannot be checked")
              : Seen.of(holds, holds ? "it is" : "it is not");
        });
  }

  Outcome enabled(boolean wanted) {
    return expect(
        wanted ? "to be enabled" : "to be disabled",
        List.of(),
        () -> {
          Element element = page.find().one(target());
          boolean enabled = page.elements().isEnabled(element);
          return page.elements().isVisible(element)
              ? Seen.of(enabled == wanted, enabled ? "it is enabled" : "it is disabled")
              : Seen.of(action.is(Arg.NEGATED), "it is hidden");
        });
  }

  Outcome title() {
    String wanted = Texts.squeeze(action.get(Arg.TEXT));
    boolean negated = action.is(Arg.NEGATED);
    return judge(
        (negated ? "no" : "a") + " title with " + manner() + Texts.quote(wanted, 200),
        negated,
        List.of(),
        () -> {
          String title = page.title();
          return Seen.text(fits(title, wanted), title, hidesSome(title));
        });
  }

  Outcome url() {
    String pattern = action.get(Arg.URL_GLOB);
    String before = page.link().toString();
    boolean negated = action.is(Arg.NEGATED);
    return judge(
        (negated ? "no" : "an") + " address with " + manner() + Texts.quote(pattern),
        negated,
        List.of(),
        () -> {
          String url = page.link().toString();
          boolean arrived =
              page.navigation().hasArrived()
                  && !(action.is(Arg.AFTER_CHANGE) && url.equals(before));
          // A path is compared with the address after its origin.
          String compared =
              action.is(Arg.EXACT) && Urls.isPath(pattern)
                  ? url.replaceFirst("^\\w+://[^/]*", "")
                  : url;
          boolean holds = arrived ? matchesGlob(compared, pattern, action.is(Arg.EXACT)) : negated;
          return Seen.text(
              holds, url, url.contains(Placeholders.PARAMETER) && pattern.contains("="));
        });
  }

  private static boolean matchesGlob(String text, String glob, boolean whole) {
    return Glob.of(whole ? glob : "*" + glob + "*").matches(text);
  }

  private Outcome expect(String predicate, List<String> words, Supplier<Seen> look) {
    boolean negated = action.is(Arg.NEGATED);
    return judge(target() + (negated ? " not " : " ") + predicate, negated, words, look);
  }

  /**
   * Looks until the answer is the wanted one. That something is not there is only known if it
   * cannot be in hidden text.
   *
   * @param words what is looked for in the page's text
   */
  private Outcome judge(String expected, boolean negated, List<String> words, Supplier<Seen> look) {
    var last = new AtomicReference<>(Seen.of(true, ""));
    Runnable requireJudged =
        () -> {
          Seen seen = requireNonNull(last.get());
          if (!seen.holds()) {
            requireJudged(expected, seen.partlyHidden(), words);
          }
        };
    try {
      waits()
          .until(
              expected,
              () -> {
                Seen seen = look.get();
                last.set(seen);
                return seen.holds() == negated ? Optional.of(seen.found()) : Optional.empty();
              });
    } catch (Fault fault) {
      if (fault.is(ErrorCodes.EXPECTATION_FAILED)) {
        requireJudged.run();
      }
      throw fault;
    }
    requireJudged.run();
    return Outcome.DONE;
  }

  private void requireJudged(String expected, boolean partlyHidden, List<String> words) {
    if (page.hidesTheAnswer(partlyHidden, words)) {
      throw waits()
          .unmet(
              expected,
              "it cannot be judged, because masking hides text that it is about",
              CleanText.of(
                  "Name the element by a selector, or expect something beside the hidden text."));
    }
  }

  private WaitSteps waits() {
    return new WaitSteps(action, page);
  }

  private PageNode node() {
    return page.find().wholeNodeOf(page.find().one(target())).node();
  }

  private static String textOf(PageNode node) {
    return Texts.squeeze(Blocks.text(node));
  }

  private static List<String> wordsOf(Target target) {
    return Specs.of(target).withContainers().stream()
        .flatMap(
            each ->
                Stream.of(
                    each.by() == TargetSpec.By.TEXT || each.by() == TargetSpec.By.LABEL
                        ? List.of(each.value())
                        : List.<String>of(),
                    each.by() == TargetSpec.By.CSS
                        ? SelectorWords.of(each.value())
                        : List.<String>of(),
                    Stream.ofNullable(each.name()).toList(),
                    Stream.ofNullable(each.row()).toList()))
        .flatMap(List::stream)
        .toList();
  }

  private boolean fits(String shown, String wanted) {
    return action.is(Arg.EXACT) ? shown.equals(wanted) : shown.contains(wanted);
  }

  private static boolean hidesSome(String shown) {
    return shown.contains(Placeholders.SECRET);
  }

  private String manner() {
    return action.is(Arg.EXACT) ? "exactly " : "";
  }

  private static String listed(List<String> texts) {
    return Texts.cut(
        texts.stream()
            .map(each -> Texts.quote(each, 80))
            .collect(Collectors.joining(", ", "[", "]")),
        600);
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
