package io.diwall.core.testing;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** A server program that {@code scripts/install-servers} provides, run on a free loopback port. */
public final class LocalServer implements AutoCloseable {
  private final Process process;
  private final int port;

  /** Starts {@code program} with a private home; {@code PORT} in a value stands for the port. */
  public LocalServer(
      String program, Path home, List<String> arguments, Map<String, String> environment) {
    this(program, home, arguments, environment, freePort());
  }

  LocalServer(
      String program,
      Path home,
      List<String> arguments,
      Map<String, String> environment,
      int port) {
    this.port = port;
    var command = new ArrayList<>(List.of(find(program)));
    arguments.forEach(argument -> command.add(argument.replace("PORT", "" + port)));
    var builder = new ProcessBuilder(command).directory(home.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", home.toString());
    environment.forEach((k, v) -> builder.environment().put(k, v.replace("PORT", "" + port)));
    Path log = home.resolve(program + ".log");
    try {
      process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      for (int tries = 0; !listening(); tries++) {
        if (tries == 3_600 || !process.isAlive()) {
          process.destroyForcibly();
          throw new IllegalStateException(program + " did not start: " + Files.readString(log));
        }
        Thread.sleep(50);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * A loopback port that is free, and below those that the system hands out while a server starts.
   */
  public static int freePort() {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(20_000, 32_000);
      try (var socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        // Another is tried.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  private boolean listening() {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  static String prefix() {
    Map<String, String> env = System.getenv();
    String cache = env.getOrDefault("XDG_CACHE_HOME", env.get("HOME") + "/.cache");
    return env.getOrDefault("DIWALL_TEST_SERVERS", cache + "/diwall-test/servers");
  }

  public static String find(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(prefix() + "/bin" + File.pathSeparator + System.getenv("PATH"))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException(program + " is missing. Run scripts/install-servers."))
        .toString();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }
}
