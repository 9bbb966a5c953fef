package io.diwall.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user with a home folder of their own, who runs {@code diwall} as a real process. */
final class Shell {
  /** What a command printed, and how it ended. */
  record Ended(int exit, String out, String err) {
    JsonNode json() {
      assertThat(out.strip())
          .as("one document on standard output")
          .matches("(?s)\\{[^\n]*}|\\[.*]");
      return Output.parse(out);
    }

    JsonNode succeeded() {
      assertThat(exit).as(out + err).isZero();
      return json();
    }

    JsonNode failed(int status, String code) {
      assertThat(exit + " " + json().path("erreur").asText())
          .as(out + err)
          .isEqualTo(status + " " + code);
      return json();
    }
  }

  final Path home;
  final Map<String, String> environment = new HashMap<>();
  private final StringBuilder printed = new StringBuilder();

  Shell(Path home) {
    this.home = home;
    environment.put("HOME", home.toString());
    environment.put("PATH", System.getenv("PATH"));
    environment.put("LANG", "C.UTF-8");
    // Shared, so that the driver is unpacked once for all tests.
    environment.put("XDG_CACHE_HOME", Path.of("target/cache").toAbsolutePath().toString());
  }

  /** Writes an owner-only file. Single quotes in JSON stand for double ones. */
  Path write(String name, String text) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, name.endsWith(".yaml") ? text : text.replace('\'', '"'));
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
  }

  ProcessBuilder prepare(List<String> command) {
    var builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  /** The line is split at spaces; further arguments are taken whole. */
  static List<String> command(String line, Object... more) {
    Object[] arguments =
        Stream.concat(Pattern.compile(" ").splitAsStream(line), Stream.of(more)).toArray();
    return ClassArchive.SHARED.command(arguments);
  }

  Ended run(String line, Object... more) throws IOException {
    return pipe("", line, more);
  }

  Ended pipe(String input, String line, Object... more) throws IOException {
    return pipe(input, command(line, more));
  }

  Ended pipe(String input, List<String> command) throws IOException {
    Path errors = Files.createTempFile("diwall", ".err");
    Process process = prepare(command).redirectError(errors.toFile()).start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    var ended = new Ended(process.onExit().join().exitValue(), out, Files.readString(errors));
    Files.delete(errors);
    printed.append(ended.out()).append(ended.err());
    return ended;
  }

  /** Asserts that no output so far, and no file in the home folder, holds the secret. */
  void assertNowhere(String secret) throws IOException {
    assertThat(printed).doesNotContain(secret);
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1).contains(secret))
            .as("%s holds the secret", file)
            .isFalse();
      }
    }
  }
}
