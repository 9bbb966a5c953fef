package io.diwall.core.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.diwall.core.testing.Gitea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Counts the calls and the characters of the replies for five scripted tasks on Gitea. */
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

  static void run(Path output, String playwrightMcp) throws IOException {
    var rows = new ArrayList<>(TASKS.stream().map(task -> "| " + task.name()).toList());
    rows.add("| All");
    for (int way = 0; way < 3; way++) {
      Path home = Files.createDirectory(output.resolve("way" + way));
      try (var gitea = new Gitea(home, PASSWORD);
          Agent agent =
              way == 2
                  ? new PlaywrightMcpAgent(playwrightMcp, home)
                  : new ToolboxAgent(gitea.origin(), home, way == 1)) {
        for (int i = 0; i < TASKS.size(); i++) {
          int calls = agent.calls;
          int characters = agent.characters;
          Task task = TASKS.get(i);
          agent.open(gitea.origin() + task.path());
          for (List<Move> moves : task.pages()) {
            agent.make(moves);
          }
          Bench.require(agent.see(task.proof()).contains(task.proof()), task.name() + " is done");
          rows.set(i, rows.get(i) + cell(agent.calls - calls, agent.characters - characters));
        }
        rows.set(TASKS.size(), rows.get(TASKS.size()) + cell(agent.calls, agent.characters));
      }
    }
    Bench.print(
        "| Calls / characters | Full replies | `steps` and brief replies | Playwright MCP |");
    Bench.print("|---|---|---|---|");
    rows.forEach(row -> Bench.print("%s |", row));
  }

  private static String cell(int calls, int characters) {
    return String.format(Locale.ROOT, " | %d / %,d", calls, characters);
  }
}
