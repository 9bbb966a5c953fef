package io.diwall.core.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A fresh Gitea on a free loopback port, with one user. */
public final class Gitea implements AutoCloseable {
  public static final String USER = "ada";

  private final LocalServer server;

  public Gitea(Path home, String password) throws IOException {
    int port = LocalServer.freePort();
    Path config =
        Files.writeString(
            home.resolve("app.ini"),
            """
            RUN_USER = %s
            I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
            WORK_PATH = %s
            [server]
            HTTP_ADDR = 127.0.0.1
            HTTP_PORT = %d
            ROOT_URL = http://127.0.0.1:%<d/
            DISABLE_SSH = true
            OFFLINE_MODE = true
            [database]
            DB_TYPE = sqlite3
            [security]
            INSTALL_LOCK = true
            [cron.update_checker]
            ENABLED = false
            [actions]
            ENABLED = false
            """
                .formatted(System.getProperty("user.name"), home, port));
    Map<String, String> environment =
        Map.of("PATH", System.getenv("PATH"), "USER", System.getProperty("user.name"));
    server =
        new LocalServer(
            "gitea", home, List.of("web", "--config", config.toString()), environment, port);
    var create =
        new ProcessBuilder(
            LocalServer.find("gitea"),
            "admin",
            "user",
            "create",
            "--config",
            config.toString(),
            "--username",
            USER,
            "--password",
            password,
            "--email",
            USER + "@example.org",
            "--must-change-password=false");
    create.environment().putAll(environment);
    create.environment().put("HOME", home.toString());
    Jvm.output(create.redirectErrorStream(true).start());
  }

  public String origin() {
    return server.url();
  }

  @Override
  public void close() {
    server.close();
  }
}
