package io.diwall.core.guard.request;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.core.support.Json;
import io.diwall.core.text.RawRequest;
import io.diwall.core.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A request's body, read as the servers that might get it would. */
final class RequestBody {
  /** Stands for bytes that were not seen. No byte decodes to it in ISO 8859-1. */
  private static final String GAP = "\uFFFF";

  private static final int MAX_PARTS = 10_000;
  private static final Pattern BOUNDARY =
      Pattern.compile("(?i)\\bboundary=(?:\"([^\"]++)\"|([^;,\\s]++))");
  private static final Pattern DISPOSITION =
      Pattern.compile(
          "(?im)^content-disposition: *+form-data; *+name=(?:\"([^\"\r\n]*+)\"|([^\";\\s]++))"
              + "(?:; *+filename=\"([^\"\r\n]*+)\")?(; *+filename\\*=\\S++)?$");
  private static final Pattern LIKE_A_FORM = Pattern.compile("[\\w.%\\[\\]-]{1,100}+=\\S*+");

  private static final ObjectReader VALUES =
      Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** A part of a multipart form, or a top-level key of a JSON object. */
  record Field(String name, JsonNode value) {}

  final List<Field> fields = new ArrayList<>();

  /** Everything in it that could be read, to search for secrets. */
  final List<String> texts = new ArrayList<>();

  /** The body, if it reads as {@code name=value&…}. */
  String form = "";

  boolean hasUnreadFields;
  boolean hasUnreadBytes;
  private int room = 2 * RawRequest.MAX_BODY;

  RequestBody(RawRequest.Content request) {
    if (request.body().isEmpty()) {
      return;
    }
    String type = request.headers().getOrDefault("content-type", "");
    String bytes =
        request.body().stream()
            .map(piece -> piece.map(seen -> new String(seen, ISO_8859_1)).orElse(GAP))
            .collect(Collectors.joining());
    String encoding = request.headers().getOrDefault("content-encoding", "");
    String plain = encoding.matches("(?i)|identity|(x-)?gzip|deflate") ? unpack(bytes) : GAP;
    String declared = type.toLowerCase(Locale.ROOT).strip();
    if (declared.startsWith("multipart/form-data")) {
      readParts(plain, type);
    } else {
      readWhole(plain, declared);
    }
    if (!plain.equals(bytes)) {
      // What looked compressed may not have been, and a server may not unpack it.
      texts.add(text(bytes));
      hasUnreadFields |= encoding.isEmpty() && declared.contains("form");
    }
    hasUnreadFields |=
        declared.matches("(?s).*charset=\"?(?!utf-?8|us-ascii|iso-8859|windows-)\\w.*");
  }

  private void readWhole(String bytes, String type) {
    hasUnreadFields |= bytes.contains(GAP);
    String text = text(bytes);
    texts.add(text);
    if (type.contains("x-www-form-urlencoded") || LIKE_A_FORM.matcher(text).matches()) {
      form = text;
    }
    // Many servers read JSON whatever the type says, and in any of its encodings.
    try (JsonParser json = Json.MAPPER.createParser(bytes.getBytes(ISO_8859_1))) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        // A key that is repeated counts each time, since servers differ on which one wins.
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          json.nextToken();
          fields.add(new Field(key, VALUES.readTree(json)));
        }
      }
    } catch (IOException notJson) {
      hasUnreadFields |= text.stripLeading().startsWith("{") || !fields.isEmpty();
    }
  }

  private void readParts(String bytes, String type) {
    texts.add(text(bytes));
    List<String> boundaries =
        BOUNDARY
            .matcher(type)
            .results()
            .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
            .toList();
    if (boundaries.size() != 1) {
      hasUnreadFields = true;
      return;
    }
    String[] parts = ("\r\n" + bytes).split(Pattern.quote("\n--" + boundaries.get(0)), MAX_PARTS);
    hasUnreadFields |= !parts[0].isBlank() || !parts[parts.length - 1].strip().equals("--");
    for (int i = 1; i < parts.length - 1; i++) {
      readPart(parts[i].split("\r\n\r\n", 2));
    }
  }

  /** Only the browser's own forms have a file between their parts, and they are well made. */
  private void readPart(String[] headAndContent) {
    Matcher name = DISPOSITION.matcher(text(headAndContent[0]));
    if (headAndContent.length < 2 || !name.find() || !headAndContent[1].endsWith("\r")) {
      hasUnreadFields = true;
      return;
    }
    String content = headAndContent[1].substring(0, headAndContent[1].length() - 1);
    String file = name.group(3);
    hasUnreadFields |=
        (file == null && content.contains(GAP))
            || Texts.containsIgnoringCase(headAndContent[0], "transfer-encoding");
    fields.add(
        new Field(
            Objects.requireNonNullElse(name.group(1), name.group(2)),
            TextNode.valueOf(file != null ? file : text(content))));
    hasUnreadFields |= name.find();
    String plain = file == null ? content : unpack(content);
    if (!plain.equals(content)) {
      texts.add(text(plain));
    }
  }

  private String unpack(String bytes) {
    if (bytes.contains(GAP)) {
      return bytes;
    }
    String plain =
        room < 0
            ? GAP
            : Compressed.unpack(bytes.getBytes(ISO_8859_1))
                .map(unpacked -> new String(unpacked, ISO_8859_1))
                .orElse(GAP);
    room -= plain.equals(GAP) ? RawRequest.MAX_BODY : plain.length();
    return plain;
  }

  private String text(String bytes) {
    hasUnreadBytes |= bytes.contains(GAP);
    return new String(bytes.replace(GAP, "").getBytes(ISO_8859_1), UTF_8);
  }
}
