package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A real ntfy server on loopback. */
public final class NtfyServer implements AutoCloseable {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final LocalServer server;

  public NtfyServer(Path home, String... options) {
    var arguments =
        new ArrayList<>(
            List.of(
                "serve",
                "--listen-http",
                "127.0.0.1:PORT",
                "--visitor-request-limit-burst",
                "10000"));
    arguments.addAll(List.of(options));
    server = new LocalServer("ntfy", home, arguments, Map.of());
  }

  public String url() {
    return server.url();
  }

  public void publish(String topic, String text) {
    send(
        HttpRequest.newBuilder(URI.create(url() + "/" + topic))
            .POST(HttpRequest.BodyPublishers.ofString(text)));
  }

  /** Returns all that the topic has received, oldest first. */
  public List<JsonNode> messages(String topic) {
    String lines = send(HttpRequest.newBuilder(URI.create(url() + "/" + topic + "/json?poll=1")));
    try {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Plays the person: publishes the replies once the topic holds {@code count} messages. */
  public CompletableFuture<Void> replyAfter(String topic, int count, String... replies) {
    return CompletableFuture.runAsync(
        () -> {
          while (messages(topic).size() < count) {
            java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
          }
          Stream.of(replies).forEach(reply -> publish(topic, reply));
        });
  }

  private String send(HttpRequest.Builder request) {
    var response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body();
  }

  @Override
  public void close() {
    server.close();
  }
}
