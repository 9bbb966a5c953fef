package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A fresh Keycloak on loopback, opened as localhost so that it can be a relying party. */
public final class Keycloak implements AutoCloseable {
  public static final String ADMIN = "root";

  private final LocalServer server;
  private final String password;
  private final HttpClient http = HttpClient.newHttpClient();

  public Keycloak(Path home, String password) {
    this.password = password;
    String arguments =
        " start --optimized --http-enabled true --hostname-strict false --cache local --http-host"
            + " 127.0.0.1 --http-port PORT";
    server =
        new LocalServer(
            "bash",
            home,
            Stream.concat(
                    Stream.of(LocalServer.prefix() + "-keycloak/keycloak-26.7.3/bin/kc.sh"),
                    Stream.of(arguments.strip().split(" ")))
                .toList(),
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx768m",
                "KC_BOOTSTRAP_ADMIN_USERNAME",
                ADMIN,
                "KC_BOOTSTRAP_ADMIN_PASSWORD",
                password));
  }

  public String origin() {
    return server.url().replace("127.0.0.1", "localhost");
  }

  /** Takes a realm as Keycloak exports it, with single quotes for double ones. */
  public void addRealm(String json) {
    String form =
        "grant_type=password&client_id=admin-cli&username="
            + ADMIN
            + "&password="
            + URLEncoder.encode(password, UTF_8);
    HttpRequest.Builder login =
        post(
            "/realms/master/protocol/openid-connect/token",
            "application/x-www-form-urlencoded",
            form);
    HttpResponse<String> token = send(login);
    // It listens before its database is ready.
    for (int tries = 0; token.statusCode() == 503 && tries < 1_200; tries++) {
      LockSupport.parkNanos(250_000_000);
      token = send(login);
    }
    HttpResponse<String> created =
        send(
            post("/admin/realms", "application/json", json.replace('\'', '"'))
                .header(
                    "Authorization",
                    "Bearer " + Evidence.json(token.body()).path("access_token").asText()));
    assertThat(created.statusCode()).as(created.body()).isEqualTo(201);
  }

  private HttpRequest.Builder post(String path, String type, String body) {
    return HttpRequest.newBuilder(URI.create(origin() + path))
        .header("Content-Type", type)
        .POST(HttpRequest.BodyPublishers.ofString(body));
  }

  private HttpResponse<String> send(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  @Override
  public void close() {
    server.close();
  }
}
