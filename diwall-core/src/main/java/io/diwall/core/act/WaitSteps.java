package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Loading;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Pauses, waits and expectations. All of them see cleaned text only. */
record WaitSteps(
    BrowsingContext browser,
    Locator locator,
    CurrentPage page,
    PageSecrets pageSecrets,
    StepEffects effects,
    Photographer photographer) {
  private static final long IDLE_MILLIS = 500;
  private static final long POLL_MILLIS = 100;

  void pause(Step step) {
    Deadline end = Deadline.in(step.action.get(Arg.DELAY));
    var film = new Film(step);
    do {
      browser.sleep(end.atMost(film.millisToNextFrame()));
      film.roll();
    } while (!end.passed());
    browser.renewDeadline(browser.deadline().length());
  }

  void waitFor(Step step, String code) {
    until(
        step,
        code,
        "a visible " + step.target(),
        () -> {
          if (locator.isVisible(step.target())) {
            return Optional.empty();
          }
          return Optional.of(
              browser.deadline().passed() ? whyNot(step.target()) : "no visible match");
        });
  }

  private String whyNot(Target target) {
    try {
      return locator.one(target).isVisible() ? "it appeared too late" : "it is hidden";
    } catch (Fault fault) {
      return fault.found();
    }
  }

  void waitForAbsence(Step step, String code) {
    if (step.action.find(Arg.DELAY).isPresent()) {
      pause(step);
    }
    until(
        step,
        code,
        "no visible " + step.target(),
        () ->
            locator.isVisible(step.target()) ? Optional.of("it is still there") : Optional.empty());
  }

  void waitForUrl(Step step, String code) {
    String pattern = step.action.get(Arg.URL_GLOB);
    String before = page.link().toString();
    until(
        step,
        code,
        "an address with " + Texts.quote(pattern),
        () -> {
          String url = page.link().toString();
          boolean changed = !step.action.is(Arg.AFTER_CHANGE) || !url.equals(before);
          return changed && containsGlob(url, pattern) && browser.tab().loading().isParsed()
              ? Optional.empty()
              : Optional.of(page.url().quoted(200).toString());
        });
  }

  private static boolean containsGlob(String text, String glob) {
    int from = 0;
    for (String part : glob.split("\\*", -1)) {
      from = text.indexOf(part, from);
      if (from < 0) {
        return false;
      }
      from += part.length();
    }
    return true;
  }

  void waitForNetworkIdle(Step step) {
    long longAgo = System.nanoTime() - Duration.ofDays(1).toNanos();
    until(
        step,
        ErrorCodes.TIMEOUT,
        "half a second without requests",
        () -> {
          Loading loading = browser.tab().loading();
          return loading.isParsed() && loading.isQuiet(longAgo, IDLE_MILLIS)
              ? Optional.empty()
              : Optional.of("the page keeps the network busy; wait for an element instead");
        });
  }

  void expectText(Step step) {
    String wanted = Texts.squeeze(step.action.get(Arg.TEXT));
    expectOf(
        step,
        "to show " + Texts.quote(wanted, 200),
        node -> Texts.squeeze(Blocks.text(node)),
        text -> text.contains(wanted));
  }

  void expectValue(Step step) {
    String wanted = step.action.get(Arg.TEXT);
    expectOf(
        step,
        "to have the value " + Texts.quote(wanted, 200),
        node -> valueOf(node, wanted),
        wanted::equals);
  }

  /** An editor's lines count only for a value that has several. */
  private static String valueOf(PageNode node, String wanted) {
    String value = node.surface ? node.lines() : node.value();
    return node.children.isEmpty() || wanted.contains("\n") ? value : Texts.squeeze(value);
  }

  void expectChecked(Step step, boolean wanted) {
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        step.target() + " to be " + (wanted ? "checked" : "unchecked"),
        () -> {
          PageReply state = locator.one(step.target()).call("checked");
          return state.isNull()
              ? Optional.of("it cannot be checked")
              : state.isTrue() == wanted ? Optional.empty() : Optional.of("it is not");
        });
  }

  void expectTitle(Step step) {
    String wanted = Texts.squeeze(step.action.get(Arg.TEXT));
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        "a title with " + Texts.quote(wanted, 200),
        () -> {
          pageSecrets.learn();
          return Optional.of(page.title())
              .filter(title -> !title.contains(wanted))
              .map(title -> Texts.quote(title, 200));
        });
  }

  private void expectOf(
      Step step, String expected, Function<PageNode, String> read, Predicate<String> holds) {
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        step.target() + " " + expected,
        () ->
            Optional.of(read.apply(locator.wholeNodeOf(locator.one(step.target()))))
                .filter(holds.negate())
                .map(text -> Texts.quote(text, 300)));
  }

  /**
   * @param mismatch says what was found instead, or nothing once the wait is over
   */
  private void until(Step step, String code, String expected, Supplier<Optional<String>> mismatch) {
    Deadline deadline = browser.deadline();
    var film = new Film(step);
    for (long pause = 15; ; pause = Math.min(2 * pause, POLL_MILLIS)) {
      boolean last = deadline.passed();
      Optional<String> found;
      try {
        browser.tab().requireUsable();
        found = mismatch.get();
      } catch (Fault fault) {
        if (!fault.is(ErrorCodes.TARGET_NOT_FOUND, ErrorCodes.CAPTURE_WITHHELD)) {
          throw fault;
        }
        found = Optional.of(fault.found());
      }
      if (found.isEmpty()) {
        return;
      }
      if (last) {
        throw new Fault(
            code,
            expected + " within " + deadline,
            found.get(),
            "Look at the step's capture. If the page is only slow, raise the timeout.");
      }
      browser.sleep(deadline.atMost(pause));
      effects.takeIn();
      film.roll();
    }
  }

  /** Takes a capture at each interval of a wait, if the step asks for that. */
  private final class Film {
    private final Step step;
    private final long start = System.nanoTime();
    private Deadline next;

    Film(Step step) {
      this.step = step;
      this.next = Deadline.in(step.captureInterval.orElse(Duration.ofDays(365)));
    }

    long millisToNextFrame() {
      return next.millisLeft() + 1;
    }

    void roll() {
      if (next.passed()) {
        next = Deadline.in(next.length());
        long millis = (System.nanoTime() - start) / 1_000_000;
        photographer
            .viewport("flux")
            .ifPresent(file -> step.frames.add(new Step.Frame(millis, file)));
      }
    }
  }
}
