package io.diwall.core.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;

/** A fresh DokuWiki on a free loopback port. Its administrator is {@code admin}. */
public final class DokuWiki implements AutoCloseable {
  private final int port = LocalServer.freePort();
  private final Path home;
  private final Process process;

  private DokuWiki(String adminPassword) throws IOException {
    home = Files.createTempDirectory("dokuwiki");
    var builder =
        new ProcessBuilder(
            "bash",
            Repository.file("scripts/start-dokuwiki").toString(),
            "" + port,
            home.resolve("wiki").toString());
    builder.environment().put("WIKI_PASSWORD", adminPassword);
    process =
        builder.redirectErrorStream(true).redirectOutput(home.resolve("log").toFile()).start();
  }

  /** Starts a wiki and waits until it answers. */
  public static DokuWiki start(String adminPassword) {
    try {
      var wiki = new DokuWiki(adminPassword);
      long deadline = System.nanoTime() + Duration.ofMinutes(5).toNanos();
      while (!wiki.answers()) {
        if (!wiki.process.isAlive() || System.nanoTime() > deadline) {
          String log = Files.readString(wiki.home.resolve("log"));
          wiki.close();
          throw new IllegalStateException("DokuWiki did not start: " + log);
        }
        Thread.sleep(100);
      }
      return wiki;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public String origin() {
    return "http://127.0.0.1:" + port;
  }

  /** Returns the address of {@code doku.php} with a query such as {@code id=start&do=login}. */
  public String url(String query) {
    return origin() + "/doku.php?" + query;
  }

  /** Returns one of the wiki's own files, such as {@code data/pages/start.txt}. */
  public Path file(String path) {
    return home.resolve("wiki").resolve(path);
  }

  private boolean answers() {
    try {
      var request = (HttpURLConnection) URI.create(url("do=login")).toURL().openConnection();
      request.setReadTimeout(30_000);
      int status = request.getResponseCode();
      request.disconnect();
      return status == 200;
    } catch (IOException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
