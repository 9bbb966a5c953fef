package io.diwall.core.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.testing.Eventually;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in, told without a browser. */
class ConsoleServerTest {
  private final Path folder;
  private final ConsoleServer console;
  private final int port;
  private final String host;

  ConsoleServerTest(@TempDir Path folder) {
    this.folder = folder;
    console = (ConsoleServer) ConsoleServer.start(0, Duration.ofMinutes(1), folder);
    port = console.link().getPort();
    host = "Host: 127.0.0.1:" + port;
  }

  @AfterEach
  void close() {
    console.close();
  }

  private Socket send(String method, String path, String body, String... headers)
      throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    String request =
        "%s %s%s HTTP/1.1\r\n%s\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(
                method,
                ConsoleAddress.PATH,
                path,
                String.join("\r\n", headers),
                body.length(),
                body);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  private String ask(String method, String path, String body, String... headers)
      throws IOException {
    try (Socket socket = send(method, path, body, headers)) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String enter(URI link, String... headers) throws IOException {
    return ask("POST", "enter", "{\"token\":\"" + link.getFragment() + "\"}", headers);
  }

  private String authorization() throws IOException {
    return "Authorization: Bearer " + enter(console.link(), host).replaceFirst("(?s).*\r\n", "");
  }

  private WatchedSession session() {
    WatchedSession session = console.newSession();
    session.begin("s1", "Shop", "", folder.resolve("report.html"));
    return session;
  }

  @Test
  void nothingIsShownOrDoneWithoutAKeyOrFromElsewhere() throws IOException {
    WatchedSession session = session();
    String stop = "{\"session\":\"s1\"}";
    String key = authorization();

    assertThat(ask("GET", "events/s1", "", host)).startsWith("HTTP/1.1 401");
    assertThat(ask("GET", "report/guess", "", host)).startsWith("HTTP/1.1 404");
    assertThat(
            ask(
                "POST",
                "stop",
                stop,
                host,
                "Authorization: Bearer " + console.link().getFragment()))
        .startsWith("HTTP/1.1 401");
    assertThat(ask("POST", "stop", stop, "Host: rebound.example:" + port, key))
        .startsWith("HTTP/1.1 403");
    assertThat(ask("POST", "stop", stop, host, key, "Origin: http://127.0.0.1:1"))
        .startsWith("HTTP/1.1 403");
    assertThat(ask("POST", "stop", stop, host, key, "Origin: null")).startsWith("HTTP/1.1 403");
    assertThat(ask("POST", "stop", "{", host, key)).startsWith("HTTP/1.1 400");
    assertThat(ask("POST", "hand-back", stop, host, key)).startsWith("HTTP/1.1 409");
    assertThat(session.isStopped()).isFalse();

    assertThat(ask("POST", "stop", stop, host, key)).startsWith("HTTP/1.1 204");
    assertThat(session.isStopped()).isTrue();
  }

  @Test
  void aLinkWorksOnceAndItsFileAlwaysHasAnUnusedOne() throws IOException {
    URI first = console.link();
    Files.writeString(folder.resolve("999999999-1.link"), "http://127.0.0.1:1/left-by-a-kill");
    assertThat(LinkFile.running(folder)).containsExactly(first);
    assertThat(console.toString()).doesNotContain(first.getFragment());

    assertThat(enter(first, host))
        .startsWith("HTTP/1.1 200")
        .doesNotContainIgnoringCase("set-cookie");
    assertThat(enter(first, host)).startsWith("HTTP/1.1 401");
    assertThat(LinkFile.running(folder)).containsExactly(console.link()).doesNotContain(first);
    assertThat(
            Files.getPosixFilePermissions(
                folder.resolve(ProcessHandle.current().pid() + "-" + port + ".link")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    console.close();
    assertThat(LinkFile.running(folder)).isEmpty();
  }

  @Test
  void aTakenPortIsNamed() {
    assertThatThrownBy(() -> ConsoleServer.start(port, Duration.ofMinutes(1), folder))
        .hasMessageContaining("port " + port);
  }

  /** Queued, these frames would take 100 GB. */
  @Test
  @Timeout(60)
  void aViewerThatReadsNothingHoldsNothingUp() throws IOException {
    WatchedSession session = session();
    String key = authorization();
    try (Socket stuck = send("GET", "events/s1", "", host, key)) {
      Eventually.holds(() -> assertThat(session.isWatched()).isTrue());
      session.control().takeOver(0);
      session.control().begin();
      String frame = "A".repeat(10_000_000);
      for (int i = 0; i < 10_000; i++) {
        session.control().showRawFrame(frame);
        session.stepStarted("step " + i);
      }
      assertThat(ask("POST", "hand-back", "{\"session\":\"s1\"}", host, key))
          .startsWith("HTTP/1.1 204");
      assertThat(stuck.getInputStream().available()).isPositive();
    }
  }
}
