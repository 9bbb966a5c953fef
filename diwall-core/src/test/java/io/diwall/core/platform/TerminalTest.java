package io.diwall.core.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each system's way to a real terminal. Linux has the programs that macOS is asked through. Shell
 * scripts stand in for those of Windows, which shows only that they get the right streams.
 */
@Tag("integration")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TerminalTest {
  @TempDir Path folder;

  public static void main(String[] args) throws IOException {
    Os os = Os.valueOf(args[0]);
    var terminal = new Terminal(os, Map.of("SYSTEMROOT", args[1]));
    boolean background = Processes.isInBackground(os);
    System.out.println(terminal.takesInput() + " " + terminal.showsErrors() + " " + background);
    if (terminal.takesInput() && !background) {
      System.out.write(terminal.readHidden(os == Os.WINDOWS ? "" : "Ready\n"));
      System.out.flush();
    }
  }

  @ParameterizedTest
  @EnumSource(Os.class)
  void aPromptFindsItsTerminalWhenTheOutputIsPiped(Os os) throws IOException {
    program("timeout.exe", "test -t 0");
    program(
        "WindowsPowerShell/v1.0/powershell.exe",
        "case $5 in *ReadKey*) stty -echo; echo Ready >/dev/tty; head -n 1;; *) test -t 2;; esac");
    String probe =
        Jvm.command(TerminalTest.class, List.of(), os, folder).stream()
            .collect(Collectors.joining("' '", "'", "'"));
    Files.writeString(
        folder.resolve("job"),
        "%1$s | cat >asked; echo y | %1$s >piped 2>&1; set -m; %2$s >behind & wait"
            .formatted(probe, os == Os.WINDOWS ? "true" : probe));
    Process session =
        new ProcessBuilder("script", "-qec", "bash job", "/dev/null")
            .directory(folder.toFile())
            .start();

    try (var keys = session.outputWriter(UTF_8)) {
      assertThat(session.inputReader(UTF_8).readLine()).contains("Ready");
      keys.write("pâss word\n");
      keys.flush();
      assertThat(session.inputReader(UTF_8).lines()).noneMatch(line -> line.contains("word"));
    }

    assertThat(folder.resolve("asked")).content(UTF_8).startsWith("true true false\npâss word");
    assertThat(folder.resolve("piped")).hasContent("false false false");
    assertThat(folder.resolve("behind")).hasContent(os == Os.WINDOWS ? "" : "true true true");
  }

  private void program(String name, String script) throws IOException {
    Path file = folder.resolve("System32").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + script + "\n").toFile().setExecutable(true);
  }
}
