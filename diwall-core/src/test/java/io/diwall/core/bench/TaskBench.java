package io.diwall.core.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.diwall.core.testing.Gitea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Counts the calls, the characters of the replies and the time for five scripted tasks on Gitea.
 */
final class TaskBench {
  static final String PASSWORD = "Bench-7kX2mZ9w";
  static final ObjectMapper JSON = new ObjectMapper();

  /** Fills the control whose name starts so, or clicks it if there is no text. */
  record Move(String role, String name, String text) {}

  /** Each list of moves is made on one page, which the agent must have seen. */
  record Task(String name, String path, List<List<Move>> pages, String proof) {}

  /** One way to work, with what it has cost. */
  abstract static class Agent implements AutoCloseable {
    int calls;
    int characters;

    abstract void open(String url) throws IOException;

    abstract void make(List<Move> moves) throws IOException;

    /** Returns a reply that shows this text. */
    abstract String see(String proof) throws IOException;

    @Override
    public abstract void close();

    final String counted(String reply) {
      calls++;
      characters += reply.length();
      return reply;
    }
  }

  private static final List<Task> TASKS =
      List.of(
          new Task(
              "Log in",
              "/user/login",
              List.of(
                  List.of(
                      fill("Username", Gitea.USER), fill("Password", PASSWORD), button("Sign In"))),
              "No Activity"),
          new Task(
              "Create a repository",
              "/repo/create",
              List.of(
                  List.of(
                      fill("Repository Name", "notes"),
                      fill("Description", "Team notes"),
                      button("Create Repository"))),
              "Quick Guide"),
          new Task(
              "Commit a file",
              "/ada/notes/_new/main/",
              List.of(
                  List.of(
                      fill("Name your file", "notes.txt"),
                      fill("Editor content", "first line"),
                      button("Commit Changes"))),
              "Permalink"),
          new Task(
              "Open an issue",
              "/ada/notes/issues",
              List.of(
                  List.of(new Move("link", "New Issue", "")),
                  List.of(
                      fill("Title", "Typo in notes"),
                      fill("Leave a comment", "The first line has one."),
                      button("Create Issue"))),
              "commented"),
          new Task(
              "Edit the profile",
              "/user/settings",
              List.of(
                  List.of(
                      fill("Full Name", "Test Account"),
                      fill("Biography", "Keeps notes."),
                      fill("Website", "https://example.org"),
                      fill("Location", "Lyon"),
                      button("Update Profile"))),
              "Your profile has been updated"));

  private TaskBench() {}

  private static Move fill(String name, String text) {
    return new Move("textbox", name, text);
  }

  private static Move button(String name) {
    return new Move("button", name, "");
  }

  /** Each way gets a fresh Gitea and a fresh server. The time includes the browser's start. */
  static void run(Path output, String playwrightMcp, String agentBrowser) throws IOException {
    List<String> ways =
        List.of(
            "Diwall, `steps` and brief replies",
            "Diwall, a call a move and full replies",
            "Playwright MCP",
            "agent-browser");
    var figures = new Figures();
    for (int round = 0; round < Figures.JVMS; round++) {
      double diwall = 0;
      for (int way = 0; way < ways.size(); way++) {
        Path home = Files.createDirectory(output.resolve(round + "-" + way));
        try (var gitea = new Gitea(home, PASSWORD);
            Agent agent =
                switch (way) {
                  case 2 -> new PlaywrightMcpAgent(playwrightMcp, home);
                  case 3 -> new AgentBrowserAgent(agentBrowser, home);
                  default -> new ToolboxAgent(gitea.origin(), home, way == 0);
                }) {
          double seconds = work(agent, gitea.origin());
          diwall = way == 0 ? seconds : diwall;
          figures.add(ways.get(way), "Calls", agent.calls);
          figures.add(ways.get(way), "Characters", agent.characters);
          figures.add(ways.get(way), "Seconds", seconds);
          figures.add(ways.get(way), "The first row's time over this", diwall / seconds);
        }
      }
    }
    figures.print();
  }

  private static double work(Agent agent, String origin) throws IOException {
    long start = System.nanoTime();
    for (Task task : TASKS) {
      agent.open(origin + task.path());
      for (List<Move> moves : task.pages()) {
        agent.make(moves);
      }
      Bench.require(agent.see(task.proof()).contains(task.proof()), task.name() + " is done");
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
