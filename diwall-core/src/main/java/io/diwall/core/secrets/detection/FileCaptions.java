package io.diwall.core.secrets.detection;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives the lines and cells of a text file the captions that they would have on a page. */
public final class FileCaptions {
  private static final int MAX_LINE = 200;
  private static final String LIST_MARKER = "^(\\d{1,2}[.):]|[-*•☐])\\s+";
  private static final Pattern PROSE =
      Pattern.compile("[\\p{L}\\s\\p{Punct}&&[^;=\"]]+|.*\\b2FA\\b.*");

  private FileCaptions() {}

  /** A caption is the file's name, a line of prose above, or the first row of a table. */
  public static void forEachValue(
      String name, String text, SensitiveWords words, BiConsumer<Captions, String> visit) {
    List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    List<String> columns = lines.isEmpty() ? List.of() : cellsOf(lines.get(0));
    int[] secretColumns =
        IntStream.range(0, columns.size())
            .filter(i -> columns.size() > 1 && words.isSensitive(columns.get(i)))
            .toArray();
    String title = name.replaceFirst("\\.\\w+$", "").replaceAll("[\\W_]+", " ");
    String heading = words.isSensitive(title) ? title : "";
    for (String line : lines) {
      for (int column : secretColumns) {
        cellsOf(line).stream()
            .skip(column)
            .findFirst()
            .ifPresent(cell -> visit.accept(new Captions("", "", columns.get(column)), cell));
      }
      if (line.length() <= MAX_LINE && !heading.isEmpty()) {
        visit.accept(new Captions(heading, heading, ""), line.replaceFirst(LIST_MARKER, ""));
      }
      // A list of codes goes on under its heading, whatever advice stands between them.
      if (line.length() <= MAX_LINE
          && !Vocabulary.CODES.isIn(heading)
          && PROSE.matcher(line).matches()
          && words.isSensitive(line)) {
        heading = line;
      }
    }
  }

  private static List<String> cellsOf(String row) {
    return List.of(row.replace("\"", "").split("[,;\t]", -1));
  }
}
