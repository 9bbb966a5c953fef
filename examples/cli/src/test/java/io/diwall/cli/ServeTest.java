package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.McpServer;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.LoginSite;
import io.diwall.core.testing.Offspring;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code diwall serve} and {@code diwall do}, each in a process of its own. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("integration")
class ServeTest {
  private static final String PASSWORD = "Qv7kX2mZ9wTn";
  private static final String LOGIN =
      """
      {"steps": [{"tool": "fill_secret", "mark": 1, "name": "username"},
                 {"tool": "fill_secret", "mark": 2, "name": "password"},
                 {"tool": "click", "mark": 3}]}
      """;

  private final List<Process> servers = new ArrayList<>();
  @TempDir Path home;
  @TempDir Path shared;
  private Shell shell;
  private Path socket;
  private String greeting = "";

  @BeforeEach
  void chooseASocket() {
    shell = new Shell(home);
    socket = shared.resolve("diwall.sock");
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.toHandle().destroy());
    servers.forEach(server -> server.onExit().join());
  }

  @Test
  void thePageLastsBetweenCommandsAndStoppingTheServerEndsIt() throws IOException {
    try (var site = new LoginSite()) {
      Home owner = new Home(home).withLogin(site.origin(), "alice", PASSWORD);
      Process server = serve("--key-file " + owner.keyFile());
      assertThat(Files.getPosixFilePermissions(socket)).isEqualTo(fromString("rw-------"));

      assertThat(done(call("--list")).lines())
          .map(line -> Output.parse(line).path("name").asText())
          .contains("open", "steps")
          .doesNotContain("evaluate");
      assertThat(done(call("open", "{'url':'" + site.origin() + "'}"))).contains("Log in");
      assertThat(done(shell.pipe("{\"mark\":1,\"text\":\"Zoé\"}", "do fill - --socket", socket)))
          .contains("Zoé")
          .doesNotContain("Order 4821");
      Shell.Ended failed = call("click", "{'mark':99}");
      assertThat(failed.exit() + failed.out()).startsWith("1").contains("99");
      assertThat(done(shell.pipe(LOGIN, "do steps - --socket", socket))).contains("Welcome");
      done(call("observe", "--image", "page.png"));
      assertThat(ImageIO.read(home.resolve("page.png").toFile()).getWidth()).isEqualTo(1280);
      assertThat(site.received()).isEqualTo("u=alice&p=" + PASSWORD);

      Offspring started = Offspring.of(server.toHandle());
      stop();
      started.assertGone();
      assertThat(shared).isEmptyDirectory();
      assertThat(Evidence.files(owner.state())).anyMatch(file -> file.endsWith("rapport.html"));
      shell.assertNowhere(PASSWORD);
    }
  }

  @Test
  void anAbsentServerASecondOneAndAStaleSocketAreEachExplained() throws IOException {
    assertRefused(call("observe"), 3, "There is no server", "diwall serve --socket");
    Process first = serve("");
    assertRefused(shell.run("serve --socket", socket), 2, "already listening");
    done(call("--list", "wait"));

    first.destroyForcibly().onExit().join();
    assertRefused(call("observe"), 3, "is stale", "diwall serve --socket");
    serve("");
    assertThat(greeting).contains("Removed the stale socket");
    done(call("--list", "wait"));
  }

  @Test
  void badArgumentsAreRefusedWithTheirFix() throws IOException {
    Path notes = shell.write("notes", "mine");
    assertRefused(shell.run("serve --socket notes"), 2, "not a socket");
    assertThat(notes).hasContent("mine");
    assertRefused(shell.run("serve --socket s --group no-such-group"), 2, "There is no group");
    Files.setPosixFilePermissions(shared, fromString("rwxrwxrwx"));
    assertRefused(shell.run("serve --socket", socket), 2, "chmod go-w");
    assertRefused(call("click", "{mark:3}"), 2, "not a JSON object", "single quotes");
    String justUnder = "{\"text\":\"" + "x".repeat(McpServer.MAX_MESSAGE_BYTES - 20) + "\"}";
    assertRefused(shell.pipe(justUnder, "do fill - --socket", socket), 2, "4 MiB");
    assertRefused(shell.run("serve --socket s --save-login notes/login"), 2, "can be saved");
    assertRefused(shell.run("mcp --resume-login absent"), 2, "absent", "--save-login");
  }

  @Test
  void aSignalDuringACallEndsItAndStillSavesTheLogin() throws IOException {
    try (var site = new Dashboard()) {
      Process server = serve(Dashboard.PATIENT + " --save-login login --resume-login login");
      done(call("open", "{'url':'" + site.url + "'}"));
      Process client = startSteps();
      site.awaitStart();

      server.toHandle().destroy();
      server.onExit().join();

      assertThat(client.onExit().join().exitValue()).isEqualTo(3);
      assertThat(home.resolve("login")).content().contains(site.url);
      assertThat(shell.run("journal").out()).contains("interrompu");
      assertThat(site.deletions()).isZero();
    }
  }

  @Test
  void aServerInTheBackgroundOfATerminalRefusesWhatItCannotAsk() throws IOException {
    shell.write("rules.yaml", "default: ask");
    String job =
        Shell.command("serve --no-images --rules rules.yaml --socket", socket).stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" ", "set -m; ", " & read line; kill $!; wait"));
    shell.write("job", job);
    Process terminal = shell.prepare(List.of("script", "-qec", "bash job", "/dev/null")).start();
    try (var site = new Dashboard();
        var keys = terminal.outputWriter(UTF_8)) {
      Eventually.holds(() -> assertThat(socket).exists());
      done(call("open", "{'url':'" + site.url + "'}"));

      assertThat(call("click", "{'mark':2}").out()).contains("refused");
      assertThat(site.deletions()).isZero();
      assertThat(call("observe", "--image", "page.png").err()).contains("--no-images");
      keys.write("\n");
    }
    assertThat(Jvm.output(terminal)).contains("in the background").doesNotContain("Send it?");
  }

  @Test
  void aClientThatIsKilledCancelsItsCall() throws IOException {
    try (var site = new Dashboard()) {
      serve(Dashboard.PATIENT);
      done(call("open", "{'url':'" + site.url + "'}"));
      Process client = startSteps();
      site.awaitStart();

      client.destroyForcibly().onExit().join();

      assertThat(done(call("observe"))).contains("Delete all");
      assertThat(site.deletions()).isZero();
    }
  }

  @Test
  void aClientCanNeitherApproveARequestNorExceedTheLimit() throws IOException {
    shell.write("rules.yaml", "default: ask");
    try (var site = new Dashboard()) {
      serve("--rules rules.yaml");
      assertThat(send("x".repeat(McpServer.MAX_MESSAGE_BYTES + 1)).at("/error/message").asText())
          .contains("limite_depassee");
      done(call("open", "{'url':'" + site.url + "'}"));

      JsonNode reply =
          send(
              """
              {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"click","arguments":{"mark":2},\
              "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",\
              "io.modelcontextprotocol/clientCapabilities":{"elicitation":{}}}}}\
              """);

      assertThat(reply.at("/result/isError").asBoolean()).isTrue();
      assertThat(reply.at("/result/content/0/text").asText()).contains("refused");
      assertThat(site.deletions()).isZero();
    }
  }

  @Test
  void anotherUserLogsInThroughTheGroupWithoutTheKeyOrTheLibrary() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "Only root can be two users.");
    Files.setPosixFilePermissions(shared, fromString("rwxr-xr-x"));
    Path theirs = Files.createDirectory(home.resolve("theirs"));
    Files.setAttribute(theirs, "unix:gid", 1);
    Files.setPosixFilePermissions(theirs, fromString("rwxrwx---"));
    assertRefused(shell.run("serve --socket theirs/s"), 2, "chmod go-w");
    Files.setAttribute(theirs, "unix:uid", 1);
    assertRefused(shell.run("serve --socket theirs/s"), 2, "another user's");
    List<String> client = installClient();
    try (var site = new LoginSite()) {
      Home owner = new Home(home).withLogin(site.origin(), "alice", PASSWORD);
      serve("");
      assertRefused(asNobody("nogroup", client, "--list"), 3, "may not use", "--group");
      stop();
      serve("--group nogroup --key-file " + owner.keyFile());

      assertRefused(asNobody("daemon", client, "--list"), 3, "may not use");
      done(asNobody("nogroup", client, "open", "{\"url\":\"" + site.origin() + "\"}"));
      assertThat(done(asNobody("nogroup", client, "steps", LOGIN)))
          .contains("Welcome")
          .doesNotContain(PASSWORD);
      assertThat(site.received()).isEqualTo("u=alice&p=" + PASSWORD);
      assertRefused(asNobody("nogroup", List.of("cat", owner.keyFile().toString())), 1, "denied");
    }
  }

  /** Copies the command where anyone can read it, but neither diwall-core nor Playwright. */
  private List<String> installClient() throws IOException {
    var copies = new ArrayList<String>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (entry.matches(".*(cli/target/classes$|diwall-api|picocli|jackson-(core|data|annot)).*")) {
        Path source = Path.of(entry);
        Path copy = shared.resolve("part" + copies.size());
        try (Stream<Path> files = Files.walk(source)) {
          for (Path file : files.toList()) {
            Files.setPosixFilePermissions(
                Files.copy(file, copy.resolve(source.relativize(file))), fromString("rwxr-xr-x"));
          }
        }
        copies.add(copy.toString());
      }
    }
    List<String> command = Shell.command("do --socket", socket);
    command.set(command.indexOf("-cp") + 1, String.join(File.pathSeparator, copies));
    return command;
  }

  private Shell.Ended asNobody(String group, List<String> program, String... arguments)
      throws IOException {
    var command =
        new ArrayList<>(List.of("setpriv", "--reuid=nobody", "--regid=" + group, "--clear-groups"));
    command.addAll(program);
    command.addAll(List.of(arguments));
    return new Shell(shared).pipe("", command);
  }

  private Process startSteps() throws IOException {
    return shell
        .prepare(Shell.command("do steps", Dashboard.STEPS.replace('\'', '"'), "--socket", socket))
        .start();
  }

  private Process serve(String options) throws IOException {
    Process server = shell.prepare(Shell.command("serve " + options, "--socket", socket)).start();
    servers.add(server);
    greeting = "";
    while (!greeting.contains("Listening at")) {
      String line = server.errorReader(UTF_8).readLine();
      assertThat(line).as(greeting).isNotNull();
      greeting += line;
    }
    return server;
  }

  /** Single quotes stand for double ones. */
  private Shell.Ended call(String... arguments) throws IOException {
    return shell.run(
        "do --socket " + socket,
        Stream.of(arguments).map(word -> word.replace('\'', '"')).toArray());
  }

  private JsonNode send(String line) throws IOException {
    try (var server = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Channels.newOutputStream(server).write((line + "\n").getBytes(UTF_8));
      return Output.parse(new BufferedReader(Channels.newReader(server, UTF_8)).readLine());
    }
  }

  private static String done(Shell.Ended ended) {
    assertThat(ended.exit()).as(ended.out() + ended.err()).isZero();
    return ended.out();
  }

  private static void assertRefused(Shell.Ended ended, int exit, String... words) {
    assertThat(ended.err()).contains(words);
    assertThat(ended.exit() + ended.out()).isEqualTo(String.valueOf(exit));
  }
}
