package io.diwall.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.diwall.Secret;
import io.diwall.VaultFile;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Home;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Site;
import io.diwall.core.testing.Tutorial;
import io.diwall.quickstart.CarelessSite;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** Compiles and runs the programs that stand on the tutorials' pages, each in a JVM of its own. */
@Tag("integration")
class JavaTutorialsTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path project;
  private CarelessSite site;

  @BeforeEach
  void startTheSite() throws IOException {
    site = CarelessSite.forPractice(0);
  }

  @AfterEach
  void stopTheSite() {
    site.close();
  }

  @Test
  void theAgentLogsInByHandAndThenWithAModel() throws IOException {
    Tutorial page = read("java-agent.md");
    Diwall.createKeyFile(project.resolve("agent.key"));
    try (VaultFile vault =
        Diwall.createVault(
            project.resolve("agent.diwall"), Diwall.readKeyFile(project.resolve("agent.key")))) {
      vault.put(site.origin(), "username", Secret.copyOf(CarelessSite.USER.toCharArray()));
      vault.put(site.origin(), "password", Secret.copyOf(CarelessSite.PASSWORD.toCharArray()));
    }
    compile("Tools", page.block("java", "class Tools"));
    assertThat(run("Tools")).contains(page.shownOutput());

    try (var ollama = new Site()) {
      List<String> turns =
          List.of(
              call("open", "{'url':'" + site.origin() + "'}"),
              call("fill_secret", "{'mark':1,'name':'username'}"),
              call("fill_secret", "{'mark':2,'name':'password'}"),
              call("click", "{'mark':3}"),
              "'content':'I am logged in.'");
      ollama.route(
          "/api/chat",
          exchange -> {
            String turn = turns.get(ollama.requestsTo("/api/chat").size() - 1);
            String reply =
                "{'model':'scripted','done':true,'message':{'role':'assistant'," + turn + "}}";
            Site.reply(exchange, 200, "application/json", reply.replace('\'', '"'));
          });
      compile(
          "Agent",
          page.block("java", "class Agent").replace("http://localhost:11434", ollama.origin()));

      assertThat(run("Agent", "scripted"))
          .contains("I am logged in.")
          .doesNotContain("WARN dev.langchain4j");
      String sent = ollama.requests().toString();
      assertThat(sent).contains("Welcome, alice", "<secret_redige>");
      Evidence.assertAbsent(CarelessSite.PASSWORD, sent);
    }
  }

  @Test
  void theTestPassesAndThenFailsAsShown() throws IOException {
    Tutorial page = read("junit-test.md");
    String test = page.block("java", "class HostingTest");
    compile("HostingTest", test);
    // Both run in one JVM, and the failing one waits less long.
    compile(
        "FailingTest",
        test.replace("HostingTest", "FailingTest")
            .replace("\"Deployed\")", "\"Finished\").timeout(java.time.Duration.ofSeconds(2))"));

    String output = run(Launcher.class.getName(), "HostingTest", "FailingTest");

    assertThat(output.replace("within 2000 ms", "within 10000 ms"))
        .contains("1 passed, 1 failed", "FailingTest:deploys")
        .contains(page.shownOutput())
        .contains("Help:     docs/reference/errors.md#assertion_echouee", "Report:");
    String reports = Evidence.text(project.resolve("target/diwall"));
    assertThat(reports).contains("Deploy again");
    Evidence.assertAbsent(CarelessSite.PASSWORD, output + reports);
  }

  /** Stands in for {@code mvn test}. */
  static final class Launcher {
    public static void main(String[] classes) {
      var request = LauncherDiscoveryRequestBuilder.request();
      List.of(classes).forEach(name -> request.selectors(selectClass(name)));
      var listener = new SummaryGeneratingListener();
      LauncherFactory.create().execute(request.build(), listener);
      var summary = listener.getSummary();
      summary.printFailuresTo(new PrintWriter(System.out, true, UTF_8));
      System.out.println(
          summary.getTestsSucceededCount()
              + " passed, "
              + summary.getTestsFailedCount()
              + " failed");
    }
  }

  /** Also checks that the page's POM names the versions that this test runs with. */
  private Tutorial read(String name) throws IOException {
    var page = Tutorial.read(name, CarelessSite.PRACTICE_ORIGIN, site.origin());
    String diwall = "diwall-core-" + Diwall.installation().version() + ".jar";
    assertThat(
            Pattern.compile("</groupId><artifactId>(.*)</artifactId><version>(.*)</version>")
                .matcher(page.block("xml", "<project"))
                .results())
        .isNotEmpty()
        .allSatisfy(
            jar ->
                assertThat(diwall + CLASS_PATH)
                    .contains(jar.group(1) + "-" + jar.group(2) + ".jar"));
    return page;
  }

  private void compile(String name, String code) throws IOException {
    Path file = Files.writeString(project.resolve(name + ".java"), code);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, file.toString()))
        .isZero();
  }

  private String run(String... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var command =
        new ArrayList<>(
            List.of(
                java, "-XX:TieredStopAtLevel=1", "-cp", project + File.pathSeparator + CLASS_PATH));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).directory(project.toFile()).redirectErrorStream(true);
    builder.environment().putAll(new Home(project).variables());
    builder.environment().put("SITE_PASSWORD", CarelessSite.PASSWORD);
    return Jvm.output(builder.start());
  }

  private static String call(String tool, String arguments) {
    return "'content':'','tool_calls':[{'function':{'name':'%s','arguments':%s}}]"
        .formatted(tool, arguments);
  }
}
