package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.core.browser.ContextPlan;
import io.diwall.core.browser.network.AllowList;
import io.diwall.core.page.PageServices;
import io.diwall.core.pipeline.StepPipeline;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Fault;
import io.diwall.core.support.HttpLogin;
import io.diwall.core.text.RawText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens a run's browser at its start URL, or where a saved login left off. */
record FirstPage(Run run) {
  /**
   * @param start the scenario's URL with its parameters filled in, unless a checkpoint is resumed
   * @param first the index of the first step to take
   */
  StepPipeline open(
      Optional<String> start, Optional<Path> loginFile, List<ActionSpec> bound, int first) {
    ScenarioSpec scenario = run.scenario;
    Optional<SavedLogin> login =
        loginFile.map(file -> SavedLogin.read(file, run.context.settings().guards().vault()));
    String url =
        start
            .or(() -> login.map(SavedLogin::url))
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.SCENARIO_INVALID,
                        "a start URL, or a saved login to resume",
                        "neither",
                        "Use Scenario.at(url), or resumeLogin."));
    Urls.origin(url);
    new AllowList(run.browserSettings().allowedOrigins()).require(url);
    run.startAt(first > 0 || scenario.url() == null ? url : scenario.url());
    if (login.isPresent() && run.context.options().keepsLogins() && first == 0) {
      throw new Fault(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "one login to start from",
          "a saved login and the kept ones",
          "Drop resumeLogin (--resume-login) or keepLogins (--keep-logins).");
    }
    login.ifPresent(saved -> resume(saved, url));

    if (scenario.url() == null) {
      run.context.record().startedAt(run.context.guards().text().url(new RawText(url)).toString());
    }
    PageServices services =
        run.openBrowser(
            new ContextPlan(
                login
                    .map(SavedLogin::width)
                    .orElse(run.context.settings().browser().display().width()),
                login
                    .map(SavedLogin::height)
                    .orElse(run.context.settings().browser().display().height()),
                login.or(() -> run.login.resumeKept(url)).orElse(null),
                scenario.header().httpCredentials() ? basicAuth(Urls.origin(url)) : null,
                Optional.ofNullable(run.browserSettings().proxy())
                    .flatMap(run.context.guards().credentials()::proxyLogin)
                    .orElse(null)));
    for (int i = 0; i < bound.size(); i++) {
      ActionSpec action = bound.get(i);
      Stream.concat(
              i < first ? Stream.empty() : action.storedTargets().stream(),
              action.find(Arg.HIDE).orElse(List.of()).stream())
          .filter(target -> Specs.of(target).by() != TargetSpec.By.MARK)
          .forEach(services.hidden()::add);
    }
    var pipeline = new StepPipeline(run.context, services, run.state, first);
    pipeline.arrive(url, Objects.requireNonNullElse(scenario.header().waitUntil(), LoadState.LOAD));
    if (login.isPresent()) {
      run.login.resumed(
          run.context.guards().text().link(new RawText(url)).toString(),
          services.text().link().toString());
    }
    return pipeline;
  }

  private void resume(SavedLogin login, String url) {
    Credentials credentials = run.context.guards().credentials();
    credentials.arm(login.secretsUsed(), url);
    String origin = Urls.findOrigin(login.url()).orElse(Urls.origin(url));
    credentials.noteLogin(origin);
    // After single sign-on the vault has no entry for the application itself.
    run.context.gate().sites().name(origin);
    login.secretsUsed().forEach(entry -> credentials.noteLogin(entry.origin()));
  }

  private HttpLogin basicAuth(String origin) {
    Credentials credentials = run.context.guards().credentials();
    credentials.noteLogin(origin);
    return credentials.httpLogin(origin);
  }
}
