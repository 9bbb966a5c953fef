package io.diwall.core.secrets.known;

import io.diwall.ErrorCodes;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.support.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Hides what could be a guess at a short secret, so that a right guess looks like a wrong one.
 *
 * <p>A page that echoes 4810 to 4824 with one number hidden has given a PIN away. So every word of
 * the secret's form is hidden if a model may have caused it: a word that it wrote, or a number made
 * of digits that it wrote. A page can also list numbers by itself, so only a twentieth of all those
 * of that length are ever shown. A word that has been shown stays so: it is known to be no secret.
 */
final class Lookalikes {
  static final int SHORT = 8;

  private static final int MAX_GUESSES = 5_000;
  private static final int SHARE_SHOWN = 20;

  /** All that a model can learn of a short secret: its length, and its kinds of character. */
  private record Form(int length, boolean digits, boolean letters, boolean signs) {
    static Form of(String folded) {
      return new Form(
          folded.length(),
          folded.chars().anyMatch(Character::isDigit),
          folded.chars().anyMatch(Character::isLetter),
          !folded.chars().allMatch(Character::isLetterOrDigit));
    }

    boolean isNumber() {
      return !letters && !signs;
    }
  }

  private final ModelWords modelWords;
  private final OwnedSecrets owned;
  private final Map<Form, Set<String>> secrets = new HashMap<>();
  private final Map<Form, Set<String>> shown = new HashMap<>();
  private final List<String> written = new ArrayList<>();
  private final Set<Integer> writtenDigits = new HashSet<>();

  /** Searched for as secrets are, so that their encodings are hidden as well. */
  private final SecretSearch guesses;

  private final Set<List<String>> guessed = new HashSet<>();

  Lookalikes(ModelWords modelWords, OwnedSecrets owned) {
    this.modelWords = modelWords;
    this.owned = owned;
    this.guesses = new SecretSearch(modelWords);
  }

  void addSecret(String value) {
    String folded = new Folded(value).toString();
    if (!folded.isEmpty()
        && folded.length() < SHORT
        && secrets.computeIfAbsent(Form.of(folded), form -> new HashSet<>()).add(value)) {
      written.forEach(this::addGuessesIn);
    }
  }

  void noteModelWords(String text) {
    for (String layer : ModelWords.layersOf(text)) {
      written.add(layer);
      // The digits of a host and port are many, and say nothing of a secret.
      layer
          .replaceFirst("^https?://[^/?#]*", "")
          .chars()
          .filter(Character::isDigit)
          .forEach(writtenDigits::add);
      addGuessesIn(layer);
    }
  }

  /** Grows whenever more is hidden. */
  int version() {
    return secrets.isEmpty() ? 0 : written.size();
  }

  List<Span> find(String text) {
    if (secrets.isEmpty()) {
      return List.of();
    }
    var spans = new ArrayList<Span>();
    forEachLookalike(
        text,
        (span, word) -> {
          if (isHidden(word)) {
            spans.add(span);
          }
        });
    List<Span> found = new ArrayList<>(Placeholders.outside(text, spans));
    found.addAll(guesses.find(text));
    return found;
  }

  private boolean isHidden(String word) {
    Form form = Form.of(word);
    Set<String> harmless = shown.computeIfAbsent(form, unused -> new HashSet<>());
    if (harmless.contains(word)) {
      return false;
    }
    boolean exhausted =
        harmless.size() >= (form.isNumber() ? Math.pow(10, form.length()) / SHARE_SHOWN : 100_000);
    boolean caused =
        form.isNumber()
            ? word.chars().allMatch(writtenDigits::contains)
            : modelWords.contain(word)
                || modelWords.contain(new StringBuilder(word).reverse().toString());
    boolean secret =
        secrets.getOrDefault(form, Set.of()).stream()
            .anyMatch(value -> new Folded(value).toString().equals(word));
    if (!exhausted && !caused && !secret) {
      harmless.add(word);
    }
    return caused || (exhausted && form.isNumber() && !written.isEmpty());
  }

  private void addGuessesIn(String text) {
    forEachLookalike(
        text,
        (span, word) -> {
          Form form = Form.of(word);
          if (!shown.getOrDefault(form, Set.of()).contains(word)) {
            addGuess(text.substring(span.start(), span.end()), form);
          }
        });
  }

  private void addGuess(String guess, Form form) {
    if (guessed.size() >= MAX_GUESSES) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "at most " + MAX_GUESSES + " words from a model that look like a short secret",
          "more",
          "Nothing was done. Start a new session.");
    }
    guesses.add(guess, false);
    for (String secret : secrets.getOrDefault(form, Set.of())) {
      if (guessed.add(List.of(guess, secret))) {
        owned.addGuess(guess, secret);
      }
    }
  }

  /** Visits each stretch that the search would take for a secret of its form, were it the one. */
  private void forEachLookalike(String text, BiConsumer<Span, String> visit) {
    int longest = secrets.keySet().stream().mapToInt(Form::length).max().orElse(0);
    for (int start = 0; start < text.length() && longest > 0; start++) {
      if (!Folded.keeps(text.charAt(start)) || SecretSearch.joins(text, start)) {
        continue;
      }
      int kept = 0;
      for (int end = start + 1; end <= text.length() && kept < longest; end++) {
        if (Folded.keeps(text.charAt(end - 1))) {
          kept++;
          if (!SecretSearch.joins(text, end)) {
            String word = new Folded(text.substring(start, end)).toString();
            if (secrets.containsKey(Form.of(word))) {
              visit.accept(new Span(start, end), word);
            }
          }
        }
      }
    }
  }
}
