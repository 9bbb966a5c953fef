package io.diwall.core.browser;

import static io.diwall.Target.css;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.RunOptions;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Jvm;
import io.diwall.internal.Urls;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A host application in a JVM of its own, for what depends on the environment or the JVM's end. For
 * each URL on its input it logs in with a new runner, and it never closes anything.
 */
final class Host implements AutoCloseable {
  private static final String OVER = "-- over --";

  final Process process;
  private final BufferedReader output;

  /**
   * @param launcher the command that starts Java, if any
   * @param options for the JVM; {@code -Dheaded=true} and {@code -Dunpack=true} go to the runner,
   *     and {@code -Drefuse=true} has it refuse the scenario
   */
  Host(Path folder, List<String> launcher, Map<String, String> environment, String... options)
      throws IOException {
    var jvmOptions = new ArrayList<>(List.of("-Djava.io.tmpdir=" + folder));
    jvmOptions.addAll(List.of(options));
    var command = new ArrayList<>(launcher);
    command.addAll(Jvm.command(Host.class, jvmOptions, folder.resolve("runs")));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    process = builder.start();
    output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  /** Returns all that was printed meanwhile, on either stream. */
  String logIn(String url) throws IOException {
    process.getOutputStream().write((url + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    return output.lines().takeWhile(line -> !line.equals(OVER)).collect(Collectors.joining("\n"));
  }

  List<ProcessHandle> descendants() {
    return process.descendants().filter(Children::isRunning).toList();
  }

  List<String> threadNames() throws IOException {
    var names = new ArrayList<String>();
    try (var tasks = Files.newDirectoryStream(Path.of("/proc/" + process.pid() + "/task"))) {
      for (Path task : tasks) {
        try {
          names.add(Files.readString(task.resolve("comm")).strip());
        } catch (IOException ended) {
          // The JVM's own threads come and go.
        }
      }
    }
    return names;
  }

  /** Lets the main method return, and gives what was still printed. */
  String exit() throws IOException {
    process.getOutputStream().close();
    String rest = output.lines().collect(Collectors.joining("\n"));
    assertThat(process.onExit().join().exitValue()).as(rest).isZero();
    return rest;
  }

  @Override
  public void close() {
    List<ProcessHandle> left = descendants();
    process.destroyForcibly().onExit().join();
    left.forEach(ProcessHandle::destroyForcibly);
  }

  public static void main(String[] args) throws IOException {
    var urls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String url = urls.readLine(); url != null; url = urls.readLine()) {
      WritableVault vault = Diwall.inMemoryVault();
      vault.put(Urls.origin(url), "password", Secret.copyOf(BrowserTest.SECRET.toCharArray()));
      RunnerBuilder builder = Diwall.runner().vault(vault).outputDirectory(Path.of(args[0]));
      if (Boolean.getBoolean("unpack")) {
        builder.disableDriverCache();
      }
      if (Boolean.getBoolean("headed")) {
        builder.headed();
      }
      Scenario login = Scenario.at(url).fillSecret(css("#pw"), "password");
      if (Boolean.getBoolean("refuse")) {
        builder.disableScripts();
        login = login.then(Action.evaluate("1"));
      }
      try {
        Session session = builder.build().open(login, RunOptions.defaults());
        System.out.println(session.observe().text());
        System.out.println("Warnings: " + session.signals().warnings());
      } catch (DiwallException e) {
        System.out.println(e.getMessage());
      }
      System.out.println(OVER);
    }
  }
}
