package io.diwall.core.syntax;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Parses JSON into nodes that know their line. */
public final class JsonSyntax {
  static final int MAX_NESTING = 64;

  private JsonSyntax() {}

  public static FileValue parse(String text) {
    try (JsonParser parser = Json.MAPPER.createParser(text)) {
      parser.nextToken();
      FileValue root = value(parser, line(parser), 0);
      if (parser.nextToken() != null) {
        throw new FileValue.Fault(
            line(parser), "More text follows the end of the JSON. Remove it.");
      }
      return root;
    } catch (JsonProcessingException e) {
      // Jackson's own message quotes the text around the fault.
      var place = e.getLocation();
      throw new FileValue.Fault(
          place == null ? 1 : place.getLineNr(),
          e instanceof JsonEOFException
              ? "The JSON ends too early. Look for a missing quote, bracket or brace."
              : "This is not valid JSON"
                  + (place == null ? "" : " at column " + place.getColumnNr())
                  + ". Look for a missing or extra comma, a comment, a lone backslash, or quotes"
                  + " other than straight double ones.");
    } catch (IOException | NumberFormatException e) {
      throw new FileValue.Fault(1, "This is not valid JSON.");
    }
  }

  private static FileValue value(JsonParser parser, int line, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw tooDeep(line);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        var fields = new LinkedHashMap<String, FileValue>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = parser.currentName();
          int keyLine = line(parser);
          parser.nextToken();
          if (fields.put(key, value(parser, keyLine, depth + 1)) != null) {
            throw repeatedKey(keyLine);
          }
        }
        yield FileValue.object(line, fields);
      }
      case START_ARRAY -> {
        var items = new ArrayList<FileValue>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(parser, line(parser), depth + 1));
        }
        yield FileValue.list(line, items);
      }
      default -> FileValue.scalar(line, scalar(parser), parser.getText());
    };
  }

  private static JsonNode scalar(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NUMBER_INT -> new BigIntegerNode(parser.getBigIntegerValue());
      case VALUE_NUMBER_FLOAT -> new DecimalNode(parser.getDecimalValue());
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
      case VALUE_NULL -> NullNode.instance;
      default -> new TextNode(parser.getText());
    };
  }

  static FileValue.Fault tooDeep(int line) {
    return new FileValue.Fault(
        ErrorCodes.LIMIT_EXCEEDED, line, "Values are nested more than 64 deep, the limit.");
  }

  static FileValue.Fault repeatedKey(int line) {
    return new FileValue.Fault(line, "The key on this line appears twice in its object. Keep one.");
  }

  private static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
