package io.diwall.core.journal;

import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RunListener;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Toolbox;
import io.diwall.core.Diwall;
import io.diwall.core.io.Folders;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on a disk that fills up, or that somebody tidies. */
class DiskTest extends BrowserTest {
  private static final String BUY =
      "<button onclick=\"fetch('/buy', {method: 'POST'})\">Buy</button>";

  /** Makes a capture of more than 100,000 bytes. */
  private static final String NOISE =
      """
      <canvas id=c width=400 height=400></canvas><script>
      const noise = new ImageData(400, 400);
      noise.data.forEach((_, i) => noise.data[i] = Math.random() * 256);
      c.getContext('2d').putImageData(noise, 0, 0)</script>
      """;

  @TempDir Path folder;

  /** Clicks under each limit on the size of its files, and prints the replies. */
  static final class Agent {
    private Agent() {}

    public static void main(String[] args) throws IOException {
      try (Runner runner = Diwall.runner().outputDirectory(Path.of(args[0])).build();
          Toolbox tools = Diwall.toolbox(runner).build()) {
        tools.call("open", "{\"url\": \"" + args[1] + "\"}");
        for (String limit :
            List.of(
                "100000",
                "100000",
                "unlimited",
                "10",
                "10",
                "unlimited",
                "100000",
                "100000",
                "unlimited")) {
          String pid = String.valueOf(ProcessHandle.current().pid());
          new ProcessBuilder("prlimit", "--pid", pid, "--fsize=" + limit + ":")
              .start()
              .onExit()
              .join();
          System.out.println(tools.call("click", "{\"mark\": 1}").text() + "\f");
          // This waits for the capture, which must not meet the next limit.
          tools.session().orElseThrow().directory();
        }
      }
    }
  }

  @Test
  void aStepThatThePageTookIsDoneAndNoneIsTakenThatCannotBeRecorded() throws IOException {
    List<String> replies =
        List.of(Jvm.output(Jvm.start(Agent.class, folder, site.home(BUY + NOISE))).split("\f", -1));

    assertThat(replies.get(0)).contains("Done: click", "capture could not be written");
    assertThat(replies.get(3)).contains("Done: click", "not on record yet");
    // A folder that took the last capture is written to after the reply.
    assertThat(replies.get(6)).contains("Done: click");
    assertThat(List.of(replies.get(1), replies.get(4), replies.get(7)))
        .allSatisfy(
            reply ->
                assertThat(reply).contains("Failed (" + ErrorCodes.WRITE_FAILED, "was not taken"));
    assertThat(List.of(replies.get(2), replies.get(5), replies.get(8)))
        .allSatisfy(
            reply -> assertThat(reply).contains("Done: click").doesNotContain("no further"));
    assertThat(replies).noneMatch(reply -> reply.contains("rapport.html"));
    assertThat(site.requestsTo("/buy")).hasSize(6);
    assertThat(Evidence.captures(folder))
        .isNotEmpty()
        .allSatisfy(png -> assertThat(ImageIO.read(png.toFile())).isNotNull());
    try (var entries = Diwall.journal(folder.resolve("operations.jsonl")).entries()) {
      assertThat(entries.toList().get(0).actions()).hasSize(9);
    }
  }

  @Test
  void aSessionGoesOnWithAllItsStepsAfterTheOutputFolderIsRemoved() {
    Path output = folder.resolve("runs");
    Path report;
    try (Runner runner = builder().outputDirectory(output).build();
        Session session = runner.open(site.home(BUY + "<button>Other</button>"))) {
      perform(session, Action.click(text("Buy")));
      Folders.deleteQuietly(output);
      assertThat(session.observe().capture()).isPresent();
      StepResult next = session.perform(Action.click(text("Other"))).orThrow();
      assertThat(next.capture().orElseThrow()).isNotEmptyFile();
      Folders.deleteQuietly(output);
      report = session.report();
    }

    assertThat(report).content().contains("Buy", "Other", "folder was removed");
    var journal = Diwall.journal(output.resolve("operations.jsonl"));
    assertThat(journal.verify().faults()).isEmpty();
    try (var entries = journal.entries()) {
      assertThat(entries.toList())
          .singleElement()
          .satisfies(run -> assertThat(run.actions()).hasSize(2));
    }
  }

  @Test
  void aReportThatCouldNotBeWrittenIsNotNamed() {
    var blocker =
        new RunListener() {
          @Override
          public void runStarted(String operationId, Path directory) {
            assertThat(directory.resolve("rapport.html/in-the-way").toFile().mkdirs()).isTrue();
          }
        };
    try (Runner runner = builder().outputDirectory(folder).addListener(blocker).build()) {
      RunResult result = runner.run(Scenario.at(site.home(BUY)).click(text("Buy")), QUICK);

      assertThat(failureOf(result, ErrorCodes.WRITE_FAILED).nextMove()).contains("do not repeat");
      assertThat(result + result.toJson()).doesNotContain("Report:", "\"rapport\"");
    }
  }

  @Test
  void pastAGigabyteTheOwnerIsToldAndNothingIsRemoved() throws IOException {
    Path old = Runs.finish(Runs.begin(Runs.archive(folder, null))).directory();
    Files.write(folder.resolve("not-a-run.bin"), new byte[5 << 20]);
    assertThat(DiskUse.of(folder)).hasToString("0.0 MB in 1 run");
    try (var sparse = new RandomAccessFile(old.resolve("film.bin").toFile(), "rw")) {
      sparse.setLength(3L << 29);
    }

    try (Runner runner = builder().outputDirectory(folder).build()) {
      assertThat(runner.run(Scenario.at(site.home("")), QUICK).orThrow().signals().warnings())
          .anyMatch(
              line ->
                  line.contains("1.5 GB in 2 runs") && line.contains("preuves.retention_jours"));
    }
    assertThat(old.resolve("film.bin")).exists();
  }
}
