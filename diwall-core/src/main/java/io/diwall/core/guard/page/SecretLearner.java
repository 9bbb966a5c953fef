package io.diwall.core.guard.page;

import io.diwall.core.secrets.detection.Captions;
import io.diwall.core.secrets.detection.Randomness;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Picks up the secrets that a page holds by itself, so that they are hidden wherever else they
 * show.
 */
record SecretLearner(KnownSecrets secrets, StrictMasker masker) {
  private static final Pattern WORD = Pattern.compile("[\\w+/=.~-]{8,}+");
  private static final Pattern GROUPS = Pattern.compile("\\w{4}( \\w{4}){3,15}");
  private static final Pattern VARIABLE = Pattern.compile("[A-Z][A-Z0-9]*+_[A-Z0-9_]++");

  /** The strings in a text that could be tokens. */
  static Stream<String> generatedWords(String text) {
    return WORD.matcher(text).results().map(MatchResult::group).filter(Randomness::isDistinctive);
  }

  void learnFrom(Scan scan) {
    secrets.learnShapesIn(scan.url);
    scan.storage.forEach(entry -> secrets.learnStored(entry.get(0), entry.get(1), false));
    scan.unseen.forEach(this::learnField);
    var words = new StringBuilder();
    String lastValue = "";
    boolean[] inSecretEditor = new boolean[scan.nodes.size()];
    for (int i = 0; i < scan.nodes.size(); i++) {
      RawNode node = scan.nodes.get(i);
      inSecretEditor[i] =
          (node.parent >= 0 && inSecretEditor[node.parent])
              || (node.field != null && node.text.isEmpty() && masker.isSensitive(node::fact));
      List<String> captions = node.captions;
      if (captions != null) {
        secrets.learnUnder(
            new Captions(captions.get(0), captions.get(1), captions.get(2)), node.text);
      }
      if (node.isText() && inSecretEditor[i]) {
        secrets.learn(node.text.strip());
      } else if (node.isText()) {
        words.append(node.newBlock ? "\n" : node.space ? " " : "").append(node.text);
      } else if (node.field != null) {
        learnField(node);
        // In an editor of variables, one field names the next.
        if (VARIABLE.matcher(lastValue).matches() && !VARIABLE.matcher(node.text).matches()) {
          secrets.learnUnder(new Captions(lastValue + "=", "", ""), node.text);
        }
        lastValue = node.text;
      } else if (node.href.length() > 12) {
        secrets.learnShapesIn(node.href);
      }
    }
    String text = words.toString();
    secrets.learnShapesIn(text);
    learnGroups(text.lines().toList());
  }

  /** Each group of a value can have an element of its own, which has no captions. */
  private void learnGroups(List<String> lines) {
    for (int i = 1; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.length() >= 19 && line.charAt(4) == ' ' && GROUPS.matcher(line).matches()) {
        secrets.learnUnder(new Captions(lines.get(i - 1), "", ""), line);
      }
    }
  }

  private void learnField(RawNode field) {
    if (field.text.isEmpty()) {
      return;
    }
    if (field.fact("type").equals("hidden")) {
      secrets.learnStored(field.fact("name") + " " + field.fact("id"), field.text, false);
    } else if (masker.isSensitive(field::fact)) {
      secrets.noteSensitiveField(field.fact("name"), field.text);
      boolean code = field.text.chars().allMatch(c -> Character.isDigit(c) || c == ' ');
      if (code || field.fact("type").equals("password")) {
        secrets.learnCertain(field.text);
      } else {
        secrets.learn(field.text.strip());
      }
    }
  }
}
