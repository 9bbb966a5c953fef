package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.PATH;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import io.diwall.core.testing.DokuWiki;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Gitea;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.testing.Offspring;
import io.diwall.core.testing.OwnersBrowser;
import io.diwall.core.testing.Replies;
import io.diwall.core.testing.Site;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.ImageContent;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
@Tag("integration")
class McpTest {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";
  private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(new ObjectMapper());

  private final List<String> received = new CopyOnWriteArrayList<>();
  @TempDir Path folder;

  @Test
  void aWikiPageIsEditedFromTheObservationsAlone() throws IOException {
    String text = "====== Déjà vu ======\nRestart the 服务器 first.";
    try (DokuWiki wiki = DokuWiki.start(PASSWORD)) {
      Home home = new Home(folder).withLogin(wiki.origin(), "admin", PASSWORD);
      Offspring started;
      ProcessHandle server;
      try (McpSyncClient client = connect(home, "--key-file", home.keyFile())) {
        String page = call(client, "open", Map.of("url", wiki.url("id=runbook")));
        assertThat(call(client, "list_secrets", Map.of())).contains("\"username\"", "\"password\"");
        // Replies are brief, so the form's marks are those of the first.
        call(
            client,
            "fill_secret",
            Map.of("mark", Replies.mark(page, "Username"), "name", "username"));
        call(
            client,
            "fill_secret",
            Map.of("mark", Replies.mark(page, "Password"), "name", "password"));
        page = call(client, "click", Map.of("mark", Replies.find(page, "button \"Log In\"")));
        page = call(client, "click", Map.of("mark", Replies.find(page, "link \"Create this page")));
        // The editor is the one field without a name.
        call(client, "fill", Map.of("mark", Replies.find(page, "textbox(?! \")"), "text", text));
        page = click(client, call(client, "observe", Map.of("search", "save")), "Save");

        assertThat(page).contains("heading \"Déjà vu\"", "Restart the 服务器 first.");
        CallToolResult look = client.callTool(request("observe", Map.of("image", true)));
        byte[] png = Base64.getDecoder().decode(((ImageContent) look.content().get(1)).data());
        assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isEqualTo(1280);
        server = server();
        started = Offspring.of(server);
      }

      started.assertGone();
      assertThat(wiki.file("data/pages/runbook.txt")).content(UTF_8).isEqualTo(text);
      // It writes its report on the way out.
      Eventually.holds(() -> assertThat(server.isAlive()).isFalse());
      assertThat(Evidence.files(home.state())).anyMatch(file -> file.endsWith("rapport.html"));
      Evidence.assertAbsent(PASSWORD, received + Evidence.text(home.state()));
    }
  }

  @Test
  void theOwnerLogsInToGiteaThroughTheConsoleAndApprovesTheAgentsEdit(@TempDir Path site)
      throws IOException {
    Home home = new Home(folder).withLogin("https://other.example", "nobody", "of no use here");
    var shell = new Shell(folder);
    assertThat(shell.run("console").exit()).isEqualTo(1);
    Path rules = shell.write("rules.yaml", "default: ask\n");
    try (var gitea = new Gitea(site, PASSWORD);
        var browser = new OwnersBrowser()) {
      URI link;
      ProcessHandle server;
      try (McpSyncClient client =
          connect(home, "--console", "--key-file", home.keyFile(), "--rules", rules)) {
        server = server();
        link = URI.create(shell.run("console").out().strip());
        OwnersBrowser.Tab owner = browser.open(link);
        call(
            client, "open", Map.of("url", gitea.origin() + "/user/login?redirect_to=/repo/create"));
        var asking =
            CompletableFuture.supplyAsync(
                () -> call(client, "ask_owner", Map.of("message", "Please log in")));
        // The step shows its words before the card does, which then replaces the button.
        owner.sees("The agent asks for your help");
        owner.sees("Please log in");
        owner.takeOver();
        owner.type(Gitea.USER);
        owner.key("Tab");
        owner.type(PASSWORD);
        owner.key("Enter");
        owner.sees(gitea.origin() + "/repo/create");
        owner.press("Store in the vault");
        owner.press("Hand back");
        String page = asking.join();
        assertThat(page).contains("the owner took over");

        call(
            client,
            "fill",
            Map.of("mark", Replies.find(page, "textbox \"Repository Name"), "text", "runbooks"));
        var creating =
            CompletableFuture.supplyAsync(() -> call(client, "press", Map.of("key", "Enter")));
        owner.sees("repo_name");
        owner.button("Approve").hover();
        owner
            .page()
            .screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/console.png")));
        owner.press("Approve");
        assertThat(creating.join()).contains("The owner said yes", "/ada/runbooks");
        assertThat(call(client, "list_secrets", Map.of())).contains("\"username\"", "\"password\"");
      }
      Eventually.holds(() -> assertThat(server.isAlive()).isFalse());
      String kept = received + Evidence.text(home.state());
      assertThat(kept)
          .contains("diwall console")
          .doesNotContain(link.getFragment(), ".diwall-console");
      Evidence.assertAbsent(PASSWORD, kept);
      assertThat(Evidence.files(home.state()))
          .filteredOn(file -> file.endsWith("rapport.html"))
          .singleElement(PATH)
          .content()
          .containsPattern("/user/login[^\n]*by the owner")
          .containsPattern("/repo/create[^\n]*approved");
    }
  }

  @Test
  void withoutItsKeyTheVaultStaysLockedAndTheModelCanStillBrowse() throws IOException {
    try (var site = new LoginSite();
        McpSyncClient client =
            connect(new Home(folder).withLogin(site.origin(), "alice", PASSWORD))) {
      List<Tool> tools = client.listTools().tools();
      assertThat(JSON.writeValueAsString(tools)).hasSizeLessThanOrEqualTo(9_000);
      assertThat(tools).extracting(Tool::name).contains("open").doesNotContain("evaluate");
      assertThat(tools).filteredOn(tool -> tool.annotations().readOnlyHint()).hasSize(2);

      assertThat(call(client, "open", Map.of("url", site.origin()))).contains("Log in");
      assertThat(error(client, "list_secrets", Map.of())).contains("is locked", "--key-file");
      assertThat(error(client, "click", Map.of("mark", "hunter2")))
          .contains("mark must be an integer")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void callsSentTogetherRunInOrderAndTheEndOfInputEndsTheBrowser() throws IOException {
    try (var site = new LoginSite()) {
      Home home = new Home(folder).withLogin(site.origin(), "alice", PASSWORD);
      Process server =
          new Shell(folder)
              .prepare(Shell.command("mcp --key-file", home.keyFile()))
              .redirectError(folder.resolve("errors").toFile())
              .start();
      BufferedReader replies = server.inputReader(UTF_8);
      Offspring started;
      try (Writer requests = server.outputWriter(UTF_8)) {
        requests.write(
            """
            {'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}}
            {'jsonrpc':'2.0','method':'notifications/initialized'}
            {'jsonrpc':'2.0','id':1,CALL'open','arguments':{'url':'%s'}}}
            {'jsonrpc':'2.0','id':2,CALL'fill_secret','arguments':{'mark':1,'name':'username'}}}
            {'jsonrpc':'2.0','id':3,CALL'fill_secret','arguments':{'mark':2,'name':'password'}}}
            {'jsonrpc':'2.0','id':4,CALL'click','arguments':{'mark':3}}}
            {'jsonrpc':'2.0','id':5,CALL'observe'}}
            """
                .formatted(site.origin())
                .replace("CALL", "'method':'tools/call','params':{'name':")
                .replace('\'', '"'));
        requests.flush();
        for (int id = 0; id <= 5; id++) {
          JsonNode reply = Output.parse(replies.readLine());
          assertThat(reply.path("id").asInt()).isEqualTo(id);
          assertThat(reply.has("error") || reply.at("/result/isError").asBoolean())
              .as(reply.toString())
              .isFalse();
        }
        started = Offspring.of(server.toHandle());
      }

      assertThat(replies.readLine()).isNull();
      assertThat(server.onExit().join().exitValue()).isZero();
      started.assertGone();
      assertThat(site.received()).isEqualTo("u=alice&p=" + PASSWORD);
    }
  }

  @Test
  void aLineThatIsNoMessageGetsAnErrorAndTheServerGoesOn() throws IOException {
    Process server =
        new Shell(folder)
            .prepare(Shell.command("mcp"))
            .redirectError(folder.resolve("errors").toFile())
            .start();
    try (Writer requests = server.outputWriter(UTF_8)) {
      requests.write(
          """
          {hunter2

          []
          {"jsonrpc":"2.0","id":7,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
          """);
    }

    try {
      assertThat(server.onExit()).succeedsWithin(Duration.ofMinutes(1));
      List<String> replies = server.inputReader(UTF_8).lines().toList();
      assertThat(replies)
          .map(Output::parse)
          .map(reply -> reply.path("id") + " " + reply.at("/error/code").asInt())
          .containsExactly(" -32700", " -32600", "7 0");
      assertThat(replies + Evidence.text(folder)).doesNotContain("hunter2");
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void aFailureToStartGoesToStandardErrorAlone() throws IOException {
    var shell = new Shell(folder);
    new Home(folder).withLogin("https://wiki.example", "alice", PASSWORD);

    assertThat(List.of(shell.run("mcp --passphrase-stdin"), shell.run("mcp --key-file missing")))
        .allSatisfy(ended -> assertThat(ended.out()).isEmpty())
        .satisfiesExactly(
            ended -> assertThat(ended.exit() + ended.err()).startsWith("2Standard input carries"),
            ended -> assertThat(ended.exit() + ended.err()).startsWith("42The key file missing"));
  }

  @Test
  void aRuleThatAsksIsPutToTheClientsUserAndWithoutElicitationRefuses() throws IOException {
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "default: ask");
    var questions = new CopyOnWriteArrayList<String>();
    var answers =
        new ArrayDeque<>(
            List.of(
                new ElicitResult(ElicitResult.Action.DECLINE, null),
                new ElicitResult(ElicitResult.Action.ACCEPT, Map.of("approve", false)),
                new ElicitResult(ElicitResult.Action.ACCEPT, Map.of("approve", true))));
    UnaryOperator<McpClient.SyncSpec> withAUser =
        spec ->
            spec.capabilities(ClientCapabilities.builder().elicitation().build())
                .elicitation(
                    question -> {
                      questions.add(question.message());
                      return answers.remove();
                    });
    try (var site = new LoginSite()) {
      try (McpSyncClient client = connect(new Home(folder), "--rules", rules)) {
        call(client, "open", Map.of("url", site.origin()));
        assertThat(error(client, "click", Map.of("mark", 3))).contains("no elicitation");
      }
      try (McpSyncClient client = connect(withAUser, new Home(folder), "--rules", rules)) {
        call(client, "open", Map.of("url", site.origin()));
        assertThat(error(client, "click", Map.of("mark", 3))).contains("said no");
        assertThat(error(client, "click", Map.of("mark", 3))).contains("said no");
        assertThat(site.received()).isEmpty();
        assertThat(call(client, "click", Map.of("mark", 3)))
            .contains("(approved, HTTP 200)", "Welcome");
      }
      assertThat(site.received()).isEqualTo("u=&p=");
      assertThat(questions).hasSize(3).allMatch(text -> text.contains(site.origin() + "/login"));
    }
  }

  @Test
  void aDownloadWithASecretComesOutOfTheVaultAndATrustedSiteIsNoQuestion() throws IOException {
    String config = "{\"realm\": \"shop\", \"secret\": \"Xr7Qm2Lp9Zt4Vb8Nc1Kd6Hs3Wy5Fg0Ja\"}\r\n";
    try (var site = new Site()) {
      site.home(
          "<input type=password aria-label=Password><a href=/adapter"
              + " download=adapter.json>Get</a>");
      site.route("/adapter", exchange -> Site.reply(exchange, 200, "application/json", config));
      Home home = new Home(folder).withLogin(site.origin(), "admin", PASSWORD);
      try (McpSyncClient client =
          connect(home, "--key-file", home.keyFile(), "--trust-site", site.stranger())) {
        call(client, "open", Map.of("url", site.origin()));
        call(client, "fill_secret", Map.of("mark", 1, "name", "password"));
        assertThat(call(client, "click", Map.of("mark", 2))).contains("vault", "adapter.json");
        call(client, "open", Map.of("url", site.stranger() + "/?total=1"));
      }

      var shell = new Shell(folder);
      shell.environment.put("DIWALL_KEY_FILE", home.keyFile().toString());
      shell.assertNowhere("Xr7Qm2Lp9Zt4");
      shell.run("vault save", site.origin(), "password", "out.json").failed(1, "secrets_erreur");
      shell.run("vault save", site.origin(), "adapter.json", "out.json").succeeded();
      assertThat(folder.resolve("out.json")).hasBinaryContent(config.getBytes(UTF_8));
    }
  }

  @Test
  void aKeptLoginOutlastsAKillUntilItIsForgotten() throws IOException {
    try (var site = new Site()) {
      site.home(
          "<input type=password aria-label=Password><button onclick=\"document.cookie ="
              + " 'sid=by-cookie'; sessionStorage.t = 'by-tab'\">Log"
              + " in</button><script>document.write('Known ' + document.cookie.length + ' ' +"
              + " sessionStorage.length)</script>");
      Home home = new Home(folder).withLogin(site.origin(), "admin", PASSWORD);
      Object[] options = {"--key-file", home.keyFile(), "--keep-logins"};
      Map<String, Object> page = Map.of("url", site.origin());
      try (McpSyncClient client = connect(home, options)) {
        assertThat(call(client, "open", page)).contains("Known 0 0");
        call(client, "fill_secret", Map.of("mark", 1, "name", "password"));
        call(client, "click", Map.of("mark", 2));
        server().destroyForcibly();
      }
      try (McpSyncClient client = connect(home, options)) {
        assertThat(call(client, "open", page)).contains("Known 13 1");
        assertThat(error(client, "open", Map.of("url", site.stranger()))).contains("accord_refuse");
      }

      var shell = new Shell(folder);
      shell.environment.put("DIWALL_KEY_FILE", home.keyFile().toString());
      shell.assertNowhere("by-cookie");
      assertThat(shell.run("logins list").succeeded().at("/origines/0").asText())
          .isEqualTo(site.origin());
      assertThat(shell.run("logins forget", site.origin()).succeeded().path("origines")).isEmpty();
      shell.run("logins forget", site.origin()).failed(1, "fichier_introuvable");
    }
  }

  private McpSyncClient connect(Home home, Object... options) {
    return connect(UnaryOperator.identity(), home, options);
  }

  private McpSyncClient connect(
      UnaryOperator<McpClient.SyncSpec> abilities, Home home, Object... options) {
    List<String> command = Shell.command("mcp", options);
    var transport =
        new StdioClientTransport(
            ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .env(home.variables())
                // Clients often pass no locale, and Java 17 then takes text to be ASCII.
                .addEnvVar("LC_ALL", "C")
                .build(),
            JSON);
    transport.setStdErrorHandler(received::add);
    McpSyncClient client =
        abilities
            .apply(McpClient.sync(transport))
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
    return client;
  }

  private static ProcessHandle server() {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("java"))
        .max(Comparator.comparing(child -> child.info().startInstant().orElseThrow()))
        .orElseThrow();
  }

  private String click(McpSyncClient client, String page, String name) {
    return call(client, "click", Map.of("mark", Replies.mark(page, name)));
  }

  private String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    return text(client.callTool(request(tool, arguments)), false);
  }

  private String error(McpSyncClient client, String tool, Map<String, Object> arguments) {
    return text(client.callTool(request(tool, arguments)), true);
  }

  private static CallToolRequest request(String tool, Map<String, Object> arguments) {
    return CallToolRequest.builder(tool).arguments(arguments).build();
  }

  private String text(CallToolResult result, boolean error) {
    String text = ((TextContent) result.content().get(0)).text();
    assertThat(result.isError()).as(text).isEqualTo(error);
    assertThat(text).as("a model cannot open the manual").doesNotContain("errors.md");
    received.add(text);
    return text;
  }
}
