package io.diwall.core.run;

import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.config.Environment;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.state.KeptLoginFiles;
import io.diwall.core.state.SavedLogin;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Sites;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Resumes a vault's kept logins in a run, and stores each change to them. */
final class LoginKeeper {
  private final RunContext run;
  private final KeptLoginFiles files;
  private Set<String> resumed = Set.of();
  private int typings;

  LoginKeeper(RunContext run) {
    this.run = run;
    files =
        new KeptLoginFiles(run.settings().guards().vault(), Environment.current().stateDirectory());
  }

  /** Returns what the browser starts with. The session is then logged in, and guarded as such. */
  SavedLogin resume(String url, int width, int height) {
    KeptLoginFiles.Resumed kept = files.resume(run.warnings()::add);
    Credentials credentials = run.guards().credentials();
    credentials.arm(kept.secrets(), url);
    resumed = kept.logins().keySet();
    kept.logins()
        .forEach(
            (origin, application) -> {
              credentials.noteLogin(origin);
              if (application) {
                run.gate().sites().noteApplication(origin);
              }
            });
    return new SavedLogin(
        url,
        width,
        height,
        SavedLogin.storageStateOf(kept.cookies()),
        kept.storage(),
        kept.secrets());
  }

  /** A page that is busy is read at the next look, so this fails no step. */
  void keep(BrowsingContext browser) {
    Credentials credentials = run.guards().credentials();
    Map<String, Boolean> logins =
        credentials.logins().stream()
            .filter(origin -> !origin.isEmpty() && !hasOnlyAName(origin))
            .collect(Collectors.toMap(origin -> origin, run.gate().sites()::isApplication));
    if (logins.isEmpty() || browser.isLost()) {
      return;
    }
    if (typings != credentials.typings()) {
      typings = credentials.typings();
      files.noteNewLogin();
    }
    Set<String> sites = logins.keySet().stream().map(Sites::of).collect(Collectors.toSet());
    Fault.caught(
            () -> {
              SavedLogin state =
                  browser.openLogins(
                      origin -> sites.contains(Sites.of(origin)), credentials.used());
              files.keep(state, logins);
              RunLogin.reportLosses(state, run);
            })
        .filter(fault -> fault.is(ErrorCodes.WRITE_FAILED))
        .ifPresent(fault -> run.warnings().add("A login could not be kept: " + fault.found()));
  }

  /**
   * Its cookies are still a visitor's, and must not replace a login that another session has kept.
   * With a console, the owner may have done the rest.
   */
  private boolean hasOnlyAName(String origin) {
    List<VaultEntry> given =
        run.guards().credentials().used().stream()
            .filter(entry -> entry.origin().equals(origin))
            .toList();
    return !given.isEmpty()
        && !run.gate().sites().isApplication(origin)
        && !resumed.contains(origin)
        && given.stream().allMatch(entry -> entry.kind() == VaultEntry.Kind.IDENTIFIER)
        && run.console().isEmpty();
  }
}
