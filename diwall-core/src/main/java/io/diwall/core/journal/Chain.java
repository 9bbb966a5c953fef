package io.diwall.core.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.io.FileLocks;
import io.diwall.core.io.Sha256;
import io.diwall.core.wire.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the hash chain. Each line holds the hash of the line before it, {@code precedent}, and
 * ends with the hash of its own start, {@code empreinte}.
 */
final class Chain {
  static final String START = "debut";
  static final String END = "fin";

  private static final String SEAL = ",\"empreinte\":\"";
  private static final int SEAL_BYTES = SEAL.length() + 2 * Sha256.BYTES + 2;

  private Chain() {}

  /**
   * Starts an entry. Readers rely on this order of keys to pair starts and ends without parsing.
   */
  static ObjectNode entry(String event, String operationId) {
    return Json.object().put("format", 1).put("evenement", event).put("operation_id", operationId);
  }

  static void append(Path journal, ObjectNode entry) throws IOException {
    FileLocks.holding(
        journal,
        () -> {
          try (RandomAccessFile file = JsonLines.open(journal)) {
            JsonLines.append(
                file, line(entry, file.length() == 0 ? null : Sha256.hex(JsonLines.last(file))));
          }
          return journal;
        });
  }

  static byte[] line(ObjectNode entry, @Nullable String previous) {
    byte[] json = Json.bytes(entry.deepCopy().put("precedent", previous));
    int open = json.length - 1;
    return ByteBuffer.allocate(open + SEAL_BYTES).put(json, 0, open).put(seal(json, open)).array();
  }

  static boolean isSealed(byte[] line) {
    int open = line.length - SEAL_BYTES;
    return open > 0 && Arrays.equals(line, open, line.length, seal(line, open), 0, SEAL_BYTES);
  }

  private static byte[] seal(byte[] line, int length) {
    return (SEAL + Sha256.hex(line, length) + "\"}").getBytes(UTF_8);
  }
}
