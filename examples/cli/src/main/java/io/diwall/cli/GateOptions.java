package io.diwall.cli;

import io.diwall.RequestPolicy;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.UserTerminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** A mixin for what the request gate stops. */
final class GateOptions {
  @Option(
      names = "--read-only",
      description = "Refuse every request but GET, HEAD and OPTIONS, and every WebSocket.")
  boolean readOnly;

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Allow, ask about or deny requests by this YAML or JSON file. Repeatable.")
  List<Path> rules = new ArrayList<>();

  @Option(
      names = "--approval-timeout",
      paramLabel = "MS",
      description = "How long you have to answer when you are asked. Default: 120000.")
  long approvalTimeout = 120_000;

  @Option(
      names = "--confine-secrets",
      description = "Refuse a request that carries a secret to an origin not its own.")
  boolean confineSecrets;

  @Option(
      names = "--secret-origin",
      paramLabel = "ORIGIN",
      split = ",",
      description = "Confine secrets, but let this origin receive them too. Repeatable.")
  List<String> secretOrigins = new ArrayList<>();

  @Option(
      names = "--trust-site",
      paramLabel = "ORIGIN",
      split = ",",
      description =
          "After a login, let the agent give data to this site with no question. Repeatable.")
  List<String> trustedSites = new ArrayList<>();

  void applyTo(RunnerBuilder builder) {
    if (readOnly) {
      builder.addRequestPolicy(RequestPolicy.readOnly());
    }
    rules.forEach(file -> builder.addRequestPolicy(Diwall.readRules(file)));
    builder.approvalTimeout(Duration.ofMillis(approvalTimeout));
    if (confineSecrets || !secretOrigins.isEmpty()) {
      builder.confineSecrets(secretOrigins.toArray(String[]::new));
    }
    builder.trustSites(trustedSites.toArray(String[]::new));
    // A pipe is no person: whoever wrote the command line could have put a "y" in it.
    if (UserTerminal.takesInput() && UserTerminal.showsErrors()) {
      builder.approver(Diwall.terminalApprover());
    }
  }
}
