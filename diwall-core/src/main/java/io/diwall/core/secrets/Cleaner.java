package io.diwall.core.secrets;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.Sanitiser;
import io.diwall.core.config.Settings;
import io.diwall.core.support.Texts;
import io.diwall.internal.Urls;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The one way out for a context's text: the strict sanitiser, then the host's. */
public final class Cleaner {
  private static final int MAX_STRING = 500;
  private static final int MAX_DEPTH = 8;
  private static final Pattern PROSE = Pattern.compile("[\\s{}\\[\\]\":,]");
  private static final Pattern CREDENTIAL_STEM =
      Pattern.compile("(?i)token|session|password|bearer|sessid|" + SensitiveWords.CSRF);
  private static final Set<String> CREDENTIAL_WORDS = Set.of("jwt", "sess", "auth");

  private final KnownSecrets secrets;
  private final StrictSanitiser strict;
  private final Settings settings;
  private int failures;

  public Cleaner(KnownSecrets secrets, Settings settings) {
    this.secrets = secrets;
    this.strict = new StrictSanitiser(secrets);
    this.settings = settings;
  }

  /** Words of a page, or of a scenario. */
  public String text(String raw) {
    return raw.isEmpty() ? raw : byHost(strict.pageText(raw));
  }

  /** A page's text in which the masker has already found what to hide. */
  public String withHidden(String raw, List<Span> spans) {
    return strict.replace(raw, spans, Placeholders.SECRET);
  }

  /**
   * A download's name, in which the browser has replaced some signs of a secret and kept others.
   */
  public String fileName(String raw) {
    return text(withHidden(raw, secrets.findKnown(raw.replaceAll("[!-~&&\\W]", "_"))));
  }

  /** A script or console error. */
  public String message(String raw) {
    return Texts.cut(
        byHost(settings.valueFilter ? strict.sanitise(raw) : strict.vaultValuesOnly(raw)),
        MAX_STRING);
  }

  /**
   * A URL for results and the journal. It is cleaned whole first: a secret may hold a question
   * mark.
   */
  public String url(String raw) {
    return Texts.cut(
        byHost(
            settings.valueFilter
                ? Urls.withoutQuery(strict.link(raw))
                : strict.vaultValuesOnly(raw)),
        2_000);
  }

  /** A URL with its harmless parameters. */
  public String link(String raw) {
    return byHost(strict.link(raw));
  }

  /** A scenario's own text, for a file that must replay: only vault values are taken out. */
  public String literal(String raw) {
    return strict.vaultValuesOnly(raw);
  }

  /** A URL with its harmless parameters, for a file that must replay. */
  public String replayableLink(String raw) {
    return strict.link(raw);
  }

  /** What a script returned. */
  public JsonNode value(JsonNode raw) {
    return value(raw, 0, false);
  }

  private JsonNode value(JsonNode raw, int depth, boolean sensitiveKey) {
    if (raw.isContainerNode() && depth >= MAX_DEPTH && settings.valueFilter) {
      return TextNode.valueOf(Placeholders.TOO_DEEP);
    }
    if (raw.isObject()) {
      ObjectNode clean = JsonNodeFactory.instance.objectNode();
      raw.properties()
          .forEach(
              entry -> {
                String key = message(entry.getKey());
                clean.set(
                    clean.has(key) ? key + "#" + clean.size() : key,
                    value(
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
    return raw.isNumber() && !secrets.findVaultValues(raw.asText()).isEmpty()
        ? TextNode.valueOf(Placeholders.SECRET)
        : raw;
  }

  /** The boxes of a code, or the pieces of a split value, come back as a list. */
  private JsonNode array(JsonNode raw, int depth, boolean sensitiveKey) {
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
    ArrayNode clean = JsonNodeFactory.instance.arrayNode();
    for (int i = 0; i < raw.size(); i++) {
      clean.add(
          parts.get(i)
              ? TextNode.valueOf(Placeholders.SECRET)
              : value(raw.get(i), depth + 1, sensitiveKey));
    }
    return clean;
  }

  private String string(String raw, boolean sensitiveKey) {
    if (secrets.isIdentifier(raw)) {
      return Placeholders.SECRET;
    }
    if (!settings.valueFilter) {
      return byHost(strict.vaultValuesOnly(raw));
    }
    String known = UrlSecrets.dropQueries(withHidden(raw, secrets.findKnown(raw)));
    boolean credential =
        !PROSE.matcher(known).find()
            && (CREDENTIAL_STEM.matcher(known).find()
                || SensitiveWords.words(known).stream().anyMatch(CREDENTIAL_WORDS::contains));
    if (credential
        || SecretShapes.hasSecretShape(known)
        || (sensitiveKey && !known.isEmpty() && !known.equals(Placeholders.SECRET))) {
      return strict.replace(known, List.of(new Span(0, known.length())), Placeholders.FILTERED);
    }
    return message(known);
  }

  /** Runs the host's sanitisers alone. If one fails, the text is withheld. */
  public String byHost(String text) {
    String cleaned = text;
    try {
      for (Sanitiser sanitiser : settings.sanitisers) {
        cleaned = requireNonNull(sanitiser.sanitise(cleaned));
      }
      return cleaned;
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      failures++;
      return Placeholders.WITHHELD;
    }
  }

  public boolean hasHostSanitisers() {
    return !settings.sanitisers.isEmpty();
  }

  /** How many texts have been withheld because a sanitiser failed. */
  public int failures() {
    return failures;
  }

  public int redactions() {
    return strict.redactions();
  }
}
