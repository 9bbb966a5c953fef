package io.diwall.core.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.errorprone.annotations.RestrictedApi;
import io.diwall.core.support.Json;
import io.diwall.core.text.GuardsOnly;
import io.diwall.core.text.RawText;
import java.util.List;
import java.util.stream.Stream;

/** What the page's agent answered. Numbers and flags can be read; text comes as {@link RawText}. */
public final class PageReply {
  public static final PageReply NONE = new PageReply(MissingNode.getInstance());

  final JsonNode json;

  PageReply(JsonNode json) {
    this.json = json;
  }

  public PageReply get(String key) {
    return new PageReply(json.path(key));
  }

  public List<PageReply> items() {
    return Json.items(json).map(PageReply::new).toList();
  }

  public boolean has(String key) {
    return json.hasNonNull(key);
  }

  public boolean isNull() {
    return json.isNull();
  }

  public boolean isTrue() {
    return json.booleanValue();
  }

  public boolean is(String flag) {
    return get(flag).isTrue();
  }

  public int asInt() {
    return json.intValue();
  }

  public double asDouble() {
    return json.doubleValue();
  }

  /** The constant that the agent named, in lower case. */
  public <E extends Enum<E>> E as(E otherwise) {
    return Stream.of(otherwise.getDeclaringClass().getEnumConstants())
        .filter(constant -> constant.name().equalsIgnoreCase(json.asText()))
        .findFirst()
        .orElse(otherwise);
  }

  public RawText text() {
    return new RawText(json.asText());
  }

  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public JsonNode open() {
    return json;
  }
}
