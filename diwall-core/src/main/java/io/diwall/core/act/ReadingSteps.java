package io.diwall.core.act;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.UserScript;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.guard.ScriptAssertions;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.guard.WholeText;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.core.wire.Json;
import io.diwall.internal.Arg;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Steps that bring something back from the page: text, a script's value, a capture. */
record ReadingSteps(
    BrowsingContext browser,
    Locator locator,
    PageSecrets pageSecrets,
    Photographer photographer,
    TextGuard cleaner) {
  private static final int MAX_TEXT = 1 << 20;

  void read(Step step) {
    String text =
        locator.retry(
            () -> {
              try (var whole = WholeText.of(locator.one(step.target()), locator.guard())) {
                PageNode node = locator.nodeOf(whole.element());
                if (whole.partial()) {
                  step.note("only the lines that the editor draws were read");
                }
                return Blocks.text(node);
              }
            });
    if (text.length() > MAX_TEXT) {
      step.note("the text was cut at 1 MB");
    }
    step.value = TextNode.valueOf(Texts.cut(text, MAX_TEXT));
  }

  void readTable(Step step) {
    PageNode table = locator.retry(() -> locator.nodeOf(locator.one(step.target())));
    step.rows =
        outermost(table, "row")
            .map(
                row ->
                    outermost(row, "cell|gridcell|columnheader|rowheader")
                        .map(cell -> Blocks.text(cell).strip())
                        .toList())
            .toList();
    if (step.rows.isEmpty() && !table.role.matches("table|grid|treegrid|rowgroup")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID, "a table or grid", table.describe(), "Name the table itself.");
    }
    step.value = Json.MAPPER.valueToTree(step.rows);
  }

  /** A table in a cell is that cell's text. */
  private static Stream<PageNode> outermost(PageNode parent, String roles) {
    return parent.children.stream()
        .filter(child -> !child.invisible)
        .flatMap(child -> child.role.matches(roles) ? Stream.of(child) : outermost(child, roles));
  }

  void evaluate(Step step) {

    // A script can return what a field or cookie holds, or put something new there.
    pageSecrets.learnWhatCanBe();
    step.acted = true;
    UserScript.Result result =
        UserScript.run(
            browser.tab(),
            step.action.get(Arg.SCRIPT),
            step.parameters,
            error -> {
              pageSecrets.learnWhatCanBe();
              return cleaner.message(error);
            });
    pageSecrets.learnWhatExplains(result.value());
    step.value = cleaner.value(result.value());
    step.valueWasStringified = result.asText();
    Optional<String> unmet =
        ScriptAssertions.unmet(step.action, result.value(), browser.deadline());
    if (unmet.isPresent()) {
      throw new Fault(
          ErrorCodes.EXPECTATION_FAILED,
          unmet.get(),
          Texts.cut(step.value.toString(), 500),
          "The script ran once and was not repeated.");
    }
  }

  void capture(Step step) {
    String name = cleaner.own(step.action.get(Arg.NAME)).toString();
    browser.tab().requireUsable();
    Optional<Path> file =
        step.action.is(Arg.MARKED)
            ? photographer.marked(true).flatMap(shot -> shot.save(name))
            : photographer.page(name);
    step.capture = file.orElse(null);
    if (file.isEmpty()) {
      step.note("the capture was withheld, because it could not be masked");
    }
  }
}
