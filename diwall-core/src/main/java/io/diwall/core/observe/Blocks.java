package io.diwall.core.observe;

import io.diwall.core.browser.Element;
import io.diwall.core.image.Box;
import io.diwall.core.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits nodes into the blocks of text that a reader sees. */
public final class Blocks {
  /** A paragraph, cell or field, with its line breaks if the page keeps them. */
  public record Block(String text, Box box, boolean startsRow, boolean inRow) {}

  private final List<Block> blocks = new ArrayList<>();
  private final List<PageNode> runs = new ArrayList<>();
  private @Nullable PageNode lastRow;

  private Blocks() {}

  /** A block also ends where one of the areas starts or ends. */
  public static List<Block> of(PageNode top, Set<Element> areas) {
    var splitter = new Blocks();
    top.forEach(
        node -> {
          boolean standsAlone =
              !node.isText()
                  && node.children.isEmpty()
                  && (node.field || node.type.matches("submit|button|reset"));
          if (node.invisible || !(node.isText() || standsAlone)) {
            return;
          }
          if (node.newBlock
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
    of(top, Set.of())
        .forEach(
            block ->
                text.append(text.isEmpty() ? "" : block.inRow() && !block.startsRow() ? "\t" : "\n")
                    .append(block.text()));
    return text.toString();
  }

  private static Optional<Element> areaOf(PageNode node, Set<Element> areas) {
    return areas.isEmpty()
        ? Optional.empty()
        : Stream.iterate(node, Objects::nonNull, inner -> inner.parent)
            .map(outer -> outer.element)
            .filter(areas::contains)
            .findFirst();
  }

  private void close() {
    var text = new StringBuilder();
    runs.forEach(
        run ->
            text.append(run.space ? " " : "")
                .append(run.isText() ? run.text : run.field ? run.value() : run.label));
    boolean verbatim = runs.stream().anyMatch(run -> run.preformatted || run.field);
    String words = verbatim ? text.toString().strip() : Texts.squeeze(text.toString());
    if (!words.isEmpty()) {
      PageNode row = runs.get(0).row().filter(node -> node.role.equals("row")).orElse(null);
      blocks.add(
          new Block(
              words,
              runs.stream().map(run -> run.box).reduce(Box::hull).orElseThrow(),
              !Objects.equals(row, lastRow),
              row != null));
      lastRow = row;
    }
    runs.clear();
  }
}
