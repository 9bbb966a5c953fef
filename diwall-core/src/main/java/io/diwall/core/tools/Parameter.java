package io.diwall.core.tools;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import java.util.List;
import java.util.stream.Collectors;

/** One argument of a tool: its schema, and the check that goes with it. */
record Parameter(
    String name,
    String type,
    String description,
    boolean required,
    List<String> choices,
    List<Parameter> members) {
  static Parameter string(String name, String description) {
    return typed(name, "string", description);
  }

  static Parameter typed(String name, String type, String description) {
    return new Parameter(name, type, description, false, List.of(), List.of());
  }

  static Parameter choice(String name, String description, String... choices) {
    return new Parameter(name, "string", description, false, List.of(choices), List.of());
  }

  static Parameter object(String name, String description, List<Parameter> members) {
    return new Parameter(name, "object", description, false, List.of(), members);
  }

  /** A list of objects with these members and others, which its tool checks. */
  static Parameter objects(String name, Parameter member) {
    return new Parameter(name, "array", "", false, List.of(), List.of(member));
  }

  Parameter needed() {
    return new Parameter(name, type, description, true, choices, members);
  }

  ObjectNode schema() {
    ObjectNode schema = Json.object().put("type", type);
    if (!description.isEmpty()) {
      schema.put("description", description);
    }
    choices.forEach(choice -> schema.withArray("enum").add(choice));
    if (type.equals("array")) {
      schema.set(
          "items",
          members.isEmpty()
              ? string("", "").schema()
              : object("", "", members).schema().put("additionalProperties", true));
    }
    if (type.equals("object")) {
      ObjectNode properties = schema.putObject("properties");
      members.forEach(member -> properties.set(member.name, member.schema()));
      members.stream()
          .filter(Parameter::required)
          .forEach(member -> schema.withArray("required").add(member.name));
    }
    return schema;
  }

  /**
   * Returns the value in its proper type. Small models write {@code "7"} for 7, {@code "True"} for
   * true and an object as a string; none is ambiguous. No message quotes a value, which might be a
   * secret.
   */
  JsonNode read(JsonNode value) {
    String text = value.isValueNode() ? value.asText() : "";
    JsonNode typed =
        switch (type) {
          case "integer" ->
              text.matches("\\[?-?\\d{1,9}(\\.0+)?]?")
                  ? JsonNodeFactory.instance.numberNode(
                      Integer.parseInt(text.replaceAll("[\\[\\]]|\\.0+", "")))
                  : null;
          case "boolean" ->
              text.matches("(?i)true|false")
                  ? JsonNodeFactory.instance.booleanNode(Boolean.parseBoolean(text))
                  : null;
          case "array" ->
              !members.isEmpty()
                  ? (unquoted(value).isArray() ? unquoted(value) : null)
                  : value.isValueNode()
                      ? JsonNodeFactory.instance.arrayNode().add(text)
                      : value.isArray() && Json.items(value).allMatch(JsonNode::isValueNode)
                          ? value
                          : null;
          case "object" -> unquoted(value).isObject() ? readMembers(unquoted(value)) : null;
          default ->
              value.isValueNode() && (choices.isEmpty() || choices.contains(text))
                  ? TextNode.valueOf(text)
                  : null;
        };
    if (typed == null) {
      throw new IllegalArgumentException(
          name
              + " must be "
              + (choices.isEmpty()
                  ? (type.matches("[aio].*") ? "an " : "a ") + type
                  : "one of " + String.join(", ", choices))
              + ".");
    }
    return typed;
  }

  boolean knowsMembersOf(JsonNode value) {
    return value.properties().stream()
        .allMatch(given -> members.stream().anyMatch(known -> known.name.equals(given.getKey())));
  }

  private static JsonNode unquoted(JsonNode value) {
    try {
      return value.isTextual() ? Json.MAPPER.readTree(value.asText()) : value;
    } catch (JsonProcessingException e) {
      return value;
    }
  }

  /** Some models fill every argument, with null, 0 or an empty value for those they do not mean. */
  private boolean isLeftOut(String member, JsonNode value) {
    if (value.isObject()) {
      return Json.items(value).allMatch(inner -> isLeftOut("", inner));
    }
    return value.isNull()
        || (value.isArray() && value.isEmpty())
        || (value.isTextual() && value.asText().isEmpty() && !member.equals("text"))
        || (value.asText().equals("0")
            && members.stream()
                .anyMatch(
                    known ->
                        known.name.equals(member)
                            && known.type.equals("integer")
                            && !known.required));
  }

  private ObjectNode readMembers(JsonNode value) {
    ObjectNode read = Json.object();
    value.properties().stream()
        .filter(entry -> !isLeftOut(entry.getKey(), entry.getValue()))
        .forEach(
            entry ->
                read.set(
                    entry.getKey(),
                    members.stream()
                        .filter(member -> member.name.equals(entry.getKey()))
                        .findFirst()
                        .orElseThrow(
                            () ->
                                new IllegalArgumentException(
                                    name
                                        + " has no argument "
                                        + Texts.quote(entry.getKey(), 24)
                                        + "."))
                        .read(entry.getValue())));
    members.stream()
        .filter(member -> member.required && !read.has(member.name))
        .findFirst()
        .ifPresent(
            missing -> {
              throw new IllegalArgumentException(missing.name + " is missing.");
            });
    return read;
  }

  /** Such as {@code click(mark: integer, how?: double|hover)}. */
  String signature() {
    return members.stream()
        .map(
            member ->
                member.name
                    + (member.required ? ": " : "?: ")
                    + (!member.members.isEmpty()
                        ? member.type.equals("array")
                            ? "[{" + member.members.get(0).name + ", …}]"
                            : member
                                .signature()
                                .substring(member.name.length())
                                .replace('(', '{')
                                .replace(')', '}')
                        : member.choices.isEmpty()
                            ? member.type
                            : String.join("|", member.choices)))
        .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
