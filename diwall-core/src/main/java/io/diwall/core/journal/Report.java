package io.diwall.core.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Effect;
import io.diwall.Failure;
import io.diwall.Question;
import io.diwall.Write;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.result.RecordedQuestion;
import io.diwall.core.result.RecordedWrite;
import io.diwall.core.result.StepFacts;
import io.diwall.core.result.StepValue;
import io.diwall.core.result.TimedCapture;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.JournalLine;
import io.diwall.core.wire.ShownPage;
import io.diwall.core.wire.StepJson;
import io.diwall.core.wire.StoredResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's HTML report, streamed from the files in its folder. It has no script, and links to the
 * captures, so that each is stored once.
 */
final class Report {
  private static final int MAX_TEXT = 20_000;

  private final Path folder;
  private final JournalLine entry;
  private final StoredResult result;
  private final OutputStream out;
  private Optional<Path> lastCapture = Optional.empty();

  private Report(Path folder, JournalLine entry, StoredResult result, OutputStream out) {
    this.folder = folder;
    this.entry = entry;
    this.result = result;
    this.out = out;
  }

  /** {@code result} is empty for a run that has not ended. */
  static void write(Path folder, JournalLine entry, JsonNode result) throws IOException {
    OwnerOnly.publish(
        folder.resolve(RunFolder.REPORT),
        out -> new Report(folder, entry, new StoredResult(result), out).page());
  }

  private void page() throws IOException {
    markup(Html.head(Html.title(entry) + " · Diwall"));
    header();
    print("<main>");
    failure();
    signals();
    questions();
    writes();
    steps();
    end();
    print(
        "</main><footer>Diwall %s · %s@%s · Grey boxes hide secrets. Select a capture to enlarge"
            + " it.</footer>\n",
        entry.version(), entry.user(), entry.host());
  }

  private void header() throws IOException {
    print("<header><p class=\"brand\">Diwall</p><h1>%s ", Html.title(entry));
    markup(Html.badge(entry));
    print("</h1><dl class=\"facts\">");
    fact("Start", entry.url());
    fact("Time", Html.time(entry.time()));
    fact("Duration", entry.duration().map(Html::duration));
    fact("Steps", entry.actions().size() + (entry.wrote() ? ", some writing" : ", read-only"));
    fact("Trouble", Html.trouble(entry));
    fact("Purpose", entry.name().flatMap(name -> entry.intention()));
    fact("Scenario", entry.source());
    fact("Run", entry.tool() + " · " + entry.operationId());
    print("</dl></header>\n");
  }

  private void failure() throws IOException {
    Optional<Failure> failure = result.failure();
    if (result.json().isEmpty()) {
      print(
          "<section class=\"card warn\"><h2>No end on record</h2><p>These steps had finished when"
              + " this report was written. One more may have been under way.</p></section>");
    } else if (failure.isPresent()) {
      print(
          "<section class=\"card bad split\"><div><h2>Failure: %s</h2><pre>%s</pre></div>",
          failure.get().code(), failure.get().message());
      image(result.captureOfFailure(), "The page at the failure");
      print("</section>\n");
    }
  }

  private List<String> warnings() {
    var warnings = new ArrayList<String>();
    entry.relaxedGuards().forEach(guard -> warnings.add("Guarantee relaxed: " + guard));
    entry.remoteBrowser().ifPresent(browser -> warnings.add("Remote browser: " + browser));
    if (result.captureWithheld()) {
      warnings.add("A capture could not be masked, and was withheld.");
    }
    if (result.textWithheld()) {
      warnings.add("Page text could not be cleaned, and was withheld.");
    }
    if (entry.skippedSteps() > 0) {
      warnings.add("A cap left out " + entry.skippedSteps() + " steps.");
    }
    warnings.addAll(result.warnings());
    return warnings;
  }

  private void signals() throws IOException {
    List<String> warnings = warnings();
    Optional<StoredResult.Readiness> state = result.readiness();
    if (warnings.isEmpty() && state.isEmpty()) {
      return;
    }
    Optional<Boolean> ready = state.map(StoredResult.Readiness::readyToAct);
    print(
        "<section class=\"card%s\"><h2>Signals</h2><dl class=\"facts\">",
        ready.orElse(true) ? "" : " warn");
    fact("Ready to act", ready.map(yes -> yes ? "yes" : "no"));
    fact(
        "Confidence",
        state
            .flatMap(StoredResult.Readiness::confidence)
            .map(level -> level.name().toLowerCase(Locale.ROOT)));
    fact("HTTP status", result.httpStatus());
    fact("Login", result.login());
    fact("Pages after the first", result.pagesVisited());
    fact("WAF pages", result.wafBlocks());
    print("</dl><ul>");
    for (String reason : state.map(StoredResult.Readiness::reasons).orElse(List.of())) {
      print("<li>%s</li>", reason);
    }
    for (String warning : warnings) {
      print("<li class=\"warning\">%s</li>", warning);
    }
    print("</ul>");
    folded("Script errors", result.scriptErrors());
    folded("Console errors", result.consoleErrors());
    folded("Models used", entry.models());
    print("</section>\n");
  }

  private void questions() throws IOException {
    for (Question question : entry.questions()) {
      print(
          "<section class=\"card"
              + " split%s\"><div><h2>Question%s</h2><pre>%s</pre><p><b>%s</b></p></div>",
          question.outcome().isApproval() ? "" : " warn",
          question.step().isPresent() ? " at step " + (question.step().getAsInt() + 1) : "",
          question.summary(),
          RecordedQuestion.outcomeOf(question));
      image(question.capture(), "The page that the question was about");
      print("</section>\n");
    }
  }

  private void writes() throws IOException {
    List<Write> writes = result.writes().orElseGet(entry::writes);
    if (writes.isEmpty()) {
      return;
    }
    print("<section class=\"card\"><h2>Writes</h2><table><tr><th>Step<th>Request<th>Outcome</tr>");
    for (Write write : writes) {
      print(
          "<tr><td>%s<td><b>%s</b> <bdi>%s</bdi>",
          write.step().isPresent() ? write.step().getAsInt() + 1 : "start",
          write.method(),
          write.url());
      for (Map.Entry<String, List<String>> field : write.fields().entrySet()) {
        for (String value : field.getValue()) {
          print("<small><bdi>%s</bdi> = <bdi>%s</bdi></small>", field.getKey(), value);
        }
      }
      print("<td class=\"%s\">%s</tr>", classOf(write), RecordedWrite.outcome(write));
    }
    print("</table></section>\n");
  }

  private static String classOf(Write write) {
    return write.decision() == Write.Decision.REFUSED ? "failed" : "";
  }

  private void steps() throws IOException {
    try (var steps = new JsonLines(folder.resolve(RunFolder.STEPS));
        var observations = new JsonLines(folder.resolve(RunFolder.SHOWN))) {
      ObjectNode shown = observations.nextObject();
      for (int done = 0; ; done++) {
        ObjectNode step = steps.nextObject();
        while (shown != null && (step == null || ShownPage.read(shown).afterSteps() <= done)) {
          shown(ShownPage.read(shown));
          shown = observations.nextObject();
        }
        if (step == null) {
          return;
        }
        step(StepJson.read(step));
      }
    }
  }

  private void step(StepFacts step) throws IOException {
    print(
        "<section class=\"card step split%s\"><div><h3><span class=\"number\">%s</span>%s</h3><p"
            + " class=\"muted\">%s</p><ul>",
        step.succeeded() ? "" : " bad",
        step.index() + 1,
        step.description(),
        Stream.of(step.type(), Html.duration(step.duration()), step.url())
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" · ")));
    for (Effect effect : step.effects()) {
      print(
          "<li><span class=\"tag\">%s</span> %s</li>",
          effect.type().replace('_', ' '), effect.description());
    }
    for (Write write : step.writes()) {
      print(
          "<li class=\"%s\"><span class=\"tag\">%s</span> %s</li>",
          classOf(write),
          write.step().orElse(-1) == step.index() ? "write" : "earlier write",
          write);
    }
    print("</ul><dl class=\"details\">");
    fact("Script", step.script());
    fact("Value", step.value().map(StepValue::text));
    fact("Error", step.failure().map(Failure::code));
    fact("Expected", step.failure().map(Failure::expected));
    fact(
        "Found",
        step.failure()
            .map(failure -> failure.found().isEmpty() ? failure.message() : failure.found()));
    fact("Next", step.failure().map(Failure::nextMove));
    print("</dl></div>");
    image(step.capture(), "The page after this step");
    print("</section>\n");
  }

  private void shown(ShownPage shown) throws IOException {
    print(
        "<section class=\"card shown split\"><div><h3>Shown to the agent</h3><pre>%s</pre></div>",
        shown.text());
    if (!shown.capture().equals(lastCapture)) {
      image(shown.capture(), "The capture shown to the agent");
    }
    print("</section>\n");
  }

  private void end() throws IOException {
    if (Stream.of(result.capture(), result.markedCapture(), result.tree(), result.url())
        .allMatch(Optional::isEmpty)) {
      return;
    }
    print("<section class=\"card\"><h2>At the end</h2><dl class=\"facts\">");
    fact("Address", result.url());
    fact("Title", result.title());
    print("</dl><div class=\"gallery\">");
    image(result.capture(), "The whole page");
    image(result.markedCapture(), "The viewport with its marks");
    for (Path capture : result.namedCaptures()) {
      image(Optional.of(capture), "A capture that a step asked for");
    }
    for (TimedCapture frame : result.film()) {
      image(Optional.of(frame.file()), "A capture during a wait");
    }
    print("</div>");
    folded(
        "Marks",
        result.marks().stream()
            .map(mark -> mark.number() + "  " + mark.role() + "  " + Texts.quote(mark.text()))
            .toList());
    folded("Accessibility tree", result.tree().stream().toList());
    print("</section>\n");
  }

  private void image(Optional<Path> capture, String description) throws IOException {
    if (capture.filter(Files::isRegularFile).isEmpty()) {
      return;
    }
    lastCapture = capture;
    print(
        "<figure tabindex=\"0\"><img loading=\"lazy\" alt=\"%s\" src=\"%s\"></figure>",
        description, Html.link(folder, capture.orElseThrow().toAbsolutePath()));
  }

  private void fact(String name, Optional<String> value) throws IOException {
    fact(name, value.orElse(""));
  }

  private void fact(String name, OptionalInt value) throws IOException {
    fact(name, value.isPresent() ? Integer.toString(value.getAsInt()) : "");
  }

  private void fact(String name, String value) throws IOException {
    if (!value.isEmpty()) {
      print("<div><dt>%s</dt><dd>%s</dd></div>", name, Texts.cut(value, MAX_TEXT));
    }
  }

  private void folded(String name, List<String> lines) throws IOException {
    String text = String.join("\n", lines);
    if (!text.isEmpty()) {
      print("<details><summary>%s</summary><pre>%s</pre></details>", name, text);
    }
  }

  private void print(String template, Object... values) throws IOException {
    markup(Html.of(template, values));
  }

  private void markup(String html) throws IOException {
    out.write(html.getBytes(UTF_8));
  }
}
