package io.diwall.core.browser.network;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.diwall.core.support.Json;
import io.diwall.core.text.RawRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@code Fetch.requestPaused} event, read in bounded memory however large its body is. */
final class PausedEvent {
  private static final Set<String> KEPT =
      Set.of(
          "requestId",
          "networkId",
          "frameId",
          "resourceType",
          "responseStatusCode",
          "responseErrorReason",
          "url",
          "method",
          "hasPostData",
          "source",
          "origin");

  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> headers = new HashMap<>();
  private final List<Optional<byte[]>> body = new ArrayList<>();
  private int room = RawRequest.MAX_BODY;
  private boolean oversized;

  private PausedEvent() {}

  static PausedEvent read(InputStream message) throws IOException {
    var event = new PausedEvent();
    try (JsonParser json = Json.MAPPER.createParser(message)) {
      json.nextToken();
      event.readObject(json);
    }
    return event;
  }

  /** One of the values that are kept, or empty text. */
  String get(String key) {
    return values.getOrDefault(key, "");
  }

  boolean isAnswer() {
    return values.containsKey("responseStatusCode") || values.containsKey("responseErrorReason");
  }

  boolean isChallenge() {
    return values.containsKey("origin");
  }

  int status() {
    return Integer.parseInt(values.getOrDefault("responseStatusCode", "0"));
  }

  boolean isOversized() {
    return oversized;
  }

  RawRequest request() {
    boolean streamed = body.isEmpty() && get("hasPostData").equals("true");
    return new RawRequest(
        get("method"), get("url"), headers, streamed ? List.of(Optional.empty()) : body);
  }

  /** The envelope's own "method" comes before the request's, which replaces it. */
  private void readObject(JsonParser json) throws IOException {
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      switch (key) {
        case "params", "request", "authChallenge" -> readObject(json);
        case "headers" -> {
          for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            headers.put(name.toLowerCase(Locale.ROOT), json.getText());
          }
        }
        case "postDataEntries" -> {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            body.add(readPiece(json));
          }
        }
        default -> {
          if (KEPT.contains(key)) {
            values.put(key, json.getText());
          }
          json.skipChildren();
        }
      }
    }
  }

  private Optional<byte[]> readPiece(JsonParser json) throws IOException {
    Optional<byte[]> piece = Optional.empty();
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      json.nextToken();
      if (key.equals("bytes")) {
        var kept =
            new ByteArrayOutputStream() {
              @Override
              public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.min(length, room - size()));
              }
            };
        if (json.readBinaryValue(kept) > room) {
          oversized = true;
        } else {
          room -= kept.size();
          piece = Optional.of(kept.toByteArray());
        }
      }
      json.skipChildren();
    }
    return piece;
  }
}
