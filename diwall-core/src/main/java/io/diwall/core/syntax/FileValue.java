package io.diwall.core.syntax;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Typos;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value from a scenario file, with its line. Its complaints never quote it. */
public final class FileValue {
  public static final int MAX_BYTES = 5 << 20;

  /** A fault at a line of the file being read. */
  public static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public final String code;
    public final int line;

    public Fault(int line, String message) {
      this(ErrorCodes.SCENARIO_INVALID, line, message);
    }

    public Fault(String code, int line, String message) {
      super(message);
      this.code = code;
      this.line = line;
    }
  }

  public final int line;
  private final @Nullable JsonNode scalar;
  private final String spelling;
  private final @Nullable List<FileValue> items;
  private final @Nullable Map<String, FileValue> fields;

  private FileValue(
      int line,
      @Nullable JsonNode scalar,
      String spelling,
      @Nullable List<FileValue> items,
      @Nullable Map<String, FileValue> fields) {
    this.line = line;
    this.scalar = scalar;
    this.spelling = spelling;
    this.items = items;
    this.fields = fields;
  }

  /**
   * {@code spelling} is what a text field gets, so that YAML's {@code 007} and {@code no} survive.
   */
  public static FileValue scalar(int line, JsonNode value, String spelling) {
    return new FileValue(line, value, spelling, null, null);
  }

  public static FileValue list(int line, List<FileValue> items) {
    return new FileValue(line, null, "", items, null);
  }

  public static FileValue object(int line, Map<String, FileValue> fields) {
    return new FileValue(line, null, "", null, fields);
  }

  public boolean isNull() {
    return scalar != null && scalar.isNull();
  }

  public boolean isList() {
    return items != null;
  }

  public boolean isObject() {
    return fields != null;
  }

  public String text(String key) {
    if (scalar == null || scalar.isNull()) {
      throw fault(key + " must be text. Put it in quotes.");
    }
    return spelling;
  }

  public String words(String key) {
    if (text(key).isBlank()) {
      throw fault(key + " is empty.");
    }
    return spelling;
  }

  public boolean flag(String key) {
    if (scalar == null || !scalar.isBoolean()) {
      throw fault(key + " must be true or false, without quotes.");
    }
    return scalar.asBoolean();
  }

  public BigDecimal number(String key) {
    if (scalar == null || !scalar.isNumber()) {
      throw fault(key + " must be a number, without quotes or unit.");
    }
    BigDecimal number = scalar.decimalValue();
    if (Math.abs((long) number.scale()) > 30 || number.abs().doubleValue() > 1e12) {
      throw fault(key + " is out of range.");
    }
    return number;
  }

  public int integer(String key, int min, int max) {
    double number = number(key).doubleValue();
    if (number != Math.rint(number) || number < min || number > max) {
      throw fault(
          key
              + " must be a whole number"
              + (min == Integer.MIN_VALUE
                  ? ""
                  : max == Integer.MAX_VALUE
                      ? ", " + min + " or more"
                      : " from " + min + " to " + max)
              + ".");
    }
    return (int) number;
  }

  public List<FileValue> items(String key) {
    if (items == null) {
      throw fault(key + " must be a list.");
    }
    return items;
  }

  public Map<String, FileValue> fields(String what) {
    if (fields == null) {
      throw fault(what + " must be an object of keys and values.");
    }
    return fields;
  }

  /** Returns the fields, after refusing any key that is not known. */
  public Map<String, FileValue> fields(String what, Collection<String> known) {
    fields(what)
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                Optional<String> meant = Typos.nearest(key, known);
                // A stray comma or colon turns the rest of a typed value into a key.
                boolean quotable =
                    key.matches("[$a-zA-Z_ -]{1,30}") && (meant.isPresent() || !value.isNull());
                throw value.fault(
                    what
                        + " has an unknown key"
                        + (quotable ? " \"" + key + "\". " : ". ")
                        + meant
                            .map(name -> "Did you mean \"" + name + "\"?")
                            .orElse("Its keys are " + String.join(", ", known) + "."));
              }
            });
    return fields(what);
  }

  public FileValue required(String what, String key) {
    FileValue value = fields(what).get(key);
    if (value == null) {
      throw fault(what + " needs the key \"" + key + "\".");
    }
    return value;
  }

  public JsonNode toJson() {
    if (scalar != null) {
      return scalar;
    } else if (items != null) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(items.stream().map(FileValue::toJson).toList());
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    requireNonNull(fields).forEach((key, value) -> object.set(key, value.toJson()));
    return object;
  }

  /** Calls the API, and gives its refusal this node's line. */
  public <T> T checked(Supplier<T> call) {
    try {
      return call.get();
    } catch (DiwallException e) {
      throw new Fault(e.code(), line, e.getMessage());
    } catch (IllegalArgumentException e) {
      throw fault(String.valueOf(e.getMessage()));
    }
  }

  public Fault fault(String message) {
    return new Fault(line, message);
  }
}
