package io.diwall.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.io.IoErrors;
import io.diwall.core.io.Sha256;
import io.diwall.core.support.Json;
import io.diwall.core.wire.stored.StateKeys;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One site's JSON file of secrets, as the Python tool keeps them. */
final class HostFile {
  private static final String ALLOWED = StateKeys.ALLOWED_ORIGINS;
  private static final String CHECKSUM = "checksum";
  private static final List<String> SUMMED = List.of(ALLOWED, "password", "totp_cle", "username");

  private final Path path;
  private final ObjectNode json;

  HostFile(Path path) {
    this.path = path;
    try {
      json = Json.readObject(path);
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          "Cannot read the secrets in " + path + ": " + IoErrors.reason(e) + ".");
    }
    if (json.hasNonNull(CHECKSUM) && !json.path(CHECKSUM).asText().equals(checksum())) {
      throw refused(
          "does not match its checksum. Restore it, or remove the checksum if you made the"
              + " change.");
    }
  }

  boolean namesItsOrigins() {
    return json.has(ALLOWED);
  }

  /** Returns the values, bound to an origin that the file's own list allows. */
  Map<VaultEntry, Secret> valuesFor(String origin) {
    if (namesItsOrigins() && !allows(origin)) {
      throw refused(
          "is not for " + origin + ". Add its host to the list " + ALLOWED + " if it should be.");
    }
    var values = new LinkedHashMap<VaultEntry, Secret>();
    for (var field : json.properties()) {
      String name = field.getKey();
      JsonNode value = field.getValue();
      if (!name.isBlank()
          && !name.equals(CHECKSUM)
          && (value.isTextual() || value.isIntegralNumber())
          && !value.asText().isEmpty()) {
        values.put(VaultEntry.of(origin, name), Secret.copyOf(value.asText().toCharArray()));
      }
    }
    return values;
  }

  /** The host as file names and the list of origins spell it: an IPv6 address has no brackets. */
  static String host(String origin) {
    return Urls.host(origin).replaceAll("[\\[\\]]", "");
  }

  private boolean allows(String origin) {
    for (JsonNode allowed : json.path(ALLOWED)) {
      if (allowed.asText().strip().equalsIgnoreCase(host(origin))
          || Urls.findOrigin(allowed.asText()).equals(Optional.of(origin))) {
        return true;
      }
    }
    return false;
  }

  private String checksum() {
    String summed =
        SUMMED.stream()
            .filter(json::has)
            .map(key -> '"' + key + "\": " + asPythonWrites(json.path(key)))
            .collect(Collectors.joining(", ", "{", "}"));
    return "sha256:" + Sha256.hex(summed.getBytes(UTF_8));
  }

  private static String asPythonWrites(JsonNode value) {
    if (value.isArray()) {
      return Json.items(value)
          .map(HostFile::asPythonWrites)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (!value.isTextual()) {
      return value.toString();
    }
    var text = new StringBuilder("\"");
    value
        .asText()
        .chars()
        .forEach(
            c -> {
              int named = "\"\\\b\f\n\r\t".indexOf(c);
              if (named >= 0) {
                text.append('\\').append("\"\\bfnrt".charAt(named));
              } else if (c < ' ' || c > '~') {
                text.append("\\u").append(HexFormat.of().toHexDigits((char) c));
              } else {
                text.append((char) c);
              }
            });
    return text.append('"').toString();
  }

  DiwallException refused(String why) {
    return new DiwallException(ErrorCodes.SECRETS_CLOSED, "The secrets file " + path + " " + why);
  }
}
