package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The part of a reference page between its {@code generated} and {@code end} comments. A check
 * fails if the part is stale, or rewrites it when {@code scripts/reference} runs the test.
 */
public record GeneratedPart(Path page, String name, boolean rewrites) {
  private static final Pattern ROW = Pattern.compile("\\| `([^`]+)` \\|(.*)\\|");

  public static GeneratedPart of(String page, String name) {
    return new GeneratedPart(
        Repository.file("docs/reference/" + page),
        name,
        Boolean.getBoolean("diwall.rewriteReference"));
  }

  /** Formats a table's row, so that a bar in a cell stays text. */
  public static String row(String... cells) {
    var row = new StringBuilder("|");
    for (String cell : cells) {
      row.append(cell.isEmpty() ? "" : " " + cell.replace("|", "\\|")).append(" |");
    }
    return row + "\n";
  }

  /** For a part that the code words entirely. */
  public void mustBe(String text) throws IOException {
    String whole = Files.readString(page);
    Matcher part = find(whole);
    String fresh = "\n" + text.strip() + "\n\n";
    if (rewrites) {
      Files.writeString(
          page, whole.substring(0, part.start(1)) + fresh + whole.substring(part.end(1)));
    } else {
      assertThat(part.group(1)).as("%s is stale. Run scripts/reference", page).isEqualTo(fresh);
    }
  }

  /** For tables whose keys come from the code, and whose other cells are written on the page. */
  public void mustList(Collection<String> keys) throws IOException {
    var rows = new LinkedHashMap<String, List<String>>();
    keys.forEach(key -> rows.put(key, List.of()));
    mustList(rows);
  }

  /** Likewise, where the code also gives the cells that follow each key. */
  public void mustList(Map<String, List<String>> rows) throws IOException {
    var lines = new ArrayList<String>();
    var missing = new LinkedHashMap<>(rows);
    for (String line : find(Files.readString(page)).group(1).strip().lines().toList()) {
      Matcher row = ROW.matcher(line);
      if (!row.matches()) {
        lines.add(line);
      } else if (rows.containsKey(row.group(1))) {
        missing.remove(row.group(1));
        List<String> given = rows.get(row.group(1));
        lines.add(
            keyed(row.group(1), given, row.group(2).split("\\|", given.size() + 1)[given.size()]));
      }
    }
    missing.forEach((key, given) -> lines.add(keyed(key, given, " ")));
    mustBe(String.join("\n", lines));
    assertThat(lines)
        .filteredOn(line -> line.endsWith("| |"))
        .as("Say in %s what these rows mean", page)
        .isEmpty();
  }

  private static String keyed(String key, List<String> given, String written) {
    var cells = new ArrayList<>(given);
    cells.add(0, "`" + key + "`");
    return row(cells.toArray(String[]::new)).strip() + written + "|";
  }

  private Matcher find(String whole) {
    Matcher part =
        Pattern.compile("(?s)<!-- generated: " + name + " -->\n(.*?)<!-- end: " + name + " -->")
            .matcher(whole);
    assertThat(part.find()).as("%s has a part named %s", page, name).isTrue();
    return part;
  }
}
