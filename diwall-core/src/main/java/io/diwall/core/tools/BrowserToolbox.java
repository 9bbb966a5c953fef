package io.diwall.core.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Approver;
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
import io.diwall.Write;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a model's tool calls on a session. */
public final class BrowserToolbox implements Toolbox {
  /** Below the minute after which MCP clients give up on a call. */
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private static final String PAUSED =
      "The session is paused for its owner, who has not handed back yet. Call ask_owner to go on"
          + " waiting.";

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
  private RunOptions options;
  private final List<ToolDefinition> tools;
  private final int bound;
  private final Replies replies;

  private @Nullable Session session;
  private @Nullable Observation viewportShown;
  private int highestMarkShown;
  private int writesShown;
  private boolean dialogShown;
  private boolean hasLoggedIn;
  private boolean closed;

  public BrowserToolbox(
      Runner runner, RunOptions options, List<ToolDefinition> tools, int bound, Replies replies) {
    this.replies = replies;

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
  public synchronized void addApprover(Approver approver) {
    options = options.addApprover(approver);
  }

  @Override
  public synchronized Optional<Session> session() {
    return Optional.ofNullable(session);
  }

  @Override
  public synchronized Reply call(String name, @Nullable String arguments) {
    if (closed) {
      throw new IllegalStateException("This toolbox is closed.");
    }
    ToolDefinition tool =
        tools.stream().filter(known -> known.name().equals(name)).findFirst().orElse(null);
    if (tool == null) {
      return Answer.error(
          "There is no tool "
              + Texts.quote(name, 24)
              + (name.equals("evaluate") ? ": the host has not turned scripts on" : "")
              + ". The tools are: "
              + tools.stream().map(Tool::name).collect(Collectors.joining(", "))
              + ".");
    }
    JsonNode given = Json.object();
    try {
      if (arguments != null && !arguments.isBlank() && !arguments.strip().equals("null")) {
        given = Json.MAPPER.readTree(arguments);
      }
      return run(tool, tool.arguments.read(given));
    } catch (JsonProcessingException e) {
      return Answer.error("The arguments are not valid JSON. Send one object for " + tool + ".");
    } catch (IllegalArgumentException e) {
      return Answer.error(
          e.getMessage() + " Nothing was done. Usage: " + tool + toolThatFits(tool, given));
    } catch (DiwallException e) {
      if (e.code().equals(ErrorCodes.OWNER_HAS_THE_PAGE)) {
        return new Answer(PAUSED, Optional.empty(), !name.equals(Call.ASK_OWNER));
      }
      return Answer.error(Texts.cut(ModelAdvice.wordsOf(e), bound - 100) + restartIfLost(e.code()));
    }
  }

  /** A small model that has mixed two tools up repeats its call until it is told of the other. */
  private String toolThatFits(ToolDefinition called, JsonNode given) {
    List<ToolDefinition> fitting =
        tools.stream().filter(tool -> tool.arguments.knowsMembersOf(given)).toList();
    return fitting.size() == 1 && !fitting.contains(called)
        ? ". These arguments are those of " + fitting.get(0).name() + "."
        : "";
  }

  private Reply run(ToolDefinition tool, JsonNode arguments) {
    boolean list = tool.name().equals(Call.STEPS);
    List<Call> calls =
        list
            ? Call.listOf(arguments.get("steps"), tools)
            : tool.isReadOnly() ? List.of() : List.of(Call.of(tool, arguments));
    if (session == null && (calls.isEmpty() || !calls.get(0).tool().equals("open"))) {
      return Answer.error("No page is open. Call open with a url first.");
    }
    var reply = new ToolReply(bound);
    if (session != null && toldOfOwner(session, PATIENCE, reply)) {
      if (!tool.isReadOnly() && !tool.name().equals(Call.ASK_OWNER)) {
        reply.fail(
            "Your call was not run, since the page may have changed. Decide again from the page"
                + " below.");
      }
      return withObservation(session, reply);
    }
    if (calls.isEmpty()) {
      Session open = requireNonNull(session);
      return tool.name().equals("observe") ? observe(open, arguments) : listSecrets(open);
    }
    int done = 0;
    while (done < calls.size() && !reply.failed()) {
      take(calls.get(done), done > 0, reply);
      if (list) {
        reply.endStep(done + 1);
      }
      done += reply.failed() ? 0 : 1;
    }
    if (list) {
      reply.endSteps(done, calls.size());
    }
    return withObservation(requireNonNull(session), reply);
  }

  /** Returns whether the owner has had a turn, after which the model is shown the page afresh. */
  private boolean toldOfOwner(Session open, Duration patience, ToolReply reply) {
    List<StepResult> turns = open.awaitOwner(patience);
    hasLoggedIn |= !turns.isEmpty();
    turns.forEach(reply::add);
    viewportShown = turns.isEmpty() ? viewportShown : null;
    return !turns.isEmpty();
  }

  private void take(Call call, boolean unobserved, ToolReply reply) {
    Session open = session;
    if (open == null) {
      Scenario first = Scenario.at(call.arguments().get("url").asText());
      start(
          call.arguments().path("http_credentials").asBoolean()
              ? first.withHttpCredentials()
              : first,
          call.places(),
          reply);
      hasLoggedIn |= call.mayLogIn();
    } else if (Thread.currentThread().isInterrupted()) {
      reply.fail("The call was cancelled, so this was not done.");
    } else if (call.tool().equals("answer_dialog") && !dialogShown) {
      // The session would keep the answer for the next dialog, which the model has not read.
      reply.fail("No dialog was waiting, so nothing was answered.");
    } else if (unobserved && call.highestMark() > highestMarkShown) {
      // The steps before have numbered controls that the model could only guess at.
      reply.fail(
          "Failed (%s): mark %d has not been shown. Use a mark from the page below."
              .formatted(ErrorCodes.MARK_STALE, call.highestMark()));
    } else {
      perform(open, call, reply);
    }
  }

  private void perform(Session open, Call call, ToolReply reply) {
    dialogShown = false;
    StepResult step;
    try {
      step = open.asAgent().perform(call.places().hiddenIn(call.action()));
    } catch (DiwallException e) {
      if (!e.code().equals(ErrorCodes.OWNER_STEPPED_IN)
          && !(e.code().equals(ErrorCodes.OWNER_HAS_THE_PAGE) && !reply.text().isEmpty())) {
        throw e;
      }
      hasLoggedIn = true;
      // The steps of a list that came before must still be told.
      reply.fail(e.getMessage());
      return;
    }
    viewportShown = call.tool().equals(Call.ASK_OWNER) ? null : viewportShown;
    reply.add(step);
    hasLoggedIn |= call.mayLogIn();
    // As in a scenario, a list may state the answer to a dialog that one of its steps opens.
    dialogShown = step.dialog().isPresent();
    if (call.tool().equals("store_secret")) {
      SecretPlaces.noteIfMissed(step, reply);
    } else if (step.succeeded()) {
      followUp(open, call.places(), reply);
    }
  }

  private void followUp(Session open, SecretPlaces places, ToolReply reply) {
    places.followUp(open.asAgent()::perform, reply);
  }

  private void start(Scenario first, SecretPlaces places, ToolReply reply) {
    RunOptions next = hasLoggedIn ? options.afterLogin() : options;
    Session opened = runner.open(places.hiddenIn(first), next.openedByAgent());
    session = opened;
    hasLoggedIn |= options.resumeLogin().isPresent() || options.keepsLogins();
    writesShown = 0;
    highestMarkShown = 0;
    viewportShown = null;
    Signals signals = opened.signals();
    boolean challenged =
        signals.httpStatus().stream().anyMatch(status -> status == 401 || status == 407);
    reply.say(
        "Opened."
            + (signals.readyToAct() && !challenged
                ? ""
                : " " + String.join(" ", signals.reasons())));
    followUp(opened, places, reply);
  }

  private void tellWrites(Session open, ToolReply reply) {
    List<Write> writes = open.writes();
    reply.addWrites(writes.subList(writesShown, writes.size()));
    writesShown = writes.size();
  }

  private Reply withObservation(Session open, ToolReply reply) {
    if (Thread.currentThread().isInterrupted()) {
      // Nobody may read this reply, so the next one tells what is new.
      return new Answer(reply.text(), Optional.empty(), reply.failed());
    }
    try {
      toldOfOwner(open, Duration.ZERO, reply);
    } catch (DiwallException e) {
      boolean paused = e.code().equals(ErrorCodes.OWNER_HAS_THE_PAGE);
      String why =
          paused
              ? "\n" + PAUSED
              : reply.failureCode().equals(Optional.of(e.code()))
                  ? ""
                  : "\n" + ModelAdvice.wordsOf(e);
      return new Answer(
          reply.text() + why + restartIfLost(e.code()),
          Optional.empty(),
          reply.failed() || !paused);
    }
    tellWrites(open, reply);
    String report = reply.text();
    String rest = reply.failureCode().map(this::restartIfLost).orElse("");
    if (rest.isEmpty() && !reply.withholdsPage()) {
      try {
        // After a failure the model needs the whole picture.
        View view =
            replies == Replies.CHANGES && viewportShown != null && !reply.failed()
                ? View.since(viewportShown)
                : View.viewport();
        rest =
            "\n\n"
                + look(open, view.withoutImage().maxCharacters(bound - report.length() - 2)).text();
      } catch (DiwallException e) {
        rest =
            "\n\nThe page could not be observed: "
                + Texts.cut(ModelAdvice.wordsOf(e), bound / 4)
                + restartIfLost(e.code());
      }
    }
    return new Answer(report + rest, Optional.empty(), reply.failed());
  }

  private Observation look(Session open, View view) {
    Observation seen = open.observe(view);
    dialogShown = seen.dialog().isPresent();
    seen.marks().forEach(mark -> highestMarkShown = Math.max(highestMarkShown, mark.number()));
    if (!view.isWholePage() && !dialogShown) {
      boolean whole = !view.isChangesOnly() && view.search().isEmpty() && view.part() == 1;
      viewportShown = whole ? seen : null;
    }
    return seen;
  }

  private Reply observe(Session open, JsonNode arguments) {
    var reply = new ToolReply(bound);
    tellWrites(open, reply);
    String late = reply.text().isEmpty() ? "" : reply.text() + "\n\n";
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
            .maxCharacters(bound - late.length());
    Observation seen = look(open, arguments.path("image").asBoolean() ? view : view.withoutImage());
    return new Answer(late + seen.text(), seen.image(), false);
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
                        + howToUse(entry.kind())
                        + " for "
                        + entry.origin())
            .collect(Collectors.joining("\n"));
    return new Answer(
        entries.isEmpty()
            ? "The vault holds no secret for this site. Ask the user to add one there; do not ask"
                + " for its value."
            : Texts.cut(names, bound),
        Optional.empty(),
        false);
  }

  private static String howToUse(VaultEntry.Kind kind) {
    return switch (kind) {
      case TOTP_SEED -> " (use as totp)";
      case MAILBOX -> " (use as email_code, or go to email_link)";
      case PASSKEY -> " (use as a click's passkey)";
      case FILE -> " (a download)";
      case IDENTIFIER, SECRET -> "";
    };
  }

  private String restartIfLost(String code) {
    boolean stopped = code.equals(ErrorCodes.STOPPED_BY_OWNER);
    if (session == null
        || !(stopped
            || code.equals(ErrorCodes.BROWSER_LOST)
            || code.equals(ErrorCodes.SESSION_EXPIRED))) {
      return "";
    }
    Session lost = session;
    session = null;
    // The owner may have logged in just before they stopped it.
    hasLoggedIn |= stopped;
    dialogShown = false;
    lost.close();
    return stopped
        ? ""
        : "\nThe session is over, and its login with it. Call open to start a new one.";
  }

  @Override
  public synchronized void close() {
    closed = true;
    session().ifPresent(Session::close);
  }

  @Override
  public String toString() {
    return tools.stream().map(Tool::name).collect(Collectors.joining(", ", "Toolbox of ", ""));
  }
}
