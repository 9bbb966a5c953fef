package io.diwall.cli;

import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Toolbox;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.McpServer;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.ToolboxBuilder;
import io.diwall.core.UserTerminal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for the commands that serve a toolbox. */
final class ToolboxOptions {
  @Option(
      names = "--allow-scripts",
      description = "Offer the evaluate tool. A script can smuggle a secret past the guards.")
  boolean scripts;

  @Option(
      names = "--insecure-secrets-in-any-field",
      description = "Let the model type a secret into any field of its site, with no question.")
  boolean anyField;

  @Option(names = "--no-images", description = "Do not let the model ask for captures.")
  boolean noImages;

  @Option(
      names = "--max-characters",
      paramLabel = "N",
      description = "The bound on each reply, from 2000. Default: 8000.")
  int maxCharacters = 8_000;

  @Option(
      names = "--replies",
      paramLabel = "full|changes",
      description =
          "What an acting tool returns: the viewport, or what changed in it. Default: changes.")
  Toolbox.Replies replies = Toolbox.Replies.CHANGES;

  @Option(
      names = "--save-login",
      paramLabel = "FILE",
      description = "Save the login at the end; encrypted when a vault file is open.")
  @Nullable Path saveLogin;

  @Option(names = "--resume-login", paramLabel = "FILE", description = "Start with a saved login.")
  @Nullable Path resumeLogin;

  @Option(
      names = "--keep-logins",
      description = "Stay logged in across restarts. Logins are sealed under the vault's key.")
  boolean keepLogins;

  @Mixin VaultOptions vault = new VaultOptions();
  @Mixin RunnerOptions runner = new RunnerOptions();

  private RunnerBuilder builder() {
    if (scripts && runner.noScripts) {
      throw Refusal.incompatible("Give either --allow-scripts or --no-scripts.");
    }
    return runner.builder();
  }

  /** Keeps the vault and the browser for as long as {@code serving} runs. */
  void serve(String command, Consumer<McpServer> serving) {
    RunnerBuilder builder = builder();
    RunOptions options = runOptions(command);
    // A default vault that has no key stays locked, and the model can still browse.
    Optional<Vault> secrets =
        vault.open(
            Diwall.installation().keyFile().isPresent()
                || (vault.mayReadInput && UserTerminal.takesInput())
                || keepLogins
                || saveLogin != null
                || resumeLogin != null);
    // From here on, a prompt would hold up a model's call.
    vault.mayReadInput = false;
    secrets.ifPresent(builder::vault);
    if (keepLogins) { // A vault without a key is refused now, and not at the model's first call.
      Diwall.keptLogins(
          secrets.orElseThrow(
              () ->
                  Refusal.incompatible(
                      "--keep-logins needs a vault. Make one with: diwall vault create")));
    }
    try (Runner browser = builder.build();
        Toolbox toolbox = toolbox(options, browser);
        McpServer server = Diwall.mcp(toolbox)) {
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      serving.accept(server);
    } finally {
      secrets.ifPresent(Vault::close);
    }
  }

  /** Checks the logins' paths now: later, only the model would hear of a bad one. */
  private RunOptions runOptions(String command) {
    RunOptions options = RunOptions.defaults().tool(command);
    if (keepLogins && resumeLogin != null) {
      throw Refusal.incompatible("Give either --keep-logins or --resume-login.");
    }
    options = keepLogins ? options.keepLogins() : options;
    if (saveLogin != null) {
      requireWritable(saveLogin);
      options = options.saveLogin(saveLogin);
    }
    if (resumeLogin == null || (resumeLogin.equals(saveLogin) && Files.notExists(resumeLogin))) {
      return options;
    } else if (!Files.isRegularFile(resumeLogin) || !Files.isReadable(resumeLogin)) {
      throw new Refusal(
          ErrorCodes.PATH_REFUSED,
          2,
          "No saved login can be read at " + resumeLogin + ". Make one with --save-login.");
    }
    return options.resumeLogin(resumeLogin);
  }

  private static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (folder == null
        || Files.isDirectory(file)
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)) {
      throw new Refusal(
          ErrorCodes.PATH_REFUSED,
          2,
          "No login can be saved at " + file + ". Name a file in a folder that you can write to.");
    }
  }

  private Toolbox toolbox(RunOptions options, Runner browser) {
    ToolboxBuilder toolbox =
        Diwall.toolbox(browser).options(options).maxCharacters(maxCharacters).replies(replies);
    toolbox = scripts ? toolbox.allowScripts() : toolbox;
    toolbox = anyField ? toolbox.insecureAllowSecretsInAnyField() : toolbox;
    return (noImages ? toolbox : toolbox.allowImages()).build();
  }
}
