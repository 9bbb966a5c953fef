package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A Selenium Grid on loopback: a hub behind a password, and two nodes with one Chromium each. */
public final class Grid implements AutoCloseable {
  public static final String KEY = "gr1d-Zx81kq";

  /** The least that a node accepts. */
  public static final int IDLE_SECONDS = 10;

  private final LocalServer hub;
  private final List<LocalServer> nodes = new ArrayList<>();

  public Grid(Path home) throws IOException, InterruptedException {
    String bus =
        "--publish-events tcp://127.0.0.1:%d --subscribe-events tcp://127.0.0.1:%d"
            .formatted(LocalServer.freePort(), LocalServer.freePort());
    hub = start(home.resolve("hub"), "hub " + bus + " --username grid --password " + KEY);
    try {
      for (int i = 0; i < 2; i++) {
        nodes.add(
            start(
                home.resolve("node" + i),
                "node "
                    + bus
                    + " --session-timeout "
                    + IDLE_SECONDS
                    + " --selenium-manager false --detect-drivers false --driver-configuration"
                    + " display-name=c max-sessions=1 webdriver-executable="
                    + LocalServer.find("chromedriver")
                    + " stereotype={\"browserName\":\"chrome\"}"));
      }
      for (int tries = 0; status().path("nodes").size() < 2 && tries < 600; tries++) {
        Thread.sleep(100);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static LocalServer start(Path home, String role) throws IOException {
    var arguments =
        new ArrayList<>(
            List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                LocalServer.prefix() + "-selenium-4.47.0/target/dependency/*",
                "org.openqa.selenium.grid.Main"));
    arguments.addAll(
        List.of(
            role.replaceFirst(
                    " ", " --host 127.0.0.1 --bind-host true --port PORT --tracing false ")
                .split(" ")));
    return new LocalServer(
        "java",
        Files.createDirectory(home),
        arguments,
        Map.of("PATH", System.getenv("PATH"), "SE_OFFLINE", "true", "SE_AVOID_STATS", "true"));
  }

  /** With its credentials. */
  public String url() {
    return hub.url().replace("://", "://grid:" + KEY + "@");
  }

  /** The addresses of the nodes that hold a session. */
  public List<String> busyNodes() {
    var busy = new ArrayList<String>();
    for (JsonNode node : status().path("nodes")) {
      if (node.at("/slots/0/session").isObject()) {
        busy.add(node.path("uri").asText());
      }
    }
    return busy;
  }

  public void kill(String node) {
    nodes.stream().filter(each -> each.url().equals(node)).findFirst().orElseThrow().close();
  }

  private JsonNode status() {
    try {
      URLConnection connection = URI.create(hub.url() + "/status").toURL().openConnection();
      connection.setRequestProperty(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(("grid:" + KEY).getBytes(UTF_8)));
      try (InputStream in = connection.getInputStream()) {
        return new ObjectMapper().readTree(in).path("value");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    nodes.forEach(LocalServer::close);
    hub.close();
  }
}
