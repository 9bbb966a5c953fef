package io.diwall.core.console;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;

/**
 * One thing that the owner does to a page that they have taken over.
 *
 * @param x from 0 to 1 across the picture, as {@code y} is down it; pixels for a wheel
 * @param number the count of a click, an option's index or a tab's number
 * @param secret whether the owner has asked to hide this text, whatever its field
 */
public record OwnerInput(Type type, double x, double y, int number, String text, boolean secret) {
  /** What the owner did. */
  public enum Type {
    MOVE,
    DOWN,
    UP,
    RIGHT_CLICK,
    WHEEL,
    KEY,
    TYPE,
    PASTE,
    CHOOSE,
    ACCEPT,
    DISMISS,
    TAB,
    BACK,
    RELOAD
  }

  static OwnerInput read(JsonNode json) {
    return new OwnerInput(
        Type.valueOf(json.path("type").asText().toUpperCase(Locale.ROOT)),
        json.path("x").asDouble(),
        json.path("y").asDouble(),
        json.path("number").asInt(),
        json.path("text").asText(),
        json.path("secret").asBoolean());
  }

  /** Its text may be a password. */
  @Override
  public String toString() {
    return type.toString();
  }
}
