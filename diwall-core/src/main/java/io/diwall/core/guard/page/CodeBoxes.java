package io.diwall.core.guard.page;

import io.diwall.Masker.Item;
import io.diwall.Region;
import io.diwall.core.secrets.detection.SensitiveWords;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the small fields that a one-time code or a card number is spread over. */
final class CodeBoxes {
  private static final int MIN_BOXES = 4;

  private static final int MAX_GAP = 160;
  private static final Pattern POSITION =
      Pattern.compile(
          "first|second|third|fourth|fifth|sixth|one|two|three|four|five|six|digit|character|code|chiffre|ziffer|digito");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "qty|quantit.*|cantidad|menge|anzahl|hours?|heures?|horas?|stunden|amount|price|stock|score|margin|padding");

  private CodeBoxes() {}

  static List<Item> among(List<Item> fields, Predicate<Item> sensitive) {
    var found = new ArrayList<Item>();
    var row = new ArrayList<Item>();
    for (Item field : fields) {
      if (!row.isEmpty() && !follows(row.get(row.size() - 1), field)) {
        found.addAll(inRow(row, sensitive));
        row.clear();
      }
      if (isSmall(field)) {
        row.add(field);
      }
    }
    found.addAll(inRow(row, sensitive));
    return found;
  }

  private static List<Item> inRow(List<Item> row, Predicate<Item> sensitive) {
    var found = new ArrayList<Item>();
    // The label of a code belongs to its first box.
    boolean continues = false;
    for (Item box : row) {
      continues =
          sensitive.test(box)
              || (continues
                  && SensitiveWords.words(box.label()).isEmpty()
                  && !box.attribute("autocomplete").startsWith("cc-exp"));
      if (continues) {
        found.add(box);
      }
    }
    List<Item> single =
        row.stream().filter(box -> takesOneCharacter(box) || box.text().length() <= 1).toList();
    if (single.stream().filter(CodeBoxes::takesOneCharacter).count() >= MIN_BOXES
        || (single.size() >= MIN_BOXES && isOneLineOfParts(single))) {
      found.addAll(single);
    }
    return found;
  }

  /**
   * Fields that each have a name of their own, such as "Adults" and "Children", hold quantities.
   */
  private static boolean isOneLineOfParts(List<Item> boxes) {
    long names =
        boxes.stream()
            .map(
                box ->
                    SensitiveWords.words(
                        box.label().isEmpty() ? box.attribute("name") : box.label()))
            .filter(name -> !name.isEmpty() && name.stream().noneMatch(POSITION.asMatchPredicate()))
            .distinct()
            .count();
    return names < 3
        && boxes.stream()
            .flatMap(
                box -> SensitiveWords.words(box.label() + " " + box.attribute("name")).stream())
            .noneMatch(QUANTITY.asMatchPredicate())
        && boxes.stream().anyMatch(box -> !box.text().isEmpty())
        && boxes.stream()
            .allMatch(box -> Math.abs(box.bounds().y() - boxes.get(0).bounds().y()) < 4);
  }

  private static boolean takesOneCharacter(Item field) {
    return field.attribute("maxlength").equals("1");
  }

  private static boolean isSmall(Item field) {
    return !field.attribute("type").equals("select")
        && (field.attribute("maxlength").matches("[1-4]")
            || field.attribute("narrow").equals("true"));
  }

  private static boolean follows(Item previous, Item field) {
    Region first = previous.bounds();
    Region second = field.bounds();
    if (takesOneCharacter(previous) && takesOneCharacter(field)) {
      // Groups of boxes can stand apart, or wrap.
      return Math.abs(first.y() - second.y()) < MAX_GAP;
    }
    return isSmall(field)
        && Math.abs(first.y() - second.y()) < 4
        && Math.abs(second.x() - first.x()) < first.width() + MAX_GAP;
  }
}
