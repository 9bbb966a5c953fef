package io.diwall.core.act;

import static java.util.Objects.requireNonNull;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.guard.ScriptAssertions;
import io.diwall.core.guard.SelectorWords;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Glob;
import io.diwall.core.support.Texts;
import io.diwall.core.text.CleanText;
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
record Expectations(
    WaitSteps waits, Locator locator, CurrentPage page, PageSecrets pageSecrets, TextGuard text) {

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

  void visible(Step step, boolean wanted) {
    if (step.action.find(Arg.DELAY).isPresent()) {
      waits.pause(step);
    }
    boolean present = wanted != step.action.is(Arg.NEGATED);
    judge(
        step,
        (present ? "a visible " : "no visible ") + step.target(),
        !present,
        wordsOf(step.target()),
        () -> {
          boolean visible = locator.isVisible(step.target());
          return Seen.of(
              visible, visible ? "it is still there" : present ? whyNot(step.target()) : "");
        });
  }

  private String whyNot(Target target) {
    try {
      return !locator.browser().deadline().passed()
          ? "no visible match"
          : locator.one(target).isVisible() ? "it appeared too late" : "it is hidden";
    } catch (Fault fault) {
      return fault.found();
    }
  }

  void count(Step step) {
    int wanted = step.action.get(Arg.COUNT);
    List<String> words = wordsOf(step.target());
    expect(
        step,
        "to have " + wanted + (wanted == 1 ? " visible match" : " visible matches"),
        words,
        () -> {
          int count = locator.count(step.target());
          return Seen.of(count == wanted, Integer.toString(count));
        });
    // Hidden matches would add to the count.
    requireJudged(step, "a count of " + step.target(), false, words);
  }

  void text(Step step) {
    String wanted = Texts.squeeze(step.action.get(Arg.TEXT));
    expect(
        step,
        "to show " + manner(step) + Texts.quote(wanted, 200),
        List.of(wanted),
        () -> {
          String shown = textOf(node(step));
          return Seen.text(fits(step, shown, wanted), shown, false);
        });
  }

  void match(Step step) {
    String regex = step.action.get(Arg.PATTERN);
    String sought = step.action.is(Arg.EXACT) ? "\\A(?:" + regex + ")\\z" : regex;
    expect(
        step,
        "to match " + manner(step) + Texts.quote(regex, 200),
        List.of(),
        () -> {
          String shown = textOf(node(step));
          return Seen.text(
              ScriptAssertions.isFound(sought, shown, Deadline.inMillis(2_000)),
              shown,
              hidesSome(shown));
        });
  }

  void texts(Step step) {
    List<String> wanted = step.action.get(Arg.TEXTS).stream().map(Texts::squeeze).toList();
    expect(
        step,
        "to show " + manner(step) + listed(wanted),
        wanted,
        () -> {
          List<String> shown =
              locator.nodesOf(step.target()).stream().map(Expectations::textOf).toList();
          return Seen.of(
              shown.size() == wanted.size()
                  && IntStream.range(0, shown.size())
                      .allMatch(i -> fits(step, shown.get(i), wanted.get(i))),
              listed(shown));
        });
  }

  void value(Step step) {
    String wanted = step.action.get(Arg.TEXT);
    expect(
        step,
        "to have the value " + Texts.quote(wanted, 200),
        List.of(),
        () -> {
          PageNode field = node(step);
          String lines =
              field.sensitive ? field.text : field.surface ? field.lines() : field.value();
          // An editor's lines count only for a value that has several.
          String shown =
              field.children.isEmpty() || wanted.contains("\n") ? lines : Texts.squeeze(lines);
          return Seen.text(shown.equals(wanted), shown, hidesSome(shown) && !wanted.isEmpty());
        });
  }

  void attribute(Step step) {
    String name = step.action.get(Arg.NAME);
    String wanted = step.action.get(Arg.TEXT);
    expect(
        step,
        "to have " + name + "=" + Texts.quote(wanted, 200),
        List.of(),
        () -> {
          Element element = locator.one(step.target());
          PageReply value = element.call("attribute", name);
          if (value.isNull()) {
            return Seen.of(false, "no such attribute");
          }
          pageSecrets.learnWhatExplains(value);
          PageNode node = locator.nodeOf(element);
          String shown =
              text.attribute(name, value.text(), node.sensitive || node.hidesSomething())
                  .toString();
          return Seen.text(shown.equals(wanted), shown, hidesSome(shown));
        });
  }

  void checked(Step step, boolean wanted) {
    expect(
        step,
        wanted ? "to be checked" : "to be unchecked",
        List.of(),
        () -> {
          PageReply state = locator.one(step.target()).call("checked");
          return state.isNull()
              ? Seen.of(step.action.is(Arg.NEGATED), "it cannot be checked")
              : Seen.of(state.isTrue() == wanted, state.isTrue() == wanted ? "it is" : "it is not");
        });
  }

  void enabled(Step step, boolean wanted) {
    expect(
        step,
        wanted ? "to be enabled" : "to be disabled",
        List.of(),
        () -> {
          Element element = locator.one(step.target());
          boolean enabled = !element.call("disabled").isTrue();
          return element.isVisible()
              ? Seen.of(enabled == wanted, enabled ? "it is enabled" : "it is disabled")
              : Seen.of(step.action.is(Arg.NEGATED), "it is hidden");
        });
  }

  void title(Step step) {
    String wanted = Texts.squeeze(step.action.get(Arg.TEXT));
    boolean negated = step.action.is(Arg.NEGATED);
    judge(
        step,
        (negated ? "no" : "a") + " title with " + manner(step) + Texts.quote(wanted, 200),
        negated,
        List.of(),
        () -> {
          pageSecrets.learn();
          String title = page.title();
          return Seen.text(fits(step, title, wanted), title, hidesSome(title));
        });
  }

  void url(Step step) {
    String pattern = step.action.get(Arg.URL_GLOB);
    String before = page.link().toString();
    boolean negated = step.action.is(Arg.NEGATED);
    judge(
        step,
        (negated ? "no" : "an") + " address with " + manner(step) + Texts.quote(pattern),
        negated,
        List.of(),
        () -> {
          String url = page.link().toString();
          boolean arrived =
              locator.browser().tab().loading().isParsed()
                  && !(step.action.is(Arg.AFTER_CHANGE) && url.equals(before));
          // A path is compared with the address after its origin.
          String compared =
              step.action.is(Arg.EXACT) && Urls.isPath(pattern)
                  ? url.replaceFirst("^\\w+://[^/]*", "")
                  : url;
          boolean holds =
              arrived ? matchesGlob(compared, pattern, step.action.is(Arg.EXACT)) : negated;
          return Seen.text(
              holds, url, url.contains(Placeholders.PARAMETER) && pattern.contains("="));
        });
  }

  private static boolean matchesGlob(String text, String glob, boolean whole) {
    return Glob.of(whole ? glob : "*" + glob + "*").matches(text);
  }

  private void expect(Step step, String predicate, List<String> words, Supplier<Seen> look) {
    boolean negated = step.action.is(Arg.NEGATED);
    judge(step, step.target() + (negated ? " not " : " ") + predicate, negated, words, look);
  }

  /**
   * Looks until the answer is the wanted one. That something is not there is only known if it
   * cannot be in hidden text.
   *
   * @param words what is looked for in the page's text
   */
  private void judge(
      Step step, String expected, boolean negated, List<String> words, Supplier<Seen> look) {
    var last = new AtomicReference<>(Seen.of(true, ""));
    Runnable requireJudged =
        () -> {
          Seen seen = requireNonNull(last.get());
          if (!seen.holds()) {
            requireJudged(step, expected, seen.partlyHidden(), words);
          }
        };
    try {
      waits.until(
          step,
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
  }

  /** A model is told nothing that depends on hidden text. */
  private void requireJudged(Step step, String expected, boolean partlyHidden, List<String> words) {
    if (!step.fromModel
        && (partlyHidden
            || locator.retry(() -> words.stream().anyMatch(locator.guard()::hidesWords)))) {
      throw waits.unmet(
          step,
          expected,
          "it cannot be judged, because masking hides text that it is about",
          CleanText.of(
              "Name the element by a selector, or expect something beside the hidden text."));
    }
  }

  private PageNode node(Step step) {
    return locator.wholeNodeOf(locator.one(step.target()));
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

  private static boolean fits(Step step, String shown, String wanted) {
    return step.action.is(Arg.EXACT) ? shown.equals(wanted) : shown.contains(wanted);
  }

  private static boolean hidesSome(String shown) {
    return shown.contains(Placeholders.SECRET);
  }

  private static String manner(Step step) {
    return step.action.is(Arg.EXACT) ? "exactly " : "";
  }

  private static String listed(List<String> texts) {
    return Texts.cut(
        texts.stream()
            .map(each -> Texts.quote(each, 80))
            .collect(Collectors.joining(", ", "[", "]")),
        600);
  }
}
