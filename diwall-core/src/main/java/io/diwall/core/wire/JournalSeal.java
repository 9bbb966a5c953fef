package io.diwall.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.io.Sha256;
import io.diwall.core.support.Json;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The hash chain in a journal's lines. Each holds the hash of the line before it, {@code
 * precedent}, and ends with the hash of its own start, {@code empreinte}.
 */
public final class JournalSeal {
  private static final String SEAL = ",\"empreinte\":\"";
  private static final int SEAL_BYTES = SEAL.length() + 2 * Sha256.BYTES + 2;

  private JournalSeal() {}

  public static byte[] sealed(ObjectNode entry, @Nullable String previousHash) {
    byte[] json = Json.bytes(entry.deepCopy().put("precedent", previousHash));
    int open = json.length - 1;
    return ByteBuffer.allocate(open + SEAL_BYTES).put(json, 0, open).put(seal(json, open)).array();
  }

  public static boolean isSealed(byte[] line) {
    int open = line.length - SEAL_BYTES;
    return open > 0 && Arrays.equals(line, open, line.length, seal(line, open), 0, SEAL_BYTES);
  }

  public static @Nullable String previousHash(JsonNode entry) {
    return entry.path("precedent").textValue();
  }

  /** The Python tool's lines have no seal, and nothing else of ours. */
  public static boolean wasSealed(JsonNode entry) {
    return entry.has("empreinte") || entry.has("precedent") || entry.has("evenement");
  }

  private static byte[] seal(byte[] line, int length) {
    return (SEAL + Sha256.hex(line, length) + "\"}").getBytes(UTF_8);
  }
}
