package io.diwall.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.LoadState;
import io.diwall.StepResult;
import io.diwall.core.act.Stage;
import io.diwall.core.browser.AllowList;
import io.diwall.core.browser.Browsing;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.config.Settings;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.state.Checkpoint;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a scenario: checks all of it, opens its first page, then takes its steps until one fails or
 * a cap is met.
 */
final class Player {
  private static final Set<Kind> MAY_LOAD_A_PAGE =
      EnumSet.of(
          Kind.NAVIGATE,
          Kind.OPEN_TAB,
          Kind.BACK,
          Kind.FORWARD,
          Kind.RELOAD,
          Kind.CLICK,
          Kind.DOUBLE_CLICK,
          Kind.CLICK_DESCRIBED,
          Kind.PRESS);

  private final Run run;
  private final ScenarioSpec scenario;
  private final List<ActionSpec> bound = new ArrayList<>();
  private Map<String, String> parameters = Map.of();
  private OptionalInt checking = OptionalInt.empty();
  private @Nullable StepTaker taker;

  Player(Run run) {
    this.run = run;
    this.scenario = run.scenario;
  }

  StepTaker taker() {
    return requireNonNull(taker);
  }

  /** Returns what stopped the scenario, if anything did. */
  Optional<Failure> play() {
    try {
      return playFrom(open(check()));
    } catch (RuntimeException e) {
      String where =
          checking.isEmpty()
              ? ""
              : "at step "
                  + (checking.getAsInt() + 1)
                  + " of "
                  + scenario.steps().size()
                  + ": "
                  + run.guards.cleaner().text(scenario.steps().get(checking.getAsInt()).toString());
      return Optional.of(CleanFailure.of(Fault.of(e), checking, where, run.guards.cleaner()));
    }
  }

  private Parameters check() {
    var given = new Parameters(scenario.parameters());
    parameters = given.values();
    var preflight = new Preflight(run.settings, run.guards);
    for (Action action : scenario.steps()) {
      checking = OptionalInt.of(bound.size());
      bound.add(given.bind(Specs.of(action)));
      preflight.checkInScenario(bound.get(bound.size() - 1));
    }
    checking = OptionalInt.empty();
    ScenarioSpec.Header header = scenario.header();
    if (header.loggedOut() != null && header.loggedIn() == null) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "an indicator of being logged in",
          "only the negative one",
          "Add loggedInWhen (auth_indicator).");
    }
    run.loggedIn = header.loggedIn() == null ? null : given.target(header.loggedIn());
    run.loggedOut = header.loggedOut() == null ? null : given.target(header.loggedOut());
    return given;
  }

  /** Returns the index of the first step to take. */
  private int open(Parameters given) {
    Optional<Path> checkpointFile = run.options.checkpoint();
    Optional<Checkpoint> checkpoint = checkpointFile.flatMap(Checkpoint::read);
    int first = checkpoint.map(this::validated).orElse(0);
    Optional<SavedLogin> login =
        (first > 0 ? checkpointFile.map(Checkpoint::loginFile) : run.options.resumeLogin())
            .map(file -> SavedLogin.read(file, run.settings.vault));
    String url =
        Optional.ofNullable(first > 0 ? null : scenario.url())
            .map(given::url)
            .or(() -> login.map(SavedLogin::url))
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.SCENARIO_INVALID,
                        "a start URL, or a saved login to resume",
                        "neither",
                        "Use Scenario.at(url), or resumeLogin."));
    Urls.origin(url);
    new AllowList(run.settings.allowedOrigins).require(url);
    run.startUrl = first > 0 || scenario.url() == null ? url : scenario.url();
    login.ifPresent(saved -> run.guards.credentials().arm(saved.secretsUsed(), url));

    Stage stage =
        run.openBrowser(
            new ContextPlan(
                login.map(SavedLogin::width).orElse(run.settings.width),
                login.map(SavedLogin::height).orElse(run.settings.height),
                login.map(SavedLogin::storageState).orElse(null),
                scenario.header().httpCredentials() ? basicAuth(Urls.origin(url)) : null));
    for (int i = 0; i < bound.size(); i++) {
      ActionSpec action = bound.get(i);
      Stream.concat(
              i < first ? Stream.empty() : Preflight.toStore(action),
              action.find(Arg.HIDE).orElse(List.of()).stream())
          .filter(target -> Specs.of(target).by() != TargetSpec.By.MARK)
          .forEach(stage.eyes.hidden()::add);
    }
    taker = new StepTaker(run, first);
    taker.arrive(url, Objects.requireNonNullElse(scenario.header().waitUntil(), LoadState.LOAD));
    String reached = run.briefly(() -> stage.browsing.tab().rawUrl());
    if (login.isPresent() && !placeOf(url).equals(placeOf(reached))) {
      run.drift = new Run.Drift(run.guards.cleaner().link(url), run.guards.cleaner().link(reached));
    }
    return first;
  }

  private ContextPlan.BasicAuth basicAuth(String origin) {
    Credentials credentials = run.guards.credentials();
    String prefix = credentials.has(origin, "http_password") ? "http_" : "";
    return new ContextPlan.BasicAuth(
        origin,
        credentials.release(
            origin, null, credentials.has(origin, "http_username") ? "http_username" : "username"),
        credentials.release(origin, null, prefix + "password"));
  }

  /** Scheme, host, port, path and the parameters in any order. */
  private static List<Object> placeOf(String url) {
    String[] parts = url.replaceFirst("#.*", "").split("\\?", 2);
    String path = parts[0].replaceFirst("^\\w+://[^/]*/?", "");
    return List.of(
        Urls.findOrigin(url),
        path,
        parts.length == 1
            ? Set.of()
            : Pattern.compile("&")
                .splitAsStream(parts[1])
                .filter(pair -> !pair.isEmpty())
                .collect(Collectors.toSet()));
  }

  private Optional<Failure> playFrom(int first) {
    Browsing browsing = run.stage().browsing;
    for (int i = first; i < bound.size(); i++) {
      run.cap = capBefore(bound.get(i), i - first);
      if (run.cap.isPresent()) {
        run.skipped = IntStream.range(i, bound.size()).boxed().toList();
        return Optional.empty();
      }
      if (i > first && !run.settings.actionDelay.isZero()) {
        browsing.sleep(Deadline.in(run.settings.actionDelay));
      }
      StepResult result =
          taker().take(Specs.of(scenario.steps().get(i)), bound.get(i), parameters, bound.size());
      if (!result.succeeded()) {
        return result.failure();
      }
      noteProgress(i + 1);
    }
    run.options.checkpoint().ifPresent(Checkpoint::delete);
    return Optional.empty();
  }

  private Optional<String> capBefore(ActionSpec action, int taken) {
    Settings settings = run.settings;
    if (settings.maxActions > 0 && taken >= settings.maxActions) {
      return Optional.of("max_actions_par_run");
    }
    boolean full = settings.maxPages > 0 && run.frictions.pages >= settings.maxPages;
    return full && MAY_LOAD_A_PAGE.contains(action.kind())
        ? Optional.of("max_pages_par_run")
        : Optional.empty();
  }

  /** An answer to a dialog belongs to the step after it, so it is not finished by itself. */
  private void noteProgress(int completed) {
    Kind last = bound.get(completed - 1).kind();
    if (last != Kind.ACCEPT_DIALOG && last != Kind.DISMISS_DIALOG) {
      run.options
          .checkpoint()
          .ifPresent(
              file -> {
                // The count comes first: if saving the login fails, a stale login is better than a
                // repeated step.
                new Checkpoint(completed, digestOf(completed)).write(file);
                run.saveLogin(Checkpoint.loginFile(file));
              });
    }
  }

  private int validated(Checkpoint checkpoint) {
    int completed = checkpoint.completedActions();
    if (completed > bound.size()
        || (checkpoint.scenarioDigest() != null
            && !digestOf(completed).equals(checkpoint.scenarioDigest()))) {
      throw new Fault(
          ErrorCodes.STATE_UNREADABLE,
          "a checkpoint of this scenario",
          "one whose " + completed + " finished steps differ from this scenario's",
          "Nothing was run. Delete the checkpoint to start afresh.");
    }
    return completed;
  }

  /** Covers the finished steps only, so that the one that failed can be corrected. */
  private String digestOf(int completed) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      bound.subList(0, completed).forEach(action -> digest.update((action + "\n").getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
