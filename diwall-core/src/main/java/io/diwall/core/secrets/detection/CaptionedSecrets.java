package io.diwall.core.secrets.detection;

import static java.util.stream.Collectors.toSet;

import io.diwall.core.secrets.detection.Labels.Naming;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the secrets in a text that stands by itself on a page, from its captions. */
public record CaptionedSecrets(SensitiveWords words, Labels labels) {
  private static final Pattern APP_PASSWORD = Pattern.compile("[a-z]{4}( [a-z]{4}){3}");
  private static final Pattern CODE =
      Pattern.compile("(?=.*[\\d-])[A-Za-z0-9-]{6,}|\\w{4,5}( \\w{4,5})+(?<=\\d)");
  static final Pattern SEED =
      Pattern.compile(
          "[A-Z2-7]{4}([ -][A-Z2-7]{4}){3,}+|(?=.*\\d)[a-z2-7]{4}([ -][a-z2-7]{4}){3,}+");

  public List<String> findUnder(Captions captions, String text) {
    String value = text.strip();
    String first = value.split("\\s", 2)[0];
    List<String> near = List.of(captions.before(), captions.column());
    String heading =
        Labels.isSentence(captions.before()) || captions.before().equals(captions.heading())
            ? captions.heading()
            : "";
    if (Stream.concat(near.stream(), Stream.of(heading))
        .anyMatch(label -> Vocabulary.CODES.isIn(label) && words.isSensitive(label))) {
      return codesIn(value);
    }
    boolean mentioned = words.isSensitive(captions.before());
    boolean introduced = mentioned && Labels.isSentence(captions.before());
    if (value.matches("[A-Z2-7]{16,64}+")
        && Randomness.looksGenerated(value)
        && Vocabulary.ENROLMENT.isIn(captions.before() + " " + captions.heading())) {
      return List.of(value);
    }
    if (SEED.matcher(value).matches()
        && (Randomness.looksGenerated(value)
            || introduced
            || near.stream().anyMatch(words::isSensitive))) {
      return List.of(value);
    }
    if (near.stream().anyMatch(label -> labels.isChosen(value, label))
        || (mentioned && APP_PASSWORD.matcher(value).matches())) {
      return List.of(value);
    }
    // A list of tokens shows their names, and where they are used.
    if (Randomness.readsAsSlug(first) || Randomness.readsAsHostName(first)) {
      return List.of();
    }
    boolean labelled =
        near.stream().anyMatch(label -> Labels.isGenerated(first, labels.naming(label, first)));
    // In an audit log, "Token created" is followed by an id.
    boolean announced =
        mentioned && (captions.before().endsWith(":") || captions.before().equals(heading));
    Naming distant = labels.naming(heading);
    if ((mentioned || words.isSensitive(heading))
        && Labels.isSentence(captions.before())
        && Vocabulary.SHOWN_ONCE.isIn(captions.before())) {
      distant = Naming.NAMES;
    } else if (distant == Naming.NONE && (introduced || (announced && value.length() >= 16))) {
      distant = Naming.MENTIONS;
    }
    boolean alone = value.matches("[\\w+/=.-]{12,}+") && !Randomness.readsAsName(value);
    return labelled || (alone && Labels.isGenerated(value, distant)) ? List.of(first) : List.of();
  }

  /** The codes of a list. A sentence has none, or "two-factor" would be hidden everywhere. */
  private static List<String> codesIn(String text) {
    if (isCode(text)) {
      return List.of(text);
    }
    List<String> all =
        Pattern.compile("\\s+")
            .splitAsStream(text)
            .filter(word -> !word.matches("\\P{L}{1,3}"))
            .toList();
    Set<Integer> lengths =
        all.stream().filter(CaptionedSecrets::isCode).map(String::length).collect(toSet());
    // Some codes of a list have no digit, by chance.
    List<String> codes =
        all.stream()
            .filter(
                word ->
                    isCode(word)
                        || (lengths.contains(word.length()) && word.matches("[a-z]{8,}|[A-Z]{8,}")))
            .toList();
    return codes.size() * 2 >= all.size() ? codes : List.of();
  }

  private static boolean isCode(String text) {
    return CODE.matcher(text).matches() && !Labels.DATE_OR_VARIABLE.matcher(text).find();
  }
}
