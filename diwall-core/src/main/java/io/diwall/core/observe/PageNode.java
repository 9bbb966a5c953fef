package io.diwall.core.observe;

import io.diwall.core.browser.Element;
import io.diwall.core.image.Box;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An element or a run of text of a page, cleaned. The guards fill it in; everything else only
 * reads.
 */
public final class PageNode {
  /** Their label is a caption, which does not stand for what they hold. */
  private static final Set<String> CAPTIONED = Set.of("table", "group", "figure");

  private static final Set<String> NAMED_BY_CONTENT =
      Set.of(
          "button",
          "link",
          "tab",
          "checkbox",
          "radio",
          "switch",
          "menuitem",
          "menuitemcheckbox",
          "menuitemradio",
          "option",
          "treeitem",
          "heading",
          "cell",
          "gridcell",
          "columnheader",
          "rowheader",
          "tooltip",
          "clickable");

  /** The role of the node that stands after a hidden value, to take its mark. */
  public static final String SECRET = "secret";

  private static final Set<String> CELLS = Set.of("cell", "gridcell", "columnheader", "rowheader");

  private static final Set<String> PHRASES =
      Set.of(
          "code",
          "deletion",
          "emphasis",
          "insertion",
          "mark",
          "strong",
          "subscript",
          "superscript",
          "time");

  /** Whether a person can use an element, in the order in which the file format numbers them. */
  public enum Control {
    NONE,
    CLASSIC,
    FURTHER,
    ADDED
  }

  /** The element itself, or the one that holds the text. */
  public final Element element;

  public final @Nullable PageNode parent;
  public final List<PageNode> children = new ArrayList<>();

  /** Empty for text. */
  public String role = "";

  public String tag = "";
  public String type = "";

  /** The text, or a field's value. */
  public String text = "";

  /** The name that the author gave. */
  public String label = "";

  /** The title, placeholder or nearby caption that serves when there is no other name. */
  public String hint = "";

  /** What a control without a name may be for, from its tooltip or icon. */
  public String clue = "";

  /** The exact white space before a run of code, or of an editor's text. */
  public String gap = "";

  public String placeholder = "";
  public String href = "";
  public int level;

  /** The columns before a cell that merged cells have taken from its row. */
  public int skippedColumns;

  public List<String> states = List.of();
  public List<String> options = List.of();

  /** The selectors of the look that match this element. */
  public List<String> selectors = List.of();

  /** Measured from the corner of the tab's viewport. */
  public Box box = new Box(0, 0, 0, 0);

  public Control control = Control.NONE;
  public boolean statedRole;
  public boolean field;
  public boolean sensitive;
  public boolean message;
  public boolean newBlock;
  public boolean space;
  public boolean preformatted;
  public boolean struck;

  /** Whether it is drawn in place of a field out of sight, as code editors and terminals are. */
  public boolean surface;

  /** Whether an open dialog, or its backdrop, covers it. */
  public boolean behind;

  /**
   * Whether it only repeats a checkbox or switch. Scenario files count it, but no reader is shown
   * it.
   */
  public boolean twin;

  public boolean onScreen;
  public boolean invisible;
  public boolean mute;
  public boolean inShadow;

  /** Whether a click on it would arrive. Known for controls on screen only. */
  public boolean reachable;

  /** Its number, or 0. */
  public int mark;

  public PageNode(Element element, @Nullable PageNode parent) {
    this.element = element;
    this.parent = parent;
    if (parent != null) {
      parent.children.add(this);
    }
  }

  public boolean isText() {
    return role.isEmpty();
  }

  public boolean isSecret() {
    return role.equals(SECRET);
  }

  public boolean isControl() {
    return control != Control.NONE;
  }

  /** Whether a reader is shown it as a control. */
  boolean isOffered() {
    return isControl() && !twin;
  }

  public boolean isCell() {
    return CELLS.contains(role);
  }

  /** Whether it has columns. A table's row may call itself a button or a checkbox. */
  public boolean isTableRow() {
    return role.equals("row") || (isControl() && !children.isEmpty() && children.get(0).isCell());
  }

  public boolean isRow() {
    return role.equals("row") || role.equals("listitem");
  }

  public boolean isNamedByContent() {
    return label.isEmpty()
        && !field
        && (NAMED_BY_CONTENT.contains(role) || (isControl() && isRow()));
  }

  public String name() {
    String name = isNamedByContent() ? words(false, true) : label;
    name = name.isEmpty() && isNamedByContent() ? words(true, true) : name;
    return name.isEmpty() ? hint : name;
  }

  /** What it shows, on one line, without the values of fields. */
  public String content() {
    return words(true, false);
  }

  /** A field's value; an editor's is its content, line by line. */
  public String value() {
    return sensitive ? "" : field && !children.isEmpty() ? lines() : text;
  }

  /** What it shows, with the line breaks and indentation that count. */
  public String lines() {
    return Blocks.exactText(find(node -> node.isText() && !node.invisible));
  }

  /** Whether the guards took anything out of it. */
  public boolean hidesSomething() {
    return !find(PageNode::isRedacted).isEmpty();
  }

  /** The later runs of a secret that is split over elements are left empty. */
  public boolean isRedacted() {
    return text.contains(Placeholders.SECRET) || (isText() && text.isEmpty());
  }

  /** The nearest element around it that is more than a way to set words. */
  public @Nullable PageNode holder() {
    return parent != null && PHRASES.contains(parent.role) ? parent.holder() : parent;
  }

  private String words(boolean withMute, boolean asName) {
    var words = new StringBuilder();
    (isText() ? List.of(this) : children).forEach(node -> node.addWords(words, withMute, asName));
    return Texts.squeeze(words.toString());
  }

  /** In a name, a part that has a label is spoken as that label. */
  private void addWords(StringBuilder words, boolean withMute, boolean asName) {
    if (!invisible && (withMute || !mute)) {
      if (isText()) {
        words
            .append(newBlock || space ? " " : "")
            .append(asName && !label.isEmpty() ? " " + label + " " : text);
      } else if (!field
          && (children.isEmpty() || (asName && !label.isEmpty() && !CAPTIONED.contains(role)))) {
        String own = label.isEmpty() && asName ? hint : label;
        words.append(own.isEmpty() ? "" : " " + own + " ");
        return;
      }
    }
    children.forEach(child -> child.addWords(words, withMute, asName));
  }

  /** Visits this node and all below it, in page order. */
  public void forEach(Consumer<PageNode> visitor) {
    visitor.accept(this);
    for (PageNode child : children) {
      child.forEach(visitor);
    }
  }

  public List<PageNode> find(Predicate<PageNode> test) {
    var found = new ArrayList<PageNode>();
    forEach(
        node -> {
          if (test.test(node)) {
            found.add(node);
          }
        });
    return found;
  }

  public Optional<PageNode> row() {
    return nearest(PageNode::isRow);
  }

  /** The row whose columns it stands in. A list in a cell has none. */
  Optional<PageNode> tableRow() {
    return nearest(node -> node.isRow() || node.isTableRow()).filter(PageNode::isTableRow);
  }

  private Optional<PageNode> nearest(Predicate<PageNode> test) {
    PageNode at = this;
    while (at != null && !test.test(at)) {
      at = at.parent;
    }
    return Optional.ofNullable(at);
  }

  /** A few words that let a reader tell this element from its neighbours. */
  public String describe() {
    String name = isText() || name().isEmpty() ? content() : name();
    String kind = isText() ? "text" : role.equals("generic") ? tag : role;
    return kind
        + (name.isEmpty() ? clued(clue) : " " + Texts.quote(name, 60))
        + row()
            .map(PageNode::content)
            .filter(row -> !row.isEmpty() && !row.equals(name))
            .map(row -> " in row " + Texts.quote(row, 80))
            .orElse("");
  }

  static String clued(String clue) {
    return clue.isEmpty() ? "" : " hint " + Texts.quote(clue, 60);
  }
}
