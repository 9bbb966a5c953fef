package io.diwall.cli;

import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.ToolboxBuilder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall mcp}. */
@Command(
    name = "mcp",
    description = {
      "Serve the browser tools to an MCP client on standard input and output.",
      "",
      "  diwall mcp --key-file ~/.config/diwall/key --allow-origin https://wiki.example",
      "",
      "The client starts this command. The browser ends when the client does.",
      ""
    })
final class Mcp implements Callable<Integer> {
  @Option(
      names = "--allow-scripts",
      description = "Offer the evaluate tool. A script can smuggle a secret past the guards.")
  boolean scripts;

  @Option(names = "--no-images", description = "Do not let the model ask for captures.")
  boolean noImages;

  @Option(
      names = "--max-characters",
      paramLabel = "N",
      description = "The bound on each reply, from 2000. Default: 8000.")
  int maxCharacters = 8_000;

  @Option(
      names = "--save-login",
      paramLabel = "FILE",
      description = "Save the login at the end; encrypted when a vault file is open.")
  @Nullable Path saveLogin;

  @Option(names = "--resume-login", paramLabel = "FILE", description = "Start with a saved login.")
  @Nullable Path resumeLogin;

  @Mixin VaultOptions vault = new VaultOptions();
  @Mixin RunnerOptions runner = new RunnerOptions();

  @Override
  public Integer call() throws InterruptedException {
    if (vault.passphraseOnStdin) {
      throw Refusal.incompatible("Standard input carries the protocol. Give --key-file FILE.");
    } else if (scripts && runner.noScripts) {
      throw Refusal.incompatible("Give either --allow-scripts or --no-scripts.");
    }
    vault.mayReadInput = false;
    RunnerBuilder builder = runner.builder();
    var approver = new McpApprover();
    if (!runner.gate.rules.isEmpty()) {
      builder.approver(approver);
    }
    // A default vault that has no key stays locked, and the model can still browse.
    Optional<Vault> secrets =
        vault.open(
            Diwall.installation().keyFile().isPresent()
                || saveLogin != null
                || resumeLogin != null);
    secrets.ifPresent(builder::vault);
    // Closing the runner, unlike the toolbox, does not wait for a call that is under way.
    try (Runner browser = builder.build()) {
      McpBridge.serve(toolbox(browser).build(), approver);
      return 0;
    } finally {
      secrets.ifPresent(Vault::close);
    }
  }

  private ToolboxBuilder toolbox(Runner browser) {
    RunOptions options = RunOptions.defaults().tool("mcp");
    options = saveLogin == null ? options : options.saveLogin(saveLogin);
    options = resumeLogin == null ? options : options.resumeLogin(resumeLogin);
    ToolboxBuilder toolbox = Diwall.toolbox(browser).options(options).maxCharacters(maxCharacters);
    toolbox = scripts ? toolbox.allowScripts() : toolbox;
    return noImages ? toolbox : toolbox.allowImages();
  }
}
