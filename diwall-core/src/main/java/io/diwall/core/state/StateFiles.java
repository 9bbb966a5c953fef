package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.support.Json;
import java.io.IOException;
import java.nio.file.Path;

/** What saved logins, checkpoints and replay references share. */
public final class StateFiles {
  private static final int FORMAT = 1;

  private StateFiles() {}

  public static ObjectNode document() {
    return Json.object().put("format", FORMAT);
  }

  /** Reads a file of ours, or one of the Python tool's, which has no {@code format}. */
  public static ObjectNode read(Path file, String what) {
    return read(file, what, FORMAT);
  }

  static ObjectNode read(Path file, String what, int latestFormat) {
    try {
      ObjectNode json = Json.readObject(file);
      int format = json.has("format") ? json.path("format").asInt() : FORMAT;
      if (format < FORMAT || format > latestFormat) {
        throw unreadable(file, what, "its format is unknown to this version; upgrade Diwall");
      }
      return json;
    } catch (IOException e) {
      throw unreadable(file, what, IoErrors.reason(e));
    }
  }

  public static void write(Path file, JsonNode json) {
    try {
      OwnerOnly.replace(file, Json.indented(json));
    } catch (IOException e) {
      throw IoErrors.writeFailed(file, e);
    }
  }

  public static DiwallException unreadable(Path file, String what, String reason) {
    return new DiwallException(
        ErrorCodes.STATE_UNREADABLE, "Cannot read the " + what + " " + file + ": " + reason + ".");
  }
}
