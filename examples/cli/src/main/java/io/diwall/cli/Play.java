package io.diwall.cli;

import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.Vault;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.UserTerminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for what {@code shot} and {@code rpa} share: the options of a run, and the run. */
final class Play {
  static final String EXIT_CODES =
      "%nExit status: 0 done, even after an HTTP error or a WAF page (read etat in the JSON); 1"
          + " failed; 2 bad arguments or URL; 3 no browser; 42 vault closed or origin refused; 43"
          + " no vault.";

  enum Mode {
    FULL,
    FAST
  }

  enum Wait {
    LOAD,
    DOMCONTENTLOADED,
    NETWORKIDLE
  }

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "Where to start. Overrides the scenario and the saved login.")
  @Nullable String url;

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Set a scenario's {{parameter}}. Not for secrets. Repeatable.")
  List<String> parameters = new ArrayList<>();

  @Option(
      names = "--marks",
      description = "End with a numbered capture and its list, elements_som.")
  boolean marks;

  @Option(names = "--a11y", description = "End with the accessibility tree, a11y_tree.")
  boolean tree;

  @Option(
      names = "--no-capture",
      description = "Take no capture; count elements in dom_stats instead.")
  boolean noCapture;

  @Option(
      names = "--no-step-captures",
      description = "Take the final capture only, not one per step.")
  boolean noStepCaptures;

  @Option(names = "--mode", paramLabel = "full|fast", description = "fast is --no-capture --a11y.")
  Mode mode = Mode.FULL;

  @Option(
      names = "--output",
      paramLabel = "PNG",
      description = "Also write the final capture here.")
  @Nullable Path output;

  @Option(
      names = "--capture-interval",
      paramLabel = "SECONDS",
      description = "Capture at this interval during pauses and waits.")
  double captureInterval;

  @Option(
      names = "--intention",
      paramLabel = "TEXT",
      description = "The run's purpose, for the journal.")
  @Nullable String intention;

  @Option(
      names = "--wait-until",
      paramLabel = "STATE",
      description = "For the first page: load (default), domcontentloaded or networkidle.")
  @Nullable Wait waitUntil;

  @Option(
      names = "--auth-indicator",
      paramLabel = "SELECTOR",
      description = "Visible when logged in. Gives auth_status.")
  @Nullable String loggedIn;

  @Option(
      names = "--auth-indicator-negative",
      paramLabel = "SELECTOR",
      description = "Visible when logged out. Needs a positive indicator.")
  @Nullable String loggedOut;

  @Option(
      names = "--save-login",
      paramLabel = "FILE",
      description = "Save the login at the end; encrypted when a vault file is open.")
  @Nullable Path saveLogin;

  @Option(
      names = "--resume-login",
      paramLabel = "FILE",
      description = "Start with a saved login, on the page where it was saved.")
  @Nullable Path resumeLogin;

  @Option(
      names = "--keep-logins",
      description = "Start with the kept logins, and keep them as they change.")
  boolean keepLogins;

  @Option(
      names = "--http-credentials",
      description = "Answer the start origin's HTTP Basic challenge from the vault.")
  boolean httpCredentials;

  @Mixin ModelOptions model = new ModelOptions();
  @Mixin VaultOptions vault = new VaultOptions();
  @Mixin RunnerOptions runner = new RunnerOptions();
  @Mixin LegacyOptions legacy = new LegacyOptions();

  /**
   * Applies the options to the scenario and runs it. {@code base} names the tool and the
   * checkpoint.
   */
  RunResult run(Scenario read, RunOptions base) {
    legacy.warn();
    Scenario scenario = override(read);
    RunOptions options = options(scenario, base);
    RunnerBuilder builder = runner.builder();
    if (has(scenario, "click_described")) {
      builder.vision(model.build());
    }
    if (UserTerminal.showsErrors()) {
      builder.addListener(new Progress());
    }
    boolean needsVault =
        httpCredentials
            || keepLogins
            || saveLogin != null
            || resumeLogin != null
            || options.checkpoint().isPresent()
            || has(scenario, "fill_totp")
            || has(scenario, "fill_ntfy_code")
            || scenario.steps().stream().anyMatch(step -> step.secretName().isPresent());
    Optional<Vault> secrets = vault.open(needsVault);
    secrets.ifPresent(builder::vault);
    try (Runner browser = builder.build()) {
      return browser.run(scenario, options);
    } finally {
      secrets.ifPresent(Vault::close);
    }
  }

  boolean knowsWhereToStart(Scenario scenario) {
    return url != null || resumeLogin != null || scenario.url().isPresent();
  }

  private Scenario override(Scenario read) {
    Scenario scenario = url == null ? read : read.startingAt(url);
    for (String parameter : parameters) {
      String[] pair = parameter.split("=", 2);
      if (pair.length < 2 || !read.parameterNames().contains(pair[0])) {
        throw new Refusal(
            Refusal.INVALID_ARGUMENT,
            2,
            "--parameter takes NAME=VALUE, where NAME is one that the scenario declares under"
                + " parametres: "
                + read.parameterNames()
                + ".");
      }
      scenario = scenario.parameter(pair[0], pair[1]);
    }
    scenario = intention == null ? scenario : scenario.intention(intention);
    scenario = loggedIn == null ? scenario : scenario.loggedInWhen(Target.css(loggedIn));
    scenario = loggedOut == null ? scenario : scenario.loggedOutWhen(Target.css(loggedOut));
    scenario = httpCredentials ? scenario.withHttpCredentials() : scenario;
    return waitUntil == null
        ? scenario
        : scenario.waitUntil(
            switch (waitUntil) {
              case LOAD -> LoadState.LOAD;
              case DOMCONTENTLOADED -> LoadState.DOM_CONTENT_LOADED;
              case NETWORKIDLE -> LoadState.NETWORK_IDLE;
            });
  }

  private RunOptions options(Scenario scenario, RunOptions base) {
    RunOptions options = base.marks(marks).tree(tree || mode == Mode.FAST);
    if (noCapture || mode == Mode.FAST) {
      if (marks || output != null || has(scenario, "capture")) {
        throw new Refusal(
            ErrorCodes.INCOMPATIBLE_OPTIONS,
            1,
            "--no-capture and --mode fast cannot go with --marks, --output or a capturer step. Drop"
                + " one side.");
      }
      options = options.captures(RunOptions.Captures.NONE);
    } else if (noStepCaptures) {
      options = options.captures(RunOptions.Captures.FINAL);
    }
    options =
        captureInterval == 0
            ? options
            : options.captureInterval(Duration.ofMillis(Math.round(captureInterval * 1000)));
    options = output == null ? options : options.finalCapture(output);
    options = keepLogins ? options.keepLogins() : options;
    options = saveLogin == null ? options : options.saveLogin(saveLogin);
    return resumeLogin == null ? options : options.resumeLogin(resumeLogin);
  }

  private static boolean has(Scenario scenario, String type) {
    return scenario.steps().stream().anyMatch(step -> step.type().equals(type));
  }
}
