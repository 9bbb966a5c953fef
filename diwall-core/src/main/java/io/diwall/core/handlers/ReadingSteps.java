package io.diwall.core.handlers;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.guard.text.ScriptValue;
import io.diwall.core.observe.Blocks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.find.Locator;
import io.diwall.core.result.StepValue;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Steps that bring something back from the page: text, a script's value, a capture. */
record ReadingSteps(ActionSpec action, GuardedPage page) {
  private static final int MAX_TEXT = 1 << 20;

  Outcome read() {
    Locator.WholeNode whole = page.retry(() -> page.find().wholeNodeOf(page.find().one(target())));
    String text = Blocks.text(whole.node());
    return (whole.partial()
            ? Outcome.noting("only the lines that the editor draws were read")
            : Outcome.DONE)
        .then(
            () ->
                text.length() > MAX_TEXT
                    ? Outcome.noting("the text was cut at 1 MB")
                    : Outcome.DONE)
        .withValue(
            new StepValue(TextNode.valueOf(Texts.cut(text, MAX_TEXT)), StepValue.Form.PLAIN));
  }

  Outcome readTable() {
    PageNode table = page.retry(() -> page.find().nodeOf(page.find().one(target())));
    List<List<String>> rows =
        outermost(table, PageNode::isTableRow)
            .map(
                row ->
                    outermost(row, PageNode::isCell)
                        .map(cell -> Blocks.text(cell).strip())
                        .toList())
            .toList();
    if (rows.isEmpty() && !table.role.matches("table|grid|treegrid|rowgroup")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID, "a table or grid", table.describe(), "Name the table itself.");
    }
    return Outcome.DONE.withValue(
        new StepValue(Json.MAPPER.valueToTree(rows), StepValue.Form.TABLE));
  }

  /** A table in a cell is that cell's text. */
  private static Stream<PageNode> outermost(PageNode parent, Predicate<PageNode> wanted) {
    return parent.children.stream()
        .filter(child -> !child.invisible)
        .flatMap(child -> wanted.test(child) ? Stream.of(child) : outermost(child, wanted));
  }

  Outcome evaluate() {
    ScriptValue script = page.evaluate(action);
    Outcome outcome = Outcome.DONE.withValue(script.value());
    return script
        .unmet()
        .map(
            expected ->
                outcome.failing(
                    new Fault(
                        ErrorCodes.EXPECTATION_FAILED,
                        expected,
                        Texts.cut(script.value().json().toString(), 500),
                        "The script ran once and was not repeated.")))
        .orElse(outcome);
  }

  Outcome capture() {
    return page.camera()
        .capture(page.clean(action.get(Arg.NAME)), action.is(Arg.MARKED))
        .map(Outcome.DONE::withCapture)
        .orElse(Outcome.noting("the capture was withheld, because it could not be masked"));
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
