package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Loading;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.Node;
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
final class WaitSteps {
  private static final long IDLE_MILLIS = 500;
  private static final long POLL_MILLIS = 100;

  private final Stage stage;

  WaitSteps(Stage stage) {
    this.stage = stage;
  }

  void pause(Step step) {
    Deadline end = Deadline.in(step.action.get(Arg.DELAY));
    var film = new Film(step);
    do {
      stage.browsing.sleep(end.atMost(film.millisToNextFrame()));
      film.roll();
    } while (!end.passed());
    stage.browsing.renewDeadline(stage.browsing.deadline().length());
  }

  void waitFor(Step step, String code) {
    until(
        step,
        code,
        "a visible " + step.target(),
        () -> {
          if (stage.locator.isVisible(step.target())) {
            return Optional.empty();
          }
          return Optional.of(
              stage.browsing.deadline().passed() ? whyNot(step.target()) : "no visible match");
        });
  }

  private String whyNot(Target target) {
    try {
      return stage.locator.one(target).isVisible() ? "it appeared too late" : "it is hidden";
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
            stage.locator.isVisible(step.target())
                ? Optional.of("it is still there")
                : Optional.empty());
  }

  void waitForUrl(Step step, String code) {
    String pattern = step.action.get(Arg.PATTERN);
    String before = stage.link();
    until(
        step,
        code,
        "an address with " + Texts.quote(pattern),
        () -> {
          String url = stage.link();
          boolean changed = !step.action.is(Arg.AFTER_CHANGE) || !url.equals(before);
          return changed && containsGlob(url, pattern) && stage.tab().loading().isParsed()
              ? Optional.empty()
              : Optional.of(Texts.quote(stage.url(), 200));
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
          Loading loading = stage.tab().loading();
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
    expectOf(step, "to have the value " + Texts.quote(wanted, 200), Node::value, wanted::equals);
  }

  void expectChecked(Step step, boolean wanted) {
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        step.target() + " to be " + (wanted ? "checked" : "unchecked"),
        () -> {
          JsonNode state = stage.locator.one(step.target()).call("checked");
          return state.isNull()
              ? Optional.of("it cannot be checked")
              : state.asBoolean() == wanted ? Optional.empty() : Optional.of("it is not");
        });
  }

  void expectTitle(Step step) {
    String wanted = Texts.squeeze(step.action.get(Arg.TEXT));
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        "a title with " + Texts.quote(wanted, 200),
        () -> {
          stage.eyes.learnSecrets();
          return Optional.of(stage.title())
              .filter(title -> !title.contains(wanted))
              .map(title -> Texts.quote(title, 200));
        });
  }

  private void expectOf(
      Step step, String expected, Function<Node, String> read, Predicate<String> holds) {
    until(
        step,
        ErrorCodes.EXPECTATION_FAILED,
        step.target() + " " + expected,
        () ->
            Optional.of(read.apply(stage.locator.nodeOf(stage.locator.one(step.target()))))
                .filter(holds.negate())
                .map(text -> Texts.quote(text, 300)));
  }

  /**
   * @param mismatch says what was found instead, or nothing once the wait is over
   */
  private void until(Step step, String code, String expected, Supplier<Optional<String>> mismatch) {
    Deadline deadline = stage.browsing.deadline();
    var film = new Film(step);
    for (long pause = 15; ; pause = Math.min(2 * pause, POLL_MILLIS)) {
      boolean last = deadline.passed();
      Optional<String> found;
      try {
        stage.tab().requireUsable();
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
      stage.browsing.sleep(deadline.atMost(pause));
      stage.aftermath.takeIn();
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
        stage
            .photographer
            .viewport("flux")
            .ifPresent(file -> step.frames.add(new Step.Frame(millis, file)));
      }
    }
  }
}
