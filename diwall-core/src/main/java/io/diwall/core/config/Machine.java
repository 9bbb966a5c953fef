package io.diwall.core.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Facts that hold for the life of the JVM. */
final class Machine {
  static final String VERSION =
      TextFiles.resource(Machine.class.getResourceAsStream("version.txt")).strip();
  static final String HOSTNAME = hostname();

  private Machine() {}

  // InetAddress.getLocalHost() would send a DNS query.
  private static String hostname() {
    String windows = System.getenv("COMPUTERNAME");
    if (windows != null) {
      return windows;
    }
    Path linux = Path.of("/proc/sys/kernel/hostname");
    var command = new ProcessBuilder("/bin/hostname");
    command.environment().clear();
    try (InputStream in =
        Files.exists(linux) ? Files.newInputStream(linux) : command.start().getInputStream()) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      return "localhost";
    }
  }
}
