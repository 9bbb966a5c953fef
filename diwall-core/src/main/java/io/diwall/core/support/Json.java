package io.diwall.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The one JSON mapper, and what Diwall's files have in common. */
public final class Json {
  public static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final int MAX_FILE_BYTES = TextFiles.shareOfHeap(16, 64);

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** The items of an array. Jackson has this from 2.19 on, and hosts may pin an older one. */
  public static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  public static Optional<String> text(JsonNode object, String key) {
    return Optional.ofNullable(object.path(key).textValue());
  }

  public static List<String> texts(JsonNode array) {
    return items(array).map(JsonNode::asText).toList();
  }

  public static OptionalInt number(JsonNode value) {
    return value.isInt() ? OptionalInt.of(value.asInt()) : OptionalInt.empty();
  }

  public static @Nullable Integer boxed(OptionalInt value) {
    return value.isPresent() ? value.getAsInt() : null;
  }

  public static void removeNulls(ObjectNode object) {
    object.properties().removeIf(entry -> entry.getValue().isNull());
  }

  /** Reads a file that holds one object. Report a failure through {@link IoErrors#reason}. */
  public static ObjectNode readObject(Path file) throws IOException {
    String text = TextFiles.read(file, MAX_FILE_BYTES);
    if (text.isBlank()) {
      throw new IOException("it is empty");
    } else if (text.stripLeading().startsWith("```")) {
      throw new IOException("it is inside a Markdown fence; remove the lines of backquotes");
    } else if (MAPPER.readTree(text) instanceof ObjectNode object) {
      return object;
    }
    throw new IOException("it does not hold a JSON object");
  }

  /** Returns one line of UTF-8, without a line break. */
  public static byte[] bytes(JsonNode node) {
    try {
      return MAPPER.writeValueAsBytes(node);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A JSON tree could not be written.");
    }
  }

  /** Plain values, lists and maps as one line. */
  public static String line(Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A value could not be written as JSON.");
    }
  }

  /** Returns an indented file, for people to read. */
  public static byte[] indented(JsonNode node) throws IOException {

    return (MAPPER.writer(new FilePrinter()).writeValueAsString(node) + "\n").getBytes(UTF_8);
  }

  /** Deep equality under which 1 equals 1.0. */
  public static boolean same(JsonNode left, JsonNode right) {
    return left.equals(
        (a, b) ->
            a.equals(b)
                    || (a.isNumber()
                        && b.isNumber()
                        && Double.isFinite(a.doubleValue())
                        && Double.isFinite(b.doubleValue())
                        && a.decimalValue().compareTo(b.decimalValue()) == 0)
                ? 0
                : 1,
        right);
  }

  /** Returns the present time in ISO 8601, with this machine's offset. */
  public static String now() {
    return OffsetDateTime.now(ZoneId.systemDefault())
        .format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT));
  }

  /** Indents lists too, and sets no space before a colon. */
  private static final class FilePrinter extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public DefaultPrettyPrinter createInstance() {
      var printer = new FilePrinter();
      var lines = new DefaultIndenter("  ", "\n");
      printer.indentObjectsWith(lines);
      printer.indentArraysWith(lines);
      return printer;
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }
  }
}
