package io.diwall.core.observe;

import io.diwall.core.browser.Element;
import io.diwall.core.image.Box;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits nodes into the blocks of text that a reader sees. */
public final class Blocks {
  /** A paragraph, cell or field, with its line breaks if the page keeps them. */
  public record Block(String text, Box box, boolean startsRow, boolean inRow, int column) {}

  private static final Pattern COLLAPSIBLE = Pattern.compile("[ \\t\\r\\n]+");

  private final List<Block> blocks = new ArrayList<>();
  private final List<PageNode> runs = new ArrayList<>();
  private @Nullable PageNode lastRow;

  private final boolean exact;

  private Blocks(boolean exact) {
    this.exact = exact;
  }

  /** A block also ends where one of the areas starts or ends. */
  public static List<Block> of(PageNode top, Set<Element> areas) {
    return of(top, areas, false);
  }

  private static List<Block> of(PageNode top, Set<Element> areas, boolean exact) {
    var splitter = new Blocks(exact);
    top.forEach(
        node -> {
          boolean standsAlone =
              !node.isText()
                  && node.children.isEmpty()
                  && (node.field || node.type.matches("submit|button|reset"));
          if (node.invisible || !(node.isText() || standsAlone)) {
            return;
          }
          if ((node.newBlock && !splitter.goesOnWith(node))
              || standsAlone
              || (!splitter.runs.isEmpty()
                  && !areaOf(node, areas).equals(areaOf(splitter.runs.get(0), areas)))) {
            splitter.close();
          }
          splitter.runs.add(node);
          if (standsAlone) {
            splitter.close();
          }
        });
    splitter.close();
    return splitter.blocks;
  }

  /** What {@code read} gives: a block a line, and the cells of a row apart by tabs. */
  public static String text(PageNode top) {
    var text = new StringBuilder();
    int column = 0;
    for (Block block : of(top, Set.of(), true)) {
      boolean sameRow = block.inRow() && !block.startsRow();
      // An empty cell has no block, but keeps its tab.
      int tabs =
          sameRow
              ? Math.max(1, block.column() - column)
              : top.tableRow().isPresent() && !top.isTableRow() ? 0 : Math.max(0, block.column());
      boolean sameCell = sameRow && column >= 0 && block.column() == column;
      text.append(text.isEmpty() || sameRow ? "" : "\n")
          .append(sameCell ? " " : "\t".repeat(tabs))
          .append(block.text());
      column = block.column();
    }
    return text.toString();
  }

  /** Joins runs of text with the white space that the page keeps between and in them. */
  static String exactText(List<PageNode> runs) {
    var text = new StringBuilder();
    for (PageNode run : runs) {
      boolean lineOpen = !text.isEmpty() && text.charAt(text.length() - 1) != '\n';
      String gap =
          !run.gap.isEmpty() || !lineOpen ? run.gap : run.newBlock ? "\n" : run.space ? " " : "";
      String words = run.preformatted ? run.text : COLLAPSIBLE.matcher(run.text).replaceAll(" ");
      boolean starts = gap.isEmpty() ? !lineOpen : gap.endsWith("\n");
      text.append(gap)
          .append(
              starts && !run.preformatted && words.startsWith(" ") ? words.substring(1) : words);
    }
    return text.toString().replace('\u00a0', ' ').replace("\r", "");
  }

  /** The lines of code or of an editor are one block, so that the empty ones are kept. */
  private boolean goesOnWith(PageNode run) {
    return exact
        && !runs.isEmpty()
        && isExact(runs.get(runs.size() - 1))
        && isExact(run)
        && run.tableRow().isEmpty();
  }

  private static boolean isExact(PageNode run) {
    return run.preformatted || !run.gap.isEmpty();
  }

  private static Optional<Element> areaOf(PageNode node, Set<Element> areas) {
    return areas.isEmpty()
        ? Optional.empty()
        : Stream.iterate(node, Objects::nonNull, inner -> inner.parent)
            .map(outer -> outer.element)
            .filter(areas::contains)
            .findFirst();
  }

  /** Returns -1 outside any cell. */
  private static int columnOf(PageNode run, PageNode row) {
    List<PageNode> cells = row.children.stream().filter(PageNode::isCell).toList();
    int place =
        Stream.iterate(run, Objects::nonNull, inner -> inner.parent)
            .mapToInt(cells::indexOf)
            .max()
            .orElse(-1);
    return place + cells.stream().limit(place + 1).mapToInt(cell -> cell.skippedColumns).sum();
  }

  private void close() {
    var text = new StringBuilder();
    runs.forEach(
        run ->
            text.append(run.space ? " " : "")
                .append(run.isText() ? run.text : run.field ? run.value() : run.label));
    boolean verbatim =
        runs.stream().anyMatch(run -> (run.preformatted && run.text.contains("\n")) || run.field);
    String words = verbatim ? text.toString().strip() : Texts.squeeze(text.toString());
    if (exact && runs.stream().anyMatch(run -> isExact(run) || run.field)) {
      words =
          (runs.get(0).field ? runs.get(0).value() : exactText(runs).replaceFirst("^\n+", ""))
              .stripTrailing();
    }
    if (!words.isEmpty()) {
      PageNode row = runs.get(0).tableRow().orElse(null);
      blocks.add(
          new Block(
              words,
              runs.stream().map(run -> run.box).reduce(Box::hull).orElseThrow(),
              !Objects.equals(row, lastRow),
              row != null,
              row == null ? 0 : columnOf(runs.get(0), row)));
      lastRow = row;
    }
    runs.clear();
  }
}
