package io.diwall.core.guard.page;

import io.diwall.Masker;
import io.diwall.core.secrets.detection.FieldJudge;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Hides sensitive fields whole, and known or evident secrets wherever their characters stand. */
final class StrictMasker implements Masker {
  private final KnownSecrets secrets;
  private final FieldJudge judge;

  StrictMasker(KnownSecrets secrets, FieldJudge judge) {
    this.secrets = secrets;
    this.judge = judge;
  }

  @Override
  public void mask(List<Item> items, Masks masks) {
    List<Item> fields = items.stream().filter(Item::isField).toList();
    fields.stream()
        .filter(field -> isSensitive(field::attribute) || secrets.isIdentifier(field.text()))
        .forEach(masks::hide);
    CodeBoxes.among(fields, field -> isSensitive(field::attribute)).forEach(masks::hide);
    hideFound(items, masks, secrets::findAll, true);
  }

  /** Hides what a finder finds in the items' text, however it is cut into elements. */
  static void hideFound(
      List<Item> items, Masks masks, Function<String, List<Span>> finder, boolean secret) {
    maskKnownSecrets(items, masks, finder, secret);
    // Unseen text between the parts of a secret must not break it up.
    List<Item> seen =
        items.stream()
            .filter(item -> !((MaskerItem) item).node().invisible && !item.isField())
            .toList();
    if (seen.size() < items.size()) {
      maskKnownSecrets(seen, masks, finder, secret);
    }
  }

  boolean isSensitive(UnaryOperator<String> facts) {
    return facts.apply("secret").equals("true") || judge.isSensitive(facts);
  }

  /** Searches the items as one text: once as it reads, and once with each item a word apart. */
  private static void maskKnownSecrets(
      List<Item> items, Masks masks, Function<String, List<Span>> finder, boolean secret) {
    for (boolean apart : new boolean[] {false, true}) {
      var text = new StringBuilder();
      int[] starts = new int[items.size()];
      boolean glued = false;
      for (int i = 0; i < items.size(); i++) {
        Item item = items.get(i);
        boolean breaks =
            apart
                || item.startsBlock()
                || ((MaskerItem) item).node().space
                || i == 0
                || items.get(i - 1).isField();
        glued |= !breaks;
        starts[i] = text.append(!breaks ? "" : item.startsBlock() ? "\n" : " ").length();
        text.append(item.text());
      }
      for (Span span : Span.merge(finder.apply(text.toString()))) {
        int first = Math.max(0, Math.abs(Arrays.binarySearch(starts, span.start()) + 1) - 1);
        for (int i = first; i < items.size() && starts[i] < span.end(); i++) {
          int length = items.get(i).text().length();
          ((MaskerItem) items.get(i)).node().continuesSecret |= secret && span.start() < starts[i];
          masks.hide(
              items.get(i),
              Math.min(length, Math.max(0, span.start() - starts[i])),
              Math.min(length, span.end() - starts[i]));
        }
      }
      if (!glued) {
        return;
      }
    }
  }
}
