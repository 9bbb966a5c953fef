package io.diwall.core.tools;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.Observation;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Target;
import io.diwall.Toolbox;
import io.diwall.VaultEntry;
import io.diwall.View;
import io.diwall.core.support.Texts;
import io.diwall.core.wire.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a model's tool calls on a session, through the public API alone. */
public final class BrowserToolbox implements Toolbox {
  private record Answer(String text, Optional<MaskedImage> image, boolean isError)
      implements Reply {
    static Answer error(String text) {
      return new Answer(text, Optional.empty(), true);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final Runner runner;
  private final RunOptions options;
  private final List<ToolDefinition> tools;
  private final int bound;
  private @Nullable Session session;
  private boolean closed;

  public BrowserToolbox(Runner runner, RunOptions options, List<ToolDefinition> tools, int bound) {
    this.runner = runner;
    this.options = options;
    this.tools = tools;
    this.bound = bound;
  }

  @Override
  public List<Tool> tools() {
    return List.copyOf(tools);
  }

  @Override
  public synchronized Optional<Session> session() {
    return Optional.ofNullable(session);
  }

  @Override
  public synchronized Reply call(String name, String arguments) {
    if (closed) {
      throw new IllegalStateException("This toolbox is closed.");
    }
    ToolDefinition tool =
        tools.stream().filter(known -> known.name().equals(name)).findFirst().orElse(null);
    if (tool == null) {
      return Answer.error(
          "There is no tool "
              + Texts.quote(name, 24)
              + ". The tools are: "
              + tools.stream().map(Tool::name).collect(Collectors.joining(", "))
              + ".");
    }
    try {
      return run(
          tool,
          tool.arguments.read(
              arguments.isBlank() || arguments.strip().equals("null")
                  ? Json.object()
                  : Json.MAPPER.readTree(arguments)));
    } catch (JsonProcessingException e) {
      return Answer.error("The arguments are not valid JSON. Send one object for " + tool + ".");
    } catch (IllegalArgumentException e) {
      return Answer.error(e.getMessage() + " Nothing was done. Usage: " + tool);
    } catch (DiwallException e) {
      return Answer.error(Texts.cut(e.getMessage(), bound - 100) + restartIfLost(e.code()));
    }
  }

  private Reply run(ToolDefinition tool, JsonNode arguments) {
    Optional<Action> action =
        tool.action.map(make -> ToolActions.guarding(make.apply(arguments), arguments));
    if (session == null) {
      return tool.name().equals("open")
          ? start(arguments)
          : Answer.error("No page is open. Call open with a url first.");
    }
    if (action.isPresent()) {
      StepResult step = session.perform(action.get());
      String lost = step.failure().map(failure -> restartIfLost(failure.code())).orElse("");
      return lost.isEmpty()
          ? withObservation(session, report(step), !step.succeeded())
          : Answer.error(report(step) + lost);
    }
    return tool.name().equals("observe") ? observe(session, arguments) : listSecrets(session);
  }

  /** The first page is a scenario's start, so what it reveals is guarded by a step right after. */
  private Reply start(JsonNode arguments) {
    Scenario scenario = Scenario.at(arguments.get("url").asText());
    Action guard = ToolActions.guarding(Action.pause(Duration.ZERO), arguments);
    session =
        runner.open(
            guard.equals(Action.pause(Duration.ZERO)) ? scenario : scenario.then(guard), options);
    Signals signals = session.signals();
    return withObservation(
        session,
        "Opened." + (signals.readyToAct() ? "" : " " + String.join(" ", signals.reasons())),
        false);
  }

  private String report(StepResult step) {
    var lines =
        new ArrayList<>(
            List.of(
                step.failure()
                    .map(failure -> "Failed: " + failure.message())
                    .orElse("Done: " + step.description())));
    step.value().ifPresent(value -> lines.add("Value: " + Texts.quote(value, bound / 8)));
    step.effects().forEach(effect -> lines.add("Effect: " + effect.description()));
    // Whole lines only, so that no quotation is left open.
    var text = new StringJoiner("\n");
    lines.stream()
        .flatMap(String::lines)
        .filter(line -> text.length() + line.length() < bound / 2 - 100)
        .forEachOrdered(text::add);
    return text.toString();
  }

  private Reply withObservation(Session open, String report, boolean failed) {
    try {
      return new Answer(
          report
              + "\n\n"
              + open.observe(
                      View.viewport().withoutImage().maxCharacters(bound - report.length() - 2))
                  .text(),
          Optional.empty(),
          failed);
    } catch (DiwallException e) {
      return new Answer(
          report
              + "\n\nThe page could not be observed: "
              + Texts.cut(e.getMessage(), bound / 4)
              + restartIfLost(e.code()),
          Optional.empty(),
          failed);
    }
  }

  private Reply observe(Session open, JsonNode arguments) {
    String search = arguments.path("search").asText();
    View view =
        arguments.has("mark")
            ? View.of(Target.mark(arguments.get("mark").asInt()))
            : switch (arguments.path("scope").asText(search.isBlank() ? "viewport" : "page")) {
              case "page" -> View.page();
              case "changes" -> View.changes();
              default -> View.viewport();
            };
    view =
        (search.isBlank() ? view : view.search(search))
            .part(arguments.path("part").asInt(1))
            .maxCharacters(bound);
    Observation seen =
        open.observe(arguments.path("image").asBoolean() ? view : view.withoutImage());
    return new Answer(seen.text(), seen.image(), false);
  }

  private Reply listSecrets(Session open) {
    List<VaultEntry> entries = open.secrets();
    String names =
        entries.stream()
            .map(
                entry ->
                    Texts.quote(entry.name())
                        + entry
                            .account()
                            .map(account -> " of account " + Texts.quote(account))
                            .orElse("")
                        + (entry.kind() == VaultEntry.Kind.TOTP_SEED ? " (use as totp)" : "")
                        + " for "
                        + entry.origin())
            .collect(Collectors.joining("\n"));
    return new Answer(
        entries.isEmpty() ? "The vault holds no secret for this site." : Texts.cut(names, bound),
        Optional.empty(),
        false);
  }

  private String restartIfLost(String code) {
    if (session == null
        || !(code.equals(ErrorCodes.BROWSER_LOST) || code.equals(ErrorCodes.SESSION_EXPIRED))) {
      return "";
    }
    Session lost = session;
    session = null;
    lost.close();
    return "\nThe session is over, and its login with it. Call open to start a new one.";
  }

  @Override
  public synchronized void close() {
    closed = true;
    session().ifPresent(Session::close);
  }
}
