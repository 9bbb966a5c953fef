package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Urls;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A key of an action in a file, and the argument that it carries.
 *
 * @param schema the JSON Schema of its value, with single quotes
 * @param reader gives null for a value that means "as by default"
 */
record Key<T>(
    String name,
    Arg<T> arg,
    boolean required,
    String schema,
    Function<Node, @Nullable T> reader,
    Function<T, JsonNode> writer) {
  private static final String WORDS = "{'type':'string','minLength':1}";
  private static final String TARGET = "{'$ref':'#/$defs/cible'}";

  static Key<String> text(String name, Arg<String> arg) {
    return new Key<>(name, arg, true, "{'type':'string'}", node -> node.text(name), TextNode::new);
  }

  static Key<String> words(String name, Arg<String> arg) {
    return new Key<>(name, arg, true, WORDS, node -> node.words(name), TextNode::new);
  }

  static Key<String> url() {
    return new Key<>(
        "url",
        Arg.URL,
        true,
        WORDS,
        node -> node.checked(() -> Urls.requireWeb(node.words("url"))),
        TextNode::new);
  }

  static Key<Boolean> flag(String name, Arg<Boolean> arg) {
    return new Key<>(
        name,
        arg,
        false,
        "{'type':'boolean'}",
        node -> node.flag(name) ? true : null,
        BooleanNode::valueOf);
  }

  static Key<Integer> integer(String name, Arg<Integer> arg, int min, int max) {
    String schema = "{'type':'integer','minimum':" + min + ",'maximum':" + max + "}";
    return new Key<>(name, arg, true, schema, node -> node.integer(name, min, max), IntNode::new);
  }

  static Key<Duration> milliseconds(String name, Arg<Duration> arg, boolean mayBeZero) {
    return duration(name, arg, 3, mayBeZero);
  }

  static Key<Duration> seconds(String name, Arg<Duration> arg) {
    return duration(name, arg, 0, false);
  }

  private static Key<Duration> duration(
      String name, Arg<Duration> arg, int shift, boolean mayBeZero) {
    return new Key<>(
        name,
        arg,
        true,
        "{'type':'number','" + (mayBeZero ? "minimum" : "exclusiveMinimum") + "':0}",
        node -> {
          BigDecimal seconds = node.number(name).movePointLeft(shift).setScale(9, RoundingMode.UP);
          if (seconds.signum() < (mayBeZero ? 0 : 1)) {
            throw node.fault(name + (mayBeZero ? " cannot be negative." : " must be more than 0."));
          }
          return Duration.ofSeconds(
              seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
        },
        duration -> {
          BigDecimal number =
              BigDecimal.valueOf(duration.toSeconds())
                  .add(BigDecimal.valueOf(duration.toNanosPart(), 9))
                  .movePointRight(shift)
                  .stripTrailingZeros();
          return new DecimalNode(number.setScale(Math.max(0, number.scale())));
        });
  }

  static Key<String> json(String name, Arg<String> arg) {
    return new Key<>(
        name,
        arg,
        false,
        "{}",
        node -> node.toJson().toString(),
        text -> {
          try {
            return JsonSyntax.parse(text.isBlank() ? "?" : text).toJson();
          } catch (Node.Fault notJson) {
            throw new DiwallException(
                ErrorCodes.SCENARIO_INVALID,
                "The value given to expectingJson is not JSON. Put a string in double quotes.");
          }
        });
  }

  static Key<Target> target(String name, Arg<Target> arg) {
    return new Key<>(name, arg, true, TARGET, node -> Targets.read(node, name), Targets::write);
  }

  static Key<List<Target>> targets(String name, Arg<List<Target>> arg) {
    return list(name, arg, TARGET, node -> Targets.read(node, name), Targets::write);
  }

  static Key<List<String>> texts(String name, Arg<List<String>> arg) {
    return list(name, arg, "{'type':'string'}", node -> node.text(name), TextNode::new);
  }

  /** A list, or its only item. */
  private static <E> Key<List<E>> list(
      String name,
      Arg<List<E>> arg,
      String item,
      Function<Node, E> reader,
      Function<E, JsonNode> writer) {
    return new Key<>(
        name,
        arg,
        true,
        "{'anyOf':[" + item + ",{'type':'array','minItems':1,'items':" + item + "}]}",
        node -> {
          List<Node> items = node.isList() ? node.items(name) : List.of(node);
          if (items.isEmpty()) {
            throw node.fault(name + " is empty.");
          }
          return items.stream().map(reader).toList();
        },
        values -> Json.MAPPER.createArrayNode().addAll(values.stream().map(writer).toList()));
  }

  Key<T> optional() {
    return new Key<>(name, arg, false, schema, reader, writer);
  }

  ActionSpec read(Node node, ActionSpec into) {
    T value = reader.apply(node);
    return value == null ? into : into.with(arg, value);
  }

  void write(ActionSpec spec, ObjectNode into) {
    spec.find(arg).ifPresent(value -> into.set(name, writer.apply(value)));
  }
}
