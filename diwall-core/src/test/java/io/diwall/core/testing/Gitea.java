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
  private final String host;
  private final Path config;
  private final Map<String, String> environment;

  public Gitea(Path home, String password) throws IOException {
    this(home, password, "127.0.0.1");
  }

  /** A passkey needs the host {@code localhost}. */
  public Gitea(Path home, String password, String host) throws IOException {
    this.host = host;
    int port = LocalServer.freePort();
    config =
        Files.writeString(
            home.resolve("app.ini"),
            """
            RUN_USER = %s
            I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
            WORK_PATH = %s
            [server]
            HTTP_ADDR = 127.0.0.1
            HTTP_PORT = %d
            ROOT_URL = http://%s:%3$d/
            DISABLE_SSH = true
            OFFLINE_MODE = true
            [database]
            DB_TYPE = sqlite3
            [security]
            INSTALL_LOCK = true
            [oauth2_client]
            ENABLE_AUTO_REGISTRATION = true
            USERNAME = preferred_username
            [cron.update_checker]
            ENABLED = false
            [actions]
            ENABLED = false
            """
                .formatted(System.getProperty("user.name"), home, port, host));
    environment =
        Map.of(
            "HOME",
            home.toString(),
            "PATH",
            System.getenv("PATH"),
            "USER",
            System.getProperty("user.name"));
    server =
        new LocalServer(
            "gitea", home, List.of("web", "--config", config.toString()), environment, port);
    admin(
        "user",
        "create",
        "--username",
        USER,
        "--password",
        password,
        "--email",
        USER + "@example.org",
        "--must-change-password=false");
  }

  /** Offers sign-in at an OpenID Connect provider. */
  public void addProvider(String name, String issuer, String client, String secret)
      throws IOException {
    admin(
        "auth",
        "add-oauth",
        "--provider",
        "openidConnect",
        "--name",
        name,
        "--key",
        client,
        "--secret",
        secret,
        "--scopes",
        "email",
        "--scopes",
        "profile",
        "--auto-discover-url",
        issuer + "/.well-known/openid-configuration");
  }

  private void admin(String... arguments) throws IOException {
    var command =
        new ProcessBuilder(LocalServer.find("gitea"), "--config", config.toString(), "admin");
    command.command().addAll(List.of(arguments));
    command.environment().putAll(environment);
    Jvm.output(command.redirectErrorStream(true).start());
  }

  public String origin() {
    return server.url().replace("127.0.0.1", host);
  }

  @Override
  public void close() {
    server.close();
  }
}
