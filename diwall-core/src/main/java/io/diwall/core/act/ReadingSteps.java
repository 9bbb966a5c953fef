package io.diwall.core.act;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.UserScript;
import io.diwall.core.observe.Blocks;
import io.diwall.core.secrets.Cleaner;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.nio.file.Path;
import java.util.Optional;

/** Steps that bring something back from the page: text, a script's value, a capture. */
final class ReadingSteps {
  private static final int MAX_TEXT = 1 << 20;

  private final Stage stage;

  ReadingSteps(Stage stage) {
    this.stage = stage;
  }

  void read(Step step) {
    String text =
        Blocks.text(
            stage.locator.retry(() -> stage.locator.nodeOf(stage.locator.one(step.target()))));
    if (text.length() > MAX_TEXT) {
      step.note("the text was cut at 1 MB");
    }
    step.value = TextNode.valueOf(Texts.cut(text, MAX_TEXT));
  }

  void evaluate(Step step) {
    Cleaner cleaner = stage.guards.cleaner();
    // A script can return what a field or cookie holds, or put something new there.
    stage.eyes.learnWhatCanBe();
    step.acted = true;
    UserScript.Result result =
        UserScript.rawResult(
            stage.tab(),
            step.action.get(Arg.SCRIPT),
            step.parameters,
            error -> {
              stage.eyes.learnWhatCanBe();
              return cleaner.message(error);
            });
    stage.eyes.learnWhatExplains(result.value().toString());
    step.value = cleaner.value(result.value());
    step.valueWasStringified = result.asText();
    Optional<String> unmet =
        ScriptAssertions.unmet(step.action, result.value(), stage.browsing.deadline());
    if (unmet.isPresent()) {
      throw new Fault(
          ErrorCodes.EXPECTATION_FAILED,
          unmet.get(),
          Texts.cut(step.value.toString(), 500),
          "The script ran once and was not repeated.");
    }
  }

  void capture(Step step) {
    String name = stage.guards.cleaner().text(step.action.get(Arg.NAME));
    stage.tab().requireUsable();
    Optional<Path> file =
        step.action.is(Arg.MARKED)
            ? stage.photographer.marked(true).flatMap(shot -> shot.save(name))
            : stage.photographer.page(name);
    step.capture = file.orElse(null);
    if (file.isEmpty()) {
      step.note("the capture was withheld, because it could not be masked");
    }
  }
}
