package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.support.Json;
import io.diwall.core.syntax.FileValue;
import io.diwall.core.syntax.JsonSyntax;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Syntax;
import io.diwall.internal.Urls;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and writes the keys of an action, each by the shape of its argument. */
final class ActionKeys {
  static final String INCLUDE = "declencher_scenario";
  static final String FROM_SECRETS = "depuis_secrets";
  static final String FROM_TOTP = "depuis_secrets_totp";

  /** What journals write in place of a typed text. */
  static final String PLACEHOLDER = "<saisie>";

  /** The values of {@code valeur} that are not typed unless {@code litteral} says so. */
  static final Pattern RESERVED = Pattern.compile("depuis_(secrets|vault)(_totp)?|" + PLACEHOLDER);

  private ActionKeys() {}

  static List<StepFormat.Key> of(Kind kind) {
    return Stream.concat(StepFormat.of(kind).keys().stream(), StepFormat.COMMON_KEYS.stream())
        .toList();
  }

  /** The key that holds a mark's number. */
  static String markKey(Kind kind) {
    return kind == Kind.FILL_NTFY_CODE ? "id_som" : "id";
  }

  /** Every key that a file may give an action. */
  static List<String> names(Kind kind) {
    var names = new ArrayList<>(List.of("type"));
    if (kind.targeting != Kind.Targeting.NONE) {
      names.addAll(
          List.of("selecteur", "cible", markKey(kind), "iframe_selecteur", "iframe_chemin"));
    }
    of(kind).forEach(key -> names.add(key.name()));
    if (kind == Kind.FILL) {
      names.addAll(List.of("vault_cle", "litteral"));
    } else if (kind == Kind.FILL_NTFY_CODE) {
      names.add("timeout");
    }
    return names;
  }

  static Object read(StepFormat.Key key, FileValue value) {
    String name = key.name();
    return switch (key.arg().shape) {
      case TEXT -> text(key, value);
      case TEXTS -> list(name, value, item -> text(key, item));
      case FLAG -> value.flag(name);
      case INTEGER -> value.integer(name, key.arg().min, key.arg().max);
      case MILLISECONDS, SECONDS -> duration(key, value);
      case TARGET -> Targets.read(value, name);
      case TARGETS -> list(name, value, item -> Targets.read(item, name));
    };
  }

  static JsonNode write(StepFormat.Key key, Object value) {
    if (value instanceof List<?> list) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(list.stream().map(item -> write(key, item)).toList());
    }
    return switch (key.arg().shape) {
      case TEXT, TEXTS ->
          key.arg().syntax == Syntax.JSON ? json(value.toString()) : new TextNode(value.toString());
      case FLAG, INTEGER -> Json.MAPPER.valueToTree(value);
      case MILLISECONDS, SECONDS -> number(key, (Duration) value);
      case TARGET, TARGETS -> Targets.write((Target) value);
    };
  }

  private static String text(StepFormat.Key key, FileValue value) {
    return switch (key.arg().syntax) {
      case JSON -> value.toJson().toString();
      case URL -> value.checked(() -> Urls.requireWebOrPath(value.words(key.name())));
      default -> key.mayBeEmpty() ? value.text(key.name()) : value.words(key.name());
    };
  }

  /** A list, or its only item. */
  private static List<?> list(String name, FileValue value, Function<FileValue, ?> reader) {
    List<FileValue> items = value.isList() ? value.items(name) : List.of(value);
    if (items.isEmpty()) {
      throw value.fault(name + " is empty.");
    }
    return items.stream().map(reader).toList();
  }

  private static Duration duration(StepFormat.Key key, FileValue value) {
    BigDecimal seconds =
        value.number(key.name()).movePointLeft(digitsPerSecond(key)).setScale(9, RoundingMode.UP);
    if (seconds.signum() < (key.mayBeEmpty() ? 0 : 1)) {
      throw value.fault(
          key.name() + (key.mayBeEmpty() ? " cannot be negative." : " must be more than 0."));
    }
    return Duration.ofSeconds(
        seconds.longValue(), seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue());
  }

  private static JsonNode number(StepFormat.Key key, Duration duration) {
    BigDecimal number =
        BigDecimal.valueOf(duration.toSeconds())
            .add(BigDecimal.valueOf(duration.toNanosPart(), 9))
            .movePointRight(digitsPerSecond(key))
            .stripTrailingZeros();
    return new DecimalNode(number.setScale(Math.max(0, number.scale())));
  }

  private static int digitsPerSecond(StepFormat.Key key) {
    return key.arg().shape == Arg.Shape.SECONDS ? 0 : 3;
  }

  private static JsonNode json(String text) {
    try {
      return JsonSyntax.parse(text.isBlank() ? "?" : text).toJson();
    } catch (FileValue.Fault notJson) {
      throw new DiwallException(
          ErrorCodes.SCENARIO_INVALID,
          "The value given to expectingJson is not JSON. Put a string in double quotes.");
    }
  }
}
