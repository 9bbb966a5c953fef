package io.diwall.core.mcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads one JSON message a line, and never holds more than the limit. */
final class MessageReader {
  static final int MAX_BYTES = Service.MAX_MESSAGE_BYTES;
  static final String TOO_LONG =
      "Failed (%s): a message has %d MiB at most, so nothing was done. Send less at a time."
          .formatted(ErrorCodes.LIMIT_EXCEEDED, MAX_BYTES >> 20);

  private static final int EDGE = 256;

  /** A line over the limit. It has been skipped, and the next can be read. */
  static final class TooLong extends Exception {
    private static final long serialVersionUID = 1L;

    final String start;
    final String end;

    TooLong(String start, String end) {
      super(TOO_LONG);
      this.start = start;
      this.end = end;
    }
  }

  private final InputStream in;

  MessageReader(InputStream in) {
    this.in = new BufferedInputStream(in);
  }

  /** Returns null at the end of the input, and a missing node for a line that is not JSON. */
  @Nullable JsonNode next() throws TooLong {
    var line = new ByteArrayOutputStream();
    for (int next = read(); next >= 0 && !(next == '\n' && line.size() > 0); next = read()) {
      if (line.size() == MAX_BYTES) {
        throw skipRest(line.toString(ISO_8859_1), next);
      } else if (line.size() > 0 || !Character.isWhitespace(next)) {
        line.write(next);
      }
    }
    return line.size() == 0 ? null : parse(line.toByteArray());
  }

  static JsonNode parse(byte[] json) {
    try {
      return Json.MAPPER.readTree(json);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private TooLong skipRest(String kept, int first) {
    var end = new StringBuilder(kept.substring(MAX_BYTES - EDGE));
    for (int next = first; next >= 0 && next != '\n'; next = read()) {
      end.append((char) next);
      if (end.length() == 2 * EDGE) {
        end.delete(0, EDGE);
      }
    }
    return new TooLong(kept.substring(0, EDGE), end.toString());
  }

  private int read() {
    try {
      return in.read();
    } catch (IOException senderGone) {
      return -1;
    }
  }
}
