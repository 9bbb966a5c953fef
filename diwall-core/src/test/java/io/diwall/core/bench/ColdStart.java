package io.diwall.core.bench;

import static io.diwall.Target.css;

import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** One step in a JVM of its own, from its start to its end. */
final class ColdStart {
  private ColdStart() {}

  static void compare(String url, Path output) {
    var start = new Start(Jvm.classPathOfJars(output), url, output);
    var commands = new LinkedHashMap<String, List<String>>();
    commands.put("Plain", start.command("plain"));
    commands.put("Plain, with a class data archive", start.withArchive("plain"));
    commands.put("Diwall with `disableDriverCache()`", start.command("uncached"));
    commands.put("Diwall", start.command("cached"));
    commands.put("Diwall, with an archive", start.withArchive("cached"));
    commands.put(
        "`scripts/diwall shot`",
        List.of(
            Repository.file("scripts/diwall").toString(),
            "shot",
            "--url=" + url,
            "--marks",
            "--actions=[{\"type\": \"cliquer\", \"selecteur\": \"#next\"}]",
            "--output-dir=" + output));
    commands.values().forEach(ColdStart::millisOf);
    var figures = new Figures();
    for (int round = 0; round < 9; round++) {
      List<Double> ms = commands.values().stream().map(ColdStart::millisOf).toList();
      int i = 0;
      for (String name : commands.keySet()) {
        figures.add(name, "Time, ms", ms.get(i));
        figures.add(name, "Over plain", ms.get(i++) / ms.get(0));
      }
    }
    figures.print();
  }

  private record Start(String classPath, String url, Path output) {
    List<String> command(String who, String... options) {
      var command = new ArrayList<>(Figures.java(classPath, options));
      command.addAll(
          List.of(
              ColdStart.class.getName(),
              who,
              url,
              output.toString(),
              BrowserTest.executable(BrowserTest.SHELL).toString()));
      return command;
    }

    List<String> withArchive(String who) {
      Path archive = output.resolve(who + ".jsa");
      millisOf(command(who, "-XX:ArchiveClassesAtExit=" + archive));
      return command(who, "-Xshare:on", "-XX:SharedArchiveFile=" + archive);
    }
  }

  private static double millisOf(List<String> command) {
    long start = System.nanoTime();
    try {
      Process process =
          new ProcessBuilder(command)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      Bench.require(process.waitFor() == 0, "the step succeeded");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return (System.nanoTime() - start) / 1e6;
  }

  public static void main(String[] args) {
    if (args[0].equals("plain")) {
      try (Plain plain = new Plain(Path.of(args[3]))) {
        plain.open(args[1]);
        plain.step();
      }
      return;
    }
    RunnerBuilder builder =
        Diwall.runner().outputDirectory(Path.of(args[2])).browser(Path.of(args[3]));
    try (Runner runner =
            (args[0].equals("cached") ? builder : builder.disableDriverCache()).build();
        Session session = runner.open(args[1])) {
      StepBench.step(session, css("#next"));
    }
  }
}
