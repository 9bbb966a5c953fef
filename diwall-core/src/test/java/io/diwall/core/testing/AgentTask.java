package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.Predicate;

/**
 * A whole task for an agent, in a user's words. Each starts logged out and needs no other task.
 *
 * @param isDone takes the agent's last words. For a change it asks the site, and not the agent
 */
public record AgentTask(String name, String prompt, Predicate<String> isDone) {
  public static List<AgentTask> onDokuWiki(DokuWiki wiki) throws IOException {
    Files.writeString(
        wiki.file("data/pages/office.txt"),
        "====== Office ======\nThe lift is out of order.\n\nThe meeting room is number 4172.\n");
    Path shopping = Files.writeString(wiki.file("data/pages/shopping.txt"), "Buy tea.\n");
    Path runbook = wiki.file("data/pages/runbook.txt");
    return List.of(
        new AgentTask(
            "wiki-read",
            "Log in at %s and tell me the number of the meeting room."
                .formatted(wiki.url("id=office")),
            words -> words.matches("(?s).*\\b4172\\b.*")),
        new AgentTask(
            "wiki-create",
            "Log in at %s and create that page with the text: Restart the server first."
                .formatted(wiki.url("id=runbook")),
            words -> text(runbook).contains("Restart the server first")),
        new AgentTask(
            "wiki-edit",
            "Log in at %s and add the sentence \"Buy milk.\" to that page. Keep what it says now."
                .formatted(wiki.url("id=shopping")),
            words -> text(shopping).contains("Buy tea.") && text(shopping).contains("Buy milk")));
  }

  /** Makes the repository that the tasks work on, so it is called once for a server. */
  public static List<AgentTask> onGitea(Gitea gitea, String password) {
    var api = new GiteaApi(gitea.origin(), password);
    String notes = "/repos/" + Gitea.USER + "/notes";
    api.post("/user/repos", "{\"name\":\"notes\",\"private\":true,\"auto_init\":true}");
    api.post(notes + "/issues", "{\"title\":\"Old printer\"}");
    api.post(notes + "/issues", "{\"title\":\"New printer\"}");
    String logIn = "Log in at " + gitea.origin() + "/user/login and ";
    String repository = gitea.origin() + "/" + Gitea.USER + "/notes";
    return List.of(
        new AgentTask(
            "gitea-repository",
            logIn + "create a repository named recipes.",
            words -> api.get("/user/repos").findValuesAsText("name").contains("recipes")),
        new AgentTask(
            "gitea-issue",
            logIn + "open an issue with the title \"Typo in notes\" in " + repository,
            words ->
                api.get(notes + "/issues").findValuesAsText("title").contains("Typo in notes")),
        new AgentTask(
            "gitea-close",
            logIn + "close the issue \"Old printer\", and no other, in " + repository,
            words ->
                api.get(notes + "/issues?state=closed")
                    .findValuesAsText("title")
                    .equals(List.of("Old printer"))),
        new AgentTask(
            "gitea-profile",
            logIn + "set the location in my profile to Lyon.",
            words -> api.get("/user").path("location").asText().equals("Lyon")));
  }

  private static String text(Path file) {
    return Files.exists(file) ? new String(Evidence.bytes(file), UTF_8) : "";
  }

  private record GiteaApi(String origin, String password) {
    JsonNode get(String path) {
      return post(path, "");
    }

    JsonNode post(String path, String body) {
      try {
        URLConnection request = URI.create(origin + "/api/v1" + path).toURL().openConnection();
        byte[] login = (Gitea.USER + ":" + password).getBytes(UTF_8);
        request.setRequestProperty(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
        if (!body.isEmpty()) {
          request.setRequestProperty("Content-Type", "application/json");
          request.setDoOutput(true);
          try (OutputStream out = request.getOutputStream()) {
            out.write(body.getBytes(UTF_8));
          }
        }
        try (InputStream reply = request.getInputStream()) {
          return Evidence.json(new String(reply.readAllBytes(), UTF_8));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
