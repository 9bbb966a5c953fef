package io.diwall.core.guard.request;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.core.guard.text.ScriptValues;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.SecretShapes;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.support.Json;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawRequest;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Cleans a request's fields for the record. */
public record RequestFields(TextGuard text, KnownSecrets secrets) {
  private static final int MAX_FIELDS = 50;
  private static final int MAX_NAME = 100;
  private static final int MAX_VALUE = 200;

  /** Longer text is dropped whole: cutting it raw could leave half a secret. */
  private static final int MAX_CLEANED = 100_000;

  /**
   * Returns the values by name.
   *
   * @param withValues false for what a page sends as a secret is typed, which may be a piece of it
   */
  public Map<CleanText, List<CleanText>> of(JudgedRequest judged, boolean withValues) {
    ReadRequest request = judged.request;
    // Cleaned before they are split, since a secret may hold the signs that split them.
    List<RequestBody.Field> fields =
        Stream.of(
                ReadRequest.pairsOf(cleanQuery(request.url())),
                ReadRequest.pairsOf(cleanQuery("?" + request.body().form)),
                request.body().fields.stream())
            .flatMap(Function.identity())
            .limit(MAX_FIELDS)
            .toList();
    // The boxes of a code are fields that hold a character each.
    ArrayNode row = Json.MAPPER.createArrayNode();
    fields.forEach(
        field -> row.add(tooLong(field) ? Placeholders.WITHHELD : field.value().asText()));
    BitSet pieces = ScriptValues.piecesOfASecret(row, secrets);
    var clean = new LinkedHashMap<CleanText, List<CleanText>>();
    for (int i = 0; i < fields.size(); i++) {
      RequestBody.Field field = fields.get(i);
      boolean empty = field.value().isTextual() && field.value().asText().isEmpty();
      clean
          .computeIfAbsent(shown(field.name(), MAX_NAME), unused -> new ArrayList<>())
          .add(
              !withValues || pieces.get(i) || (!empty && isSensitive(field))
                  ? CleanText.of(Placeholders.SECRET)
                  : valueOf(field));
    }
    return clean;
  }

  private boolean isSensitive(RequestBody.Field field) {
    return field.name().length() > MAX_CLEANED
        || secrets.namesACredential(field.name())
        || secrets.wasSensitiveField(field.name());
  }

  /** At any depth, a value that a sensitive field held or that was typed as an identifier. */
  private JsonNode lessFieldValues(JsonNode value) {
    if (value instanceof ObjectNode object) {
      ObjectNode copy = Json.object();
      object
          .properties()
          .forEach(entry -> copy.set(entry.getKey(), lessFieldValues(entry.getValue())));
      return copy;
    } else if (value.isArray()) {
      ArrayNode copy = Json.MAPPER.createArrayNode();
      value.forEach(item -> copy.add(lessFieldValues(item)));
      return copy;
    }
    return secrets.wasSensitiveField(value.asText()) || secrets.isIdentifier(value.asText())
        ? TextNode.valueOf(Placeholders.SECRET)
        : value;
  }

  private String cleanQuery(String url) {
    return url.length() > RawRequest.MAX_BODY / 4 || ReadRequest.queryOf(url).isEmpty()
        ? ""
        : ReadRequest.queryOf(text.link(new RawText(text.lessHidden(url))).toString());
  }

  private CleanText valueOf(RequestBody.Field field) {
    if (tooLong(field)) {
      return CleanText.of(Placeholders.WITHHELD);
    }
    JsonNode value =
        lessFieldValues(field.value().isTextual() ? embeddedJson(field.value()) : field.value());
    String raw = value.asText();
    if (value.isContainerNode()) {
      return cut(text.value(value).toString(), MAX_VALUE);
    }
    return SecretShapes.hasSecretShape(raw)
        ? CleanText.of(Placeholders.SECRET)
        : shown(raw.replace("<redige>", Placeholders.SECRET), MAX_VALUE);
  }

  /** The keys of JSON inside a form field say what is secret, like those of a JSON body. */
  private static JsonNode embeddedJson(JsonNode value) {
    try {
      return value.asText().matches("(?s)[{\\[].*") ? Json.MAPPER.readTree(value.asText()) : value;
    } catch (JsonProcessingException notJson) {
      return value;
    }
  }

  private static boolean tooLong(RequestBody.Field field) {
    return field.value().toString().length() > MAX_CLEANED;
  }

  private CleanText shown(String raw, int max) {
    return raw.length() > MAX_CLEANED
        ? CleanText.of(Placeholders.WITHHELD)
        : cut(text.message(new RawText(raw)).toString(), max);
  }

  private static CleanText cut(String cleaned, int max) {
    return CleanText.vouch(Texts.cut(cleaned, max));
  }
}
