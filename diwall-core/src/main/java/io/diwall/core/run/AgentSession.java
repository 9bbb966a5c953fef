package io.diwall.core.run;

import io.diwall.Action;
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
import io.diwall.core.pipeline.Author;
import java.nio.file.Path;
import java.util.List;

/** A session whose steps are a model's. All else is the session's own. */
record AgentSession(LiveSession session) implements Session {
  @Override
  public StepResult perform(Action action) {
    return session.perform(action, Author.MODEL);
  }

  @Override
  public Session asAgent() {
    return this;
  }

  @Override
  public Observation observe(View view) {
    return session.observe(view);
  }

  @Override
  public String tree() {
    return session.tree();
  }

  @Override
  public Still still(List<Target> areas) {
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
    session.saveLogin(file);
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
}
