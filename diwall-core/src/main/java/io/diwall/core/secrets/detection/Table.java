package io.diwall.core.secrets.detection;

import io.diwall.core.io.TextFiles;
import java.util.ArrayList;
import java.util.List;

/** Reads a table of detection rules. Each table opens on a description of its layout. */
final class Table {
  record Row(String name, List<String> entries, List<String> matches, List<String> spares) {
    String pattern() {
      return String.join("|", entries);
    }
  }

  private Table() {}

  static List<Row> read(String resource) {
    var rows = new ArrayList<Row>();
    for (String line : lines(resource)) {
      String text = line.strip();
      if (!line.startsWith(" ")) {
        int colon = text.indexOf(':');
        rows.add(
            new Row(
                text.substring(0, colon), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        text = text.substring(colon + 1).strip();
      }
      Row row = rows.get(rows.size() - 1);
      if (text.startsWith("+ ") || text.startsWith("- ")) {
        (text.startsWith("+") ? row.matches() : row.spares())
            .addAll(List.of(text.substring(2).split(" \\| ")));
      } else {
        row.entries().addAll(List.of(text.split(" ")));
      }
    }
    return List.copyOf(rows);
  }

  private static List<String> lines(String resource) {
    return TextFiles.resource(Table.class.getResourceAsStream(resource))
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .toList();
  }
}
