package io.diwall.core.secrets.known;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.VaultEntry;
import io.diwall.core.secrets.detection.CaptionedSecrets;
import io.diwall.core.secrets.detection.Captions;
import io.diwall.core.secrets.detection.FileCaptions;
import io.diwall.core.secrets.detection.Labels;
import io.diwall.core.secrets.detection.Randomness;
import io.diwall.core.secrets.detection.SecretShapes;
import io.diwall.core.secrets.detection.SensitiveWords;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.detection.Unescaped;
import io.diwall.core.secrets.detection.Vocabulary;
import io.diwall.core.support.Json;
import io.diwall.core.vault.Totp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What one browser context must keep to itself: vault values, and what pages gave away. */
public final class KnownSecrets {
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile(
          "(?i)sess(?!ion_?(start|count|time))|remember|(^|[^a-z])(auth|sid)([^a-z]|$)|sid$|authoriz|authentic|"
              + Vocabulary.CSRF.source());

  /** Lists and caches have keys too, and those are ids. */
  private static final Pattern KEY_NAME = Pattern.compile("(?i)(^|[^a-z])key([^a-z]|$)");

  /** Seeds for an authenticator, the password of a network, or a bare seed. */
  private static final Pattern SECRET_CODE =
      Pattern.compile("(?is:otpauth(-migration)?:|wifi:(.*;)?p:[^;])|[A-Z2-7]{16,128}+=*+$");

  /** A store can nest JSON in JSON strings, several times over. */
  private static final int MAX_DEPTH = 16;

  /** Pages mint tokens without end; past this many, a new one is still hidden where it stands. */
  private static final int MAX_LEARNED = 5_000;

  private final ModelWords modelWords = new ModelWords();
  private final SecretSearch vaultValues = new SecretSearch(modelWords);
  private final SecretSearch pageValues = new SecretSearch();
  private final Set<String> sensitiveFields = new HashSet<>();
  private final OwnedSecrets owned = new OwnedSecrets(modelWords);
  private final Lookalikes lookalikes = new Lookalikes(modelWords, owned);
  private final Set<String> identifiers = new HashSet<>();
  private final SensitiveWords words;
  private final SecretShapes shapes;
  private final CaptionedSecrets captioned;

  public KnownSecrets(List<String> extraWords) {
    this.words = new SensitiveWords(extraWords);
    var labels = new Labels(words);
    this.shapes = new SecretShapes(words, labels);
    this.captioned = new CaptionedSecrets(words, labels);
  }

  public SensitiveWords words() {
    return words;
  }

  /** Hides a vault value or one-time code for the life of the context. */
  public void addSecret(String value) {
    vaultValues.add(value, true);
    Totp.seedsIn(value).forEach(seed -> vaultValues.add(seed, true));
  }

  /** Notes text that a model has written, before a page can echo it. */
  public void noteModelWords(String text) {
    modelWords.add(text);
    lookalikes.noteModelWords(text);
  }

  /** Also looks for it in requests to other origins than its owner's. */
  public void addSecret(String value, VaultEntry owner) {
    addCode(value, owner);
    lookalikes.addSecret(value);
  }

  /** Like a secret, but guessing it is of no use: it works once, and for a moment. */
  public void addCode(String code, VaultEntry owner) {
    addSecret(code);
    owned.add(code, owner);
  }

  /**
   * A value too short or plain to be searched for in text must still stay out of a request's
   * record.
   */
  public void noteSensitiveField(String name, String value) {
    if (sensitiveFields.size() < MAX_LEARNED && value.length() <= 8_192) {
      sensitiveFields.add(name);
      sensitiveFields.add(value);
    }
  }

  /** Whether a page had a sensitive field with this name or value. */
  public boolean wasSensitiveField(String nameOrValue) {
    return !nameOrValue.isEmpty() && sensitiveFields.contains(nameOrValue);
  }

  public OwnedSecrets owned() {
    return owned;
  }

  /** Whether the name of a cookie or a request's field says that its value is a credential. */
  public boolean namesACredential(String name) {
    return words.isSensitive(name) || CREDENTIAL_NAME.matcher(name).find();
  }

  public void addIdentifier(String value) {
    identifiers.add(value);
  }

  public boolean isIdentifier(String text) {
    return identifiers.contains(text);
  }

  /** Hides a value that a page holds, unless it could be an ordinary word. */
  public void learn(String value) {
    if (Randomness.isDistinctive(value)) {
      learnCertain(value);
    }
  }

  /** Hides the content of a password input or the like, even if it reads like a word. */
  public void learnCertain(String value) {
    if (value.length() >= 6
        && value.length() <= 8_192
        && pageValues.size() < MAX_LEARNED
        && !identifiers.contains(value)
        && !SensitiveWords.isStandIn(value)
        && value.chars().distinct().count() > 2) {
      pageValues.add(value, false);
      Totp.seedsIn(value).forEach(seed -> pageValues.add(seed, false));
    }
  }

  /** Hides what a link or text shows to be a token, wherever else it stands. */
  public void learnShapesIn(String text) {
    shapes.findCertain(text).stream()
        .map(span -> text.substring(span.start(), span.end()))
        .filter(value -> Randomness.isDistinctive(value) || Randomness.mayBeKeyInCapitals(value))
        .forEach(this::learnCertain);
  }

  /** Hides what a QR code holds, and returns whether that is a secret. */
  public boolean learnCode(String content) {
    learnShapesIn(content);
    boolean secret =
        SECRET_CODE.matcher(content).lookingAt()
            && (content.contains(":") || Randomness.looksGenerated(content));
    if (secret) {
      learnCertain(content);
    }
    return secret || !findAll(content).isEmpty();
  }

  /** Hides the secrets in a file's text, and returns whether it has any. */
  public boolean learnFile(String name, String text) {
    learnShapesIn(text);
    FileCaptions.forEachValue(name, text, words, this::learnUnder);
    return !findAll(text).isEmpty();
  }

  /** Hides a value that stands by itself, if its captions say that it is a secret. */
  public void learnUnder(Captions captions, String text) {
    captioned.findUnder(captions, text).forEach(this::learnCertain);
  }

  /** Hides a cookie or storage value if its name or form says that it is a credential. */
  public void learnStored(String name, String value, boolean hiddenFromScripts) {
    learnStored(name, value, hiddenFromScripts, 0);
  }

  private void learnStored(String name, String value, boolean suspect, int depth) {
    Unescaped unescaped = Unescaped.of(value);
    String plain = (unescaped == null || isJson(value) ? value : unescaped.text()).strip();
    boolean named =
        suspect
            || namesACredential(name)
            || (KEY_NAME.matcher(name).find() && !Randomness.isIdentifier(plain));
    if (depth < MAX_DEPTH && isJson(plain)) {
      try {
        learnJson(named ? "token" : name, Json.MAPPER.readTree(plain), depth + 1);
        return;
      } catch (JsonProcessingException notJson) {
        // Then it is judged as it stands.
      }
    }
    if (plain.contains("://")
        || (!named && plain.startsWith("/"))
        || plain.chars().filter(Character::isWhitespace).count() > 1) {
      learnShapesIn(plain);
    } else if (named || (SecretShapes.hasSecretShape(plain) && !Randomness.isHashOrUuid(plain))) {
      learn(plain);
      // Signed and compound values show up in their parts.
      Pattern.compile("[|:.,;\\s]")
          .splitAsStream(plain)
          .filter(part -> part.length() >= 16)
          .forEach(this::learn);
    } else {
      learnShapesIn(plain);
    }
  }

  private static boolean isJson(String text) {
    return !text.isEmpty() && "{[\"".indexOf(text.charAt(0)) >= 0;
  }

  private void learnJson(String name, JsonNode json, int depth) {
    if (json.isTextual()) {
      learnStored(name, json.asText(), false, depth);
    } else if (json.isObject() && depth < MAX_DEPTH) {
      json.properties()
          .forEach(
              entry ->
                  learnJson(
                      entry.getKey().equals("value") ? name : entry.getKey(),
                      entry.getValue(),
                      depth + 1));
    } else if (json.isArray() && depth < MAX_DEPTH) {
      json.forEach(item -> learnJson(name, item, depth + 1));
    }
  }

  /** Grows whenever something new is known, which outdates text that was cleaned before. */
  public int version() {
    return vaultValues.size() + pageValues.size() + identifiers.size() + lookalikes.version();
  }

  public List<Span> findVaultValues(String text) {
    List<Span> spans = vaultValues.find(text);
    spans.addAll(lookalikes.find(text));
    return spans;
  }

  public List<Span> findKnown(String text) {
    List<Span> spans = findVaultValues(text);
    spans.addAll(pageValues.find(text));
    return spans;
  }

  public List<Span> findShapes(String text) {
    return shapes.find(text);
  }

  /** Known values, and whatever has the form of a secret. */
  public List<Span> findAll(String text) {
    List<Span> spans = findKnown(text);
    spans.addAll(shapes.find(text));
    return spans;
  }
}
