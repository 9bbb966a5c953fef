package io.diwall.agent;

import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaModels;
import io.diwall.RunListener;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Toolbox;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.ToolboxBuilder;
import java.io.Console;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Gives a task to a local Ollama model, with a browser and a vault whose values it never sees. */
public final class Main {
  private static final String USAGE =
      """
      usage: scripts/agent MODEL TASK [VAULT_FILE]
      MODEL is an Ollama model that can call tools. OLLAMA_URL names the server,
      by default http://localhost:11434. DIWALL_KEY_FILE names a file with the passphrase.\
      """;

  private Main() {}

  public static void main(String[] args) {
    if (args.length < 2 || args.length > 3) {
      System.err.println(USAGE);
      System.exit(2);
    }
    String server =
        Objects.requireNonNullElse(System.getenv("OLLAMA_URL"), "http://localhost:11434");
    try (Vault vault = args.length == 3 ? unlock(Path.of(args[2])) : Diwall.inMemoryVault();
        Runner runner = Diwall.runner().vault(vault).addListener(new Progress()).build();
        Toolbox toolbox = toolbox(runner, takesImages(server, args[0]))) {
      System.out.println(BrowserAgent.create(ollama(server, args[0]), toolbox).work(args[1]));
    } catch (RuntimeException e) {
      System.err.println(explain(e, server, args[0]));
      System.exit(1);
    }
  }

  private static Toolbox toolbox(Runner runner, boolean images) {
    ToolboxBuilder toolbox = Diwall.toolbox(runner).maxCharacters(4_000);
    return (images ? toolbox.allowImages() : toolbox).build();
  }

  private static boolean takesImages(String server, String model) {
    try {
      List<String> capabilities =
          OllamaModels.builder()
              .baseUrl(server)
              .maxRetries(0)
              .build()
              .modelCard(model)
              .content()
              .getCapabilities();
      return capabilities != null && capabilities.contains("vision");
    } catch (RuntimeException unknown) {
      // If the server or the model is missing, the first chat says so.
      return false;
    }
  }

  static ChatModel ollama(String server, String model) {
    return OllamaChatModel.builder()
        .baseUrl(server)
        .modelName(model)
        // With Ollama's default of 4,096 tokens, the task would be cut off after a few pages.
        .numCtx(32_768)
        .temperature(0.0)
        .timeout(Duration.ofMinutes(10))
        .maxRetries(0)
        .build();
  }

  private static Vault unlock(Path file) {
    char[] passphrase =
        Diwall.installation().keyFile().map(Diwall::readKeyFile).orElseGet(() -> ask(file));
    try {
      return Diwall.openVault(file, passphrase);
    } finally {
      Arrays.fill(passphrase, '\0');
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Before Java 22, null is how a missing terminal shows.
  private static char[] ask(Path file) {
    Console console = System.console();
    char[] passphrase = console == null ? null : console.readPassword("Passphrase for %s: ", file);
    if (passphrase == null) {
      throw new IllegalStateException(
          "The vault needs a passphrase. Run this in a terminal, or set DIWALL_KEY_FILE.");
    }
    return passphrase;
  }

  static String explain(RuntimeException e, String server, String model) {
    if (e instanceof ModelNotFoundException) {
      return "Ollama has no such model. Run: ollama pull " + model;
    }
    return Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
            .anyMatch(ConnectException.class::isInstance)
        ? "Nothing answers at " + server + ". Run ollama serve, or set OLLAMA_URL."
        : String.valueOf(e.getMessage());
  }

  private static final class Progress implements RunListener {
    @Override
    public void stepStarted(String operationId, int index, String description) {
      System.err.println((index + 1) + ". " + description);
    }

    @Override
    public void runFinished(RunResult result) {
      System.err.println("Report: " + result.report());
    }
  }
}
