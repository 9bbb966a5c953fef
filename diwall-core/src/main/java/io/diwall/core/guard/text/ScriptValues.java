package io.diwall.core.guard.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.SecretShapes;
import io.diwall.core.secrets.detection.SensitiveWords;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.detection.UrlSecrets;
import io.diwall.core.secrets.detection.Vocabulary;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import io.diwall.core.text.RawText;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Cleans what a script returned, in which a bare string can be a credential. */
public record ScriptValues(
    TextGuard text, KnownSecrets secrets, StrictSanitiser strict, boolean filter) {
  private static final int MAX_DEPTH = 8;
  private static final Pattern PROSE = Pattern.compile("[\\s{}\\[\\]\":,]");
  private static final Pattern CREDENTIAL_STEM =
      Pattern.compile("(?i)token|session|password|bearer|sessid|" + Vocabulary.CSRF.source());
  private static final Set<String> CREDENTIAL_WORDS = Set.of("jwt", "sess", "auth");

  JsonNode clean(JsonNode raw, int depth, boolean sensitiveKey) {
    if (raw.isContainerNode() && depth >= MAX_DEPTH && filter) {
      return TextNode.valueOf(Placeholders.TOO_DEEP);
    }
    if (raw.isObject()) {
      ObjectNode clean = JsonNodeFactory.instance.objectNode();
      raw.properties()
          .forEach(
              entry -> {
                String key = text.message(new RawText(entry.getKey())).toString();
                clean.set(
                    clean.has(key) ? key + "#" + clean.size() : key,
                    clean(
                        entry.getValue(), depth + 1, secrets.words().isSensitive(entry.getKey())));
              });
      return clean;
    }
    if (raw.isArray()) {
      return array(raw, depth, sensitiveKey);
    }
    if (raw.isTextual()) {
      return TextNode.valueOf(string(raw.asText(), sensitiveKey));
    }
    return raw.isNumber()
            && !text.literal(text.lessHidden(raw.asText())).toString().equals(raw.asText())
        ? TextNode.valueOf(Placeholders.SECRET)
        : raw;
  }

  /** The boxes of a code, or the pieces of a split value, come back as a list. */
  public static BitSet piecesOfASecret(JsonNode raw, KnownSecrets secrets) {
    var joined = new StringBuilder();
    int[] starts = new int[raw.size() + 1];
    for (int i = 0; i < raw.size(); i++) {
      starts[i + 1] = joined.append(raw.get(i).asText()).append('\n').length();
    }
    var parts = new BitSet();
    for (Span span : secrets.findVaultValues(joined.toString())) {
      int first = Math.abs(Arrays.binarySearch(starts, span.start() + 1) + 1) - 1;
      int last = Math.abs(Arrays.binarySearch(starts, span.end()) + 1) - 1;
      if (first < last) {
        parts.set(first, last + 1);
      }
    }
    return parts;
  }

  private JsonNode array(JsonNode raw, int depth, boolean sensitiveKey) {
    BitSet parts = piecesOfASecret(raw, secrets);
    ArrayNode clean = JsonNodeFactory.instance.arrayNode();
    for (int i = 0; i < raw.size(); i++) {
      clean.add(
          parts.get(i)
              ? TextNode.valueOf(Placeholders.SECRET)
              : clean(raw.get(i), depth + 1, sensitiveKey));
    }
    return clean;
  }

  private String string(String raw, boolean sensitiveKey) {
    if (secrets.isIdentifier(raw)) {
      return Placeholders.SECRET;
    }
    if (!filter) {
      return text.byHost(strict.vaultValuesOnly(text.lessHidden(raw)));
    }
    String known = UrlSecrets.dropQueries(text.withHidden(raw, secrets.findKnown(raw)));
    boolean credential =
        !PROSE.matcher(known).find()
            && (CREDENTIAL_STEM.matcher(known).find()
                || SensitiveWords.words(known).stream().anyMatch(CREDENTIAL_WORDS::contains));
    if (credential
        || SecretShapes.hasSecretShape(known)
        || (sensitiveKey && !known.isEmpty() && !known.equals(Placeholders.SECRET))) {
      return strict.replace(known, List.of(new Span(0, known.length())), Placeholders.FILTERED);
    }
    return text.message(new RawText(known)).toString();
  }
}
