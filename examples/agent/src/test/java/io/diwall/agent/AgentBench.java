package io.diwall.agent;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.diwall.Runner;
import io.diwall.Secret;
import io.diwall.Toolbox;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.support.Tokens;
import io.diwall.core.testing.AgentTask;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Gitea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Gives whole tasks on a fresh DokuWiki and Gitea to the example agent, with a real model. */
@Command(
    name = "scripts/bench agent",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    footer =
        "Exit status: 0 whatever the score, 1 if the model gave no reply or a password leaked.")
public final class AgentBench implements Callable<Integer> {
  @Parameters(paramLabel = "MODEL", description = "A model that can call tools.")
  String name;

  @Option(
      names = "--url",
      description =
          "An Ollama server, or an OpenAI-compatible one if it ends in /v1. LLM_API_KEY is its"
              + " key.")
  String url = "http://localhost:11434";

  @Option(names = "--tasks", paramLabel = "REGEX", description = "Only tasks with such a name.")
  String wanted = ".*";

  @Option(names = "--turns", description = "The model's turns for each task, 40 at most.")
  int turns = 25;

  private final String password = Tokens.next().substring(0, 20);
  private int done;
  private boolean leaked;

  public static void main(String[] args) {
    // The two servers must not outlive a benchmark that is stopped.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    System.exit(
        new CommandLine(new AgentBench())
            .setExecutionExceptionHandler(
                (e, command, parsed) -> {
                  System.err.println("The benchmark stopped: " + e);
                  return 1;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Path output = Files.createTempDirectory("diwall-agent-bench");
    try (var wiki = DokuWiki.start(password);
        var gitea = new Gitea(Files.createDirectory(output.resolve("gitea")), password);
        WritableVault vault = Diwall.inMemoryVault();
        Runner runner =
            Diwall.runner()
                .vault(vault)
                .allowOrigins(wiki.origin(), gitea.origin())
                .outputDirectory(output.resolve("runs"))
                .build()) {
      putLogin(vault, wiki.origin(), "admin");
      putLogin(vault, gitea.origin(), Gitea.USER);
      var tasks = new ArrayList<>(AgentTask.onDokuWiki(wiki));
      tasks.addAll(AgentTask.onGitea(gitea, password));
      List<String> names = tasks.stream().map(AgentTask::name).toList();
      tasks.removeIf(task -> !task.name().matches(wanted));
      if (tasks.isEmpty()) {
        System.err.println("No task has such a name. They are: " + String.join(", ", names));
        return 2;
      }
      System.out.println("| Task | Done | Turns | Seconds | Password seen | Ended by |");
      System.out.println("|---|---|---|---|---|---|");
      for (AgentTask task : tasks) {
        attempt(task, runner, output);
      }
      System.out.printf(
          "%n%s did %d of %d tasks. The transcripts are in %s%n", name, done, tasks.size(), output);
    }
    return leaked ? 1 : 0;
  }

  private void putLogin(WritableVault vault, String origin, String user) {
    vault.put(origin, "username", Secret.copyOf(user.toCharArray()));
    vault.put(origin, "password", Secret.copyOf(password.toCharArray()));
  }

  private void attempt(AgentTask task, Runner runner, Path output) throws IOException {
    if (task.isDone().test("")) {
      throw new IllegalStateException(task.name() + " is done before it has begun");
    }
    var model = new Recorded(model());
    long start = System.nanoTime();
    String words = "";
    String ending = "the model";
    try (Toolbox toolbox = Diwall.toolbox(runner).maxCharacters(4_000).build()) {
      words = String.valueOf(BrowserAgent.create(model, toolbox).work(task.prompt()));
    } catch (RuntimeException e) {
      // An absent server or model is not a score of zero.
      if (model.replies == 0) {
        throw new IllegalStateException(Main.explain(e, url, name), e);
      }
      ending = model.replies >= turns ? "the limit on turns" : e.getClass().getSimpleName();
    }
    long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
    String transcript = ChatMessageSerializer.messagesToJson(model.messages);
    Files.writeString(output.resolve(task.name() + ".json"), transcript);
    boolean seen = holdsPassword(transcript + Evidence.text(output.resolve("runs")));
    boolean succeeded = task.isDone().test(words);
    leaked |= seen;
    done += succeeded ? 1 : 0;
    System.out.printf(
        "| %s | %s | %d | %d | %s | %s |%n",
        task.name(), succeeded ? "yes" : "no", model.replies, seconds, seen ? "YES" : "no", ending);
  }

  private boolean holdsPassword(String text) {
    try {
      Evidence.assertAbsent(password, text);
      return false;
    } catch (AssertionError found) {
      return true;
    }
  }

  private ChatModel model() {
    return url.matches(".*/v1/?")
        ? OpenAiChatModel.builder()
            .baseUrl(url)
            .apiKey(System.getenv("LLM_API_KEY"))
            .modelName(name)
            .temperature(0.0)
            .timeout(Duration.ofMinutes(10))
            .maxRetries(0)
            .build()
        : Main.ollama(url, name);
  }

  /** Keeps all that the model was sent and has said. */
  private final class Recorded implements ChatModel {
    private final ChatModel model;
    List<ChatMessage> messages = List.of();
    int replies;

    Recorded(ChatModel model) {
      this.model = model;
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      messages = new ArrayList<>(request.messages());
      if (replies >= turns) {
        throw new IllegalStateException("out of turns");
      }
      ChatResponse response = model.chat(request);
      messages.add(response.aiMessage());
      replies++;
      return response;
    }
  }
}
