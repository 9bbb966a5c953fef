package io.diwall.core.observe;

import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes nodes as lines for a model. A page's words always stand in double quotes, and marks and
 * roles outside them. A table row is one line, which gives each control its context.
 */
final class LineWriter {
  private static final int MAX_TEXT = 240;
  private static final int MAX_LINE = 420;
  private static final int MAX_NAME = 120;

  private static final Set<String> MENUS =
      Set.of("navigation", "banner", "contentinfo", "complementary", "menubar", "tablist");
  private static final Set<String> CONTENT = Set.of("main", "row", "dialog", "alertdialog");

  private static final Set<String> CONTAINERS = Set.of("iframe", "dialog", "alertdialog");
  private static final Set<String> GAUGES = Set.of("progressbar", "meter");
  private static final Set<String> TOGGLES = Set.of("checkbox", "radio");
  private static final Set<String> CARDS = Set.of("clickable", "listitem");

  private final boolean onScreenOnly;
  private final boolean fullValues;

  /** A message is given even if a dialog covers it, since it may be the answer to that dialog. */
  private final boolean isMessage;

  private final Predicate<PageNode> skip;
  private final List<Line> lines = new ArrayList<>();
  private final StringBuilder line = new StringBuilder();
  private final StringBuilder shape = new StringBuilder();
  private final StringBuilder said = new StringBuilder();
  private final StringBuilder words = new StringBuilder();
  private final List<PageNode> marked = new ArrayList<>();
  private String prefix = "";

  /** The label of the control just written, which the next words may only repeat. */
  private String label = "";

  private int rowDepth;

  /** Whether the row being written has had a cell, even an empty one. */
  private boolean afterCell;

  /** Whether that line is a control's own, on which each block is a quotation. */
  private boolean inCard;

  private boolean holdsContent;

  /** Whether the pending words are a line of code, and whether they are struck out. */
  private boolean exact;

  private boolean struck;

  /** The line breaks since the last code, or -1 if something else came last. */
  private int breaks = -1;

  private LineWriter(
      PageNode top, boolean onScreenOnly, boolean fullValues, Predicate<PageNode> skip) {
    this.isMessage = top.message && !top.role.endsWith("dialog");
    this.onScreenOnly = onScreenOnly;
    this.fullValues = fullValues;
    this.skip = skip;
  }

  static List<Line> write(
      PageNode top, boolean onScreenOnly, boolean fullValues, Predicate<PageNode> skip) {
    var writer =
        new LineWriter(top, onScreenOnly, fullValues, node -> node != top && skip.test(node));
    writer.visit(top);
    writer.endLine();
    return writer.lines;
  }

  private void visit(PageNode node) {
    if (skip.test(node)) {
      return;
    }
    boolean shown = isShown(node);
    if (node.newBlock && rowDepth == 0) {
      endLine();
    } else if (node.newBlock && inCard) {
      endWords();
    }
    holdsContent |= shown && (node.children.isEmpty() || node.isControl()) && !isOfMenu(node);
    if (node.isText() && shown && node.struck != struck) {
      endWords();
      struck = node.struck;
    }
    if (node.isText() && shown && node.preformatted && rowDepth == 0 && label.isEmpty()) {
      code(node);
    } else if (node.isText()) {
      breaks = shown ? -1 : breaks;
      boolean repeatsLabel = shown && !label.isEmpty() && Texts.squeeze(node.text).equals(label);
      words
          .append(node.newBlock || node.space ? " " : "")
          .append(!shown || repeatsLabel ? "" : exact ? Texts.squeeze(node.text) : node.text);
      label = shown ? "" : label;
    } else if (node.isSecret()) {
      secret(node);
    } else if (node.isTableRow() && isDataRow(node)) {
      row(node, shown);
    } else if (shown && (node.isOffered() || node.field)) {
      control(node);
    } else {
      if (shown) {
        introduce(node);
      }
      node.children.forEach(this::visit);
      if (node.role.equals("heading")) {
        endWords();
        prefix = "";
      }
    }
  }

  private void row(PageNode row, boolean shown) {
    endLine();
    afterCell = false;
    rowDepth++;
    if (shown && row.isOffered()) {
      control(row);
    } else {
      row.children.forEach(this::visit);
    }
    rowDepth--;
    endLine();
  }

  private boolean isShown(PageNode node) {
    return !node.invisible && (!onScreenOnly || (node.onScreen && (!node.behind || isMessage)));
  }

  private void startCell(PageNode cell) {
    endWords();
    for (int bars = cell.skippedColumns + (afterCell ? 1 : 0); bars > 0; bars--) {
      // A line that starts with a space goes on from the one before.
      extend(line.isEmpty() ? "|" : " |");
    }
    afterCell = true;
    List<PageNode> runs = cell.find(run -> run.isText() && !run.invisible);
    if (!runs.isEmpty() && runs.stream().noneMatch(this::isShown)) {
      // Its words lie out of view, and it must not pass for empty.
      add("…");
    }
  }

  private static boolean isOfMenu(PageNode node) {
    boolean link = false;
    for (PageNode at = node; at != null; at = at.parent) {
      if (MENUS.contains(at.role) || at.tag.equals("footer")) {
        return true;
      } else if (CONTENT.contains(at.role)) {
        return false;
      }
      link |= at.role.equals("link");
    }
    return link;
  }

  /** Text whose white space counts keeps its lines and their indentation. */
  private void code(PageNode run) {
    String gap = run.gap.isEmpty() && run.space && !words.isEmpty() ? " " : run.gap;
    String[] parts = (gap + run.text).replace("\r", "").split("\n", -1);
    for (int i = 0; i < parts.length; i++) {
      if (i > 0) {
        endLine();
        breaks += breaks < 0 ? 0 : 1;
      }
      if (!exact && !words.isEmpty()) {
        words.replace(0, words.length(), Texts.squeeze(words + "|").replaceFirst(".$", ""));
      }
      exact = true;
      words.append(parts[i]);
      if (!parts[i].isBlank()) {
        for (int empty = 1; empty < (fullValues ? breaks : Math.min(breaks, 3)); empty++) {
          lines.add(new Line("\"\""));
        }
        breaks = 0;
      }
    }
  }

  /** Tables that lay out a whole page have rows too. */
  private static boolean isDataRow(PageNode row) {
    return (row.box.height() < 200 || hasHeadedColumns(row))
        && row.find(PageNode::isTableRow).size() == 1;
  }

  private static boolean hasHeadedColumns(PageNode row) {
    PageNode table =
        row.parent != null && row.parent.role.equals("rowgroup") ? row.parent.parent : row.parent;
    // The first cell is enough, though a caption may come before it.
    return table != null
        && table.children.stream()
            .limit(2)
            .flatMap(
                part ->
                    Stream.iterate(
                        part,
                        Objects::nonNull,
                        node -> node.children.isEmpty() ? null : node.children.get(0)))
            .anyMatch(node -> node.role.equals("columnheader"));
  }

  private void introduce(PageNode node) {
    String states = node.states.isEmpty() ? "" : " (" + String.join(", ", node.states) + ")";
    if (node.isCell() && rowDepth > 0) {
      startCell(node);
    } else if (node.role.equals("heading")) {
      endWords();
      prefix = "heading ";
    } else if (CONTAINERS.contains(node.role)
        || ((node.role.equals("img") || GAUGES.contains(node.role))
            && !(node.name() + node.text).isEmpty())) {
      add(
          0,
          node.role.replace("iframe", "frame").replace("img", "image")
              + (node.name().isEmpty() ? "" : " " + Texts.quote(node.name(), MAX_NAME))
              + states,
          Texts.cut(node.name(), MAX_NAME));
      valueOf(node);
      return;
    }
    if (!states.isEmpty()) {
      add(states.strip());
    }
  }

  private void control(PageNode node) {
    if (node.isCell() && rowDepth > 0) {
      startCell(node);
    }
    String name = node.name();
    List<Boolean> strikes =
        node.find(run -> run.isText() && !run.invisible).stream()
            .map(run -> run.struck)
            .distinct()
            .toList();
    boolean card = isCard(node);
    boolean holdsMore =
        card
            || holdsTableOrCode(node)
            || (strikes.size() > 1 && !node.field)
            || (!node.field
                && (!node.isNamedByContent()
                    ? !node.content().isEmpty() && !name.contains(node.content())
                    : name.length() > MAX_NAME))
            || node.children.stream().anyMatch(child -> !child.find(PageNode::isOffered).isEmpty());
    if (!node.isNamedByContent() && name.length() <= MAX_NAME) {
      dropLabelBefore(name);
    }
    var token = new StringBuilder(node.role);
    String shownName = holdsMore && node.isNamedByContent() ? "" : name;
    if (!shownName.isEmpty()) {
      token.append(' ').append(Texts.quote(name, MAX_NAME));
    }
    token.append(
        name.codePoints().anyMatch(Character::isLetterOrDigit) ? "" : PageNode.clued(node.clue));
    var states = new ArrayList<>(ShownMark.statesOf(node));
    if (strikes.equals(List.of(true))) {
      states.add("struck");
    }
    if (node.onScreen && node.isControl() && !node.reachable && !node.states.contains("disabled")) {
      states.add("covered");
    }
    if (node.tag.equals("textarea")) {
      states.add("multiline");
    }
    token.append(states.isEmpty() ? "" : " (" + String.join(", ", states) + ")");
    token.append(name.isEmpty() && !node.href.isEmpty() ? " to " + Texts.quote(node.href, 80) : "");
    if (!node.placeholder.isEmpty() && !node.placeholder.equals(name) && node.value().isEmpty()) {
      token.append(" placeholder ").append(Texts.quote(node.placeholder, 80));
    }
    add(node.mark, token.toString(), Texts.cut(shownName, MAX_NAME));
    label = node.field || TOGGLES.contains(node.type) ? node.label : "";
    if (node.mark > 0) {
      marked.add(node);
    }
    valueOf(node);
    if (node.surface && !node.role.equals("combobox") && rowDepth == 0) {
      endLine();
    }
    if (holdsMore && !node.sensitive) {
      boolean oneLine = card && rowDepth == 0;
      rowDepth += oneLine ? 1 : 0;
      inCard |= oneLine;
      node.children.forEach(this::visit);
      inCard &= !oneLine;
      rowDepth -= oneLine ? 1 : 0;
    } else {
      node.find(PageNode::isSecret).forEach(this::secret);
    }
  }

  /** A name is one run of words, which would lose columns, lines of code and values. */
  private static boolean holdsTableOrCode(PageNode control) {
    return !control.field
        && !control
            .find(
                inner ->
                    inner != control
                        && !inner.invisible
                        && (inner.isCell()
                            || (GAUGES.contains(inner.role) && !inner.text.isEmpty())
                            || (inner.preformatted && inner.text.strip().contains("\n"))))
            .isEmpty();
  }

  /** A block of the page that only takes clicks. It has no name, but several blocks of its own. */
  private static boolean isCard(PageNode control) {
    return CARDS.contains(control.role)
        && control.isNamedByContent()
        && Blocks.of(control, Set.of()).size() > 1
        && !holdsTableOrCode(control)
        && control.children.stream().allMatch(child -> child.find(PageNode::isOffered).isEmpty());
  }

  private void secret(PageNode node) {
    if (node.mark > 0 && (node.onScreen || !onScreenOnly)) {
      add(node.mark, "secret (" + node.hint + ")", "");
      marked.add(node);
    }
  }

  /** A control's name says what its label says. */
  private void dropLabelBefore(String name) {
    String pending = Texts.squeeze(words.toString());
    int last = lines.size() - 1;
    if (name.isEmpty()) {
      return;
    }
    if (pending.equals(name) && prefix.isEmpty()) {
      words.setLength(0);
    } else if (pending.isEmpty()
        && line.isEmpty()
        && last >= 0
        && lines.get(last).text().equals(Texts.quote(name))) {
      lines.remove(last);
    }
  }

  private void valueOf(PageNode node) {
    String value = node.value().replace("\r", "");
    if (fullValues && !value.isEmpty()) {
      endWords();
      prefix = "= ";
      for (String part : value.split("\n", -1)) {
        if (value.contains("\n")) {
          flush();
        }
        quote(part, true);
      }
    } else if (!value.isEmpty()) {
      add(
          0,
          "= "
              + Texts.quoteExactly(Texts.cut(value.replace("\n", "⏎"), MAX_TEXT))
              + (value.length() > MAX_TEXT ? " (" + value.length() + " characters in all)" : ""),
          Texts.cut(value, MAX_TEXT));
    }
    int shown = fullValues ? node.options.size() : Math.min(node.options.size(), 8);
    for (int i = 0; i < shown; i++) {
      add(
          0,
          (i == 0 ? "options: " : "") + Texts.quote(node.options.get(i), 60),
          Texts.cut(node.options.get(i), 60));
    }
    if (shown < node.options.size()) {
      add("and " + (node.options.size() - shown) + " more");
    }
  }

  private void add(String token) {
    add(0, token, "");
  }

  private void add(int mark, String token, String pageWords) {
    endWords();
    breaks = -1;
    append(mark, token, " " + pageWords + " ");
  }

  /**
   * @param mark 0 for none
   * @param pageWords those of the page that the token quotes, with the space around them
   */
  private void append(int mark, String token, String pageWords) {
    // The same menu wraps at the same places, however long its marks have grown.
    String unnumbered = (mark > 0 ? "[00] " : "") + token;
    if (shape.length() + unnumbered.length() > MAX_LINE && !line.isEmpty()) {
      flush();
      extend(" ");
    }
    extend((line.isEmpty() ? "" : " ") + prefix);
    line.append(mark > 0 ? "[" + mark + "] " : "").append(token);
    shape.append(unnumbered);
    said.append(pageWords);
    prefix = "";
  }

  private void extend(String text) {
    line.append(text);
    shape.append(text);
  }

  private void endWords() {
    String text = exact ? words.toString().stripTrailing() : Texts.squeeze(words.toString());
    words.setLength(0);
    if (!Texts.squeeze(text).isEmpty()) {
      prefix += struck ? "struck " : "";
      quote(text, exact);
    }
    exact = false;
  }

  /** Long text goes in several quotations. Code is cut after a space, so that none is lost. */
  private void quote(String text, boolean code) {
    int from = 0;
    do {
      int to = Math.min(text.length(), from + MAX_TEXT);
      if (to < text.length()) {
        int space = text.substring(from, to).lastIndexOf(' ');
        to =
            space > MAX_TEXT / 2
                ? from + space + (code ? 1 : 0)
                : Character.isLowSurrogate(text.charAt(to)) ? to - 1 : to;
      }
      String part = text.substring(from, to);
      append(0, code ? Texts.quoteExactly(part) : Texts.quote(part), (from == 0 ? " " : "") + part);
      from = to;
    } while (from < text.length());
  }

  private void endLine() {
    endWords();
    flush();
    holdsContent = false;
  }

  private void flush() {
    if (!line.toString().replace('|', ' ').replace('…', ' ').isBlank()) {
      lines.add(
          new Line(
              line.toString(),
              List.copyOf(marked),
              shape.toString(),
              said.toString(),
              line.charAt(0) == ' ',
              holdsContent ? Line.Place.CONTENT : Line.Place.MENU));
    }
    line.setLength(0);
    shape.setLength(0);
    said.setLength(0);
    marked.clear();
  }
}
