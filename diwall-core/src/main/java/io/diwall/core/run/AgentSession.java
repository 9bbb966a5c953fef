package io.diwall.core.run;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Observation;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.Still;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.View;
import io.diwall.Write;
import io.diwall.core.support.Fault;
import io.diwall.core.support.PlainSelectors;
import io.diwall.internal.Specs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A session whose steps are a model's. */
record AgentSession(LiveSession session) implements Session {
  @Override
  public StepResult perform(Action action) {
    return session.performForModel(action);
  }

  @Override
  public List<StepResult> awaitOwner(Duration patience) {
    return session.awaitOwner(patience);
  }

  @Override
  public Session asAgent() {
    return this;
  }

  @Override
  public Observation observe(View view) {
    view.scope().ifPresent(AgentSession::requirePlain);
    return session.observe(view);
  }

  @Override
  public String tree() {
    return session.tree();
  }

  @Override
  public Still still(List<Target> areas) {
    areas.forEach(AgentSession::requirePlain);
    return session.still(areas);
  }

  @Override
  public List<VaultEntry> secrets() {
    return session.secrets();
  }

  @Override
  public Signals signals() {
    return session.signals();
  }

  @Override
  public List<Write> writes() {
    return session.writes();
  }

  @Override
  public void saveLogin(Path file) {
    throw new DiwallException(
        ErrorCodes.ACTION_INVALID,
        "A saved login is a credential, so a model cannot ask for one. Call saveLogin on the"
            + " session itself.");
  }

  @Override
  public Scenario export() {
    return session.export();
  }

  @Override
  public String operationId() {
    return session.operationId();
  }

  @Override
  public Path directory() {
    return session.directory();
  }

  @Override
  public Path report() {
    return session.report();
  }

  @Override
  public void close() {
    session.close();
  }

  @Override
  public String toString() {
    return session + ", for an agent";
  }

  private static void requirePlain(Target target) {
    if (Fault.caught(() -> PlainSelectors.require(Specs.of(target))).isPresent()) {
      throw new DiwallException(ErrorCodes.ACTION_INVALID, "For a model, " + PlainSelectors.RULE);
    }
  }
}
