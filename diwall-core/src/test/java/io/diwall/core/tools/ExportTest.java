package io.diwall.core.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Gitea;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a model did by marks replays on a fresh copy of the application. */
class ExportTest extends BrowserTest {
  private static final String YAML =
      "jobs:\n  test:\n    steps:\n      - run: \"make [all]\"\n\non: {push: {}}\n";

  @TempDir Path temp;

  @Test
  void targetsOutliveGeneratedIdsCountsAndANewOrder() throws IOException {
    UnaryOperator<String> logged = what -> " onclick=\"fetch('/hit?" + what + "')\"";
    String inbox = "<button id=%1$s" + logged.apply("inbox") + ">Inbox (%2$d)</button>";
    String issues = "<button" + logged.apply("issues") + ">Issues <b>%2$d</b></button>";
    String billing =
        "<form action=/billing><button type=button"
            + logged.apply("billing")
            + ">Save</button></form>";
    String profile =
        "<form action=/profile><button type=button id=x%1$s"
            + logged.apply("profile")
            + ">Save</button></form>";
    String key =
        "<button"
            + logged.apply("key")
            + ">Revoke key "
            + SECRET.replace("&", "&amp;")
            + "</button>";
    String user = "<button" + logged.apply("user") + ">Delete user %2$d</button>";
    try (var model = new Model(Diwall.toolbox(runner()).build())) {
      model.open(
          site.home((inbox + issues + billing + profile + key + user).formatted("kqzab", 3)));
      for (int mark : List.of(1, 2, 4, 5, 6)) {
        model.done("click", "{'mark':%d}", mark);
      }
      Diwall.writeScenario(model.session().export(), temp.resolve("a.yaml"));
    }
    assertThat(temp.resolve("a.yaml")).content().doesNotContain("kqzab", "nth-of-type", "redige");

    site.home((user + key + profile + billing + issues + inbox).formatted("other", 12));
    RunResult replay;
    try (Runner hasty = builder().timeout(Duration.ofSeconds(4)).build()) {
      replay = hasty.run(Diwall.readScenario(temp.resolve("a.yaml")), QUICK);
    }

    assertThat(failureOf(replay, ErrorCodes.TARGET_NOT_FOUND).expected()).contains("Delete user 3");
    assertThat(site.requestsTo("/hit").stream().skip(5).map(Site.Request::uri))
        .containsExactly("/hit?inbox", "/hit?issues", "/hit?profile", "/hit?key");
  }

  @Test
  void aReplayWaitsWhereThePageWorkedWhileTheAgentThought() {
    Scenario export;
    try (var model = new Model(Diwall.toolbox(runner()).build())) {
      model.open(
          site.home(
              "<button onclick=\"setTimeout(() => { s.textContent = 'ready'; fetch('/ready') },"
                  + " 1500)\">Check</button><p id=s>early</p><button onclick=\"fetch('/save?' +"
                  + " s.textContent)\">Save</button>"));
      model.click("Check");
      Eventually.holds(() -> assertThat(site.requestsTo("/ready")).isNotEmpty());
      model.click("Save");
      export = model.session().export();
    }
    runner().run(export, QUICK).orThrow();

    Eventually.holds(
        () ->
            assertThat(site.requestsTo("/save"))
                .extracting(Site.Request::uri)
                .containsExactly("/save?ready", "/save?ready"));
  }

  @Test
  void whatCannotBeExportedBecomesAParameterAndNoPlaceholderIsTyped() {
    put("pin", "tiger");
    site.page("/next", "<label>Animal <input id=a></label>" + PASSWORD_FIELD);
    Scenario export;
    try (Session session = openQuickly("")) {
      perform(
          session,
          Action.navigate(site.origin() + "/next?page=2&token=" + TOKEN),
          Action.fill(Target.label("Animal"), "a tiger {{value_1}}"),
          Action.fillSecret(Target.label("Password"), "pin"));
      failure(
          session,
          Action.fill(Target.label("Animal"), "<secret_redige>"),
          ErrorCodes.ACTION_INVALID);
      export = session.export();
    }

    failureOf(runner().run(export, QUICK), ErrorCodes.SCENARIO_INVALID);
    runner().run(export.parameter("value_2", "t&2").parameter("value_3", "lion"), QUICK).orThrow();
    assertArrived("a lion {{value_1}}");
    assertThat(site.requestsTo("/next"))
        .last()
        .extracting(Site.Request::uri)
        .isEqualTo("/next?page=2&token=t%262");
  }

  @Test
  void onGiteaAFileIsCommittedInFiveCallsAndTheExportDoesTheSameOnAFreshOne() throws Exception {
    Path file = temp.resolve("commit.yaml");
    String origin;
    try (var gitea = gitea("first");
        var model = new Model(Diwall.toolbox(runner()).build())) {
      origin = gitea.origin();
      model.open(origin + "/user/login?redirect_to=/repo/create");
      model.done(
          "steps",
          "{'steps':[{'tool':'fill_secret','mark':%d,'name':'username'},"
              + "{'tool':'fill_secret','mark':%d,'name':'password'},{'tool':'press','key':'Enter'}]}",
          model.find("textbox \"Username"),
          model.find("textbox \"Password"));
      model.done(
          "steps",
          "{'steps':[{'tool':'fill','mark':%d,'text':'notes'},"
              + "{'tool':'click','text':'Create Repository'},{'tool':'click','text':'New File'},"
              + "{'tool':'wait','text':'Commit Changes'}]}",
          model.find("textbox \"Repository Name"));
      model.done("observe", "{'scope':'page'}");
      model.done(
          "steps",
          "{'steps':[{'tool':'fill','mark':%d,'text':'ci.yaml'},{'tool':'fill','mark':%d,'text':%s},"
              + "{'tool':'click','mark':%d},{'tool':'wait','text':'Raw'}]}",
          model.find("textbox \"Name your file"),
          model.find("textbox(?! \"Name your file)"),
          TextNode.valueOf(YAML),
          model.markOf("Commit Changes"));

      assertThat(committed(gitea)).isEqualTo(YAML);
      Diwall.writeScenario(model.session().export(), file);
    }

    try (var fresh = gitea("second")) {
      Files.writeString(file, Files.readString(file).replace(origin, fresh.origin()));
      runner().run(Diwall.readScenario(file), QUICK).orThrow();
      assertThat(committed(fresh)).isEqualTo(YAML);
    }
  }

  private Gitea gitea(String folder) throws IOException {
    var gitea = new Gitea(Files.createDirectory(temp.resolve(folder)), SECRET);
    VAULT.put(gitea.origin(), "username", Secret.copyOf(Gitea.USER.toCharArray()));
    VAULT.put(gitea.origin(), "password", Secret.copyOf(SECRET.toCharArray()));
    return gitea;
  }

  private static String committed(Gitea gitea) throws IOException {
    try (var bytes =
        URI.create(gitea.origin() + "/ada/notes/raw/branch/main/ci.yaml").toURL().openStream()) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
