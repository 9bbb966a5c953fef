package io.diwall.core.observe;

import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes a view in the YAML form of Playwright's ARIA snapshots, with frames and closed roots
 * included.
 */
public final class TreeWriter {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}/][^:#\"'{}\\[\\]`\\\\]*");
  private static final Pattern YAML_WORD = Pattern.compile("(?i)y|n|yes|no|true|false|on|off|null");
  private static final Set<String> STATES =
      Set.of("checked", "disabled", "expanded", "pressed", "selected");

  private final StringBuilder out = new StringBuilder();

  private TreeWriter() {}

  public static String write(PageView view) {
    var writer = new TreeWriter();
    writer.items(flatten(view.readable().root()), "");
    return writer.out.toString().stripTrailing()
        + (view.gaps() == PageView.Gaps.NONE ? "" : "\n# " + PageView.TOO_LARGE);
  }

  /** A node's children as elements and strings: generic elements dissolve, adjacent text joins. */
  private static List<Object> flatten(PageNode parent) {
    var items = new ArrayList<Object>();
    var text = new StringBuilder();
    gather(parent, items, text);
    flush(items, text);
    return items;
  }

  private static void gather(PageNode parent, List<Object> items, StringBuilder text) {
    for (PageNode node : parent.children) {
      if (node.isText()) {
        text.append(node.newBlock || node.space ? " " : "").append(node.invisible ? "" : node.text);
      } else if (node.invisible
          || node.isSecret()
          || node.role.equals("generic")
          || node.role.equals("scrollable")) {
        gather(node, items, text);
      } else {
        flush(items, text);
        items.add(node);
      }
    }
  }

  private static void flush(List<Object> items, StringBuilder text) {
    String words = Texts.squeeze(text.toString());
    if (!words.isEmpty()) {
      items.add(words);
    }
    text.setLength(0);
  }

  private void items(List<Object> items, String indent) {
    for (Object item : items) {
      if (item instanceof PageNode node) {
        element(node, indent);
      } else {
        out.append(indent).append("- text: ").append(scalar(item.toString())).append('\n');
      }
    }
  }

  private void element(PageNode node, String indent) {
    String name = node.name();
    List<Object> content = node.sensitive ? new ArrayList<>() : flatten(node);
    if (content.size() == 1 && content.get(0).equals(name)) {
      content.clear();
    }
    if (content.isEmpty() && node.options.isEmpty() && !node.value().isBlank()) {
      content.add(Texts.squeeze(node.value()));
    }
    out.append(indent).append("- ").append(key(node, name));
    boolean nested = !node.href.isEmpty() || !node.options.isEmpty();
    if (!nested && content.size() <= 1 && content.stream().allMatch(String.class::isInstance)) {
      out.append(content.isEmpty() ? "" : ": " + scalar(content.get(0).toString())).append('\n');
      return;
    }
    out.append(":\n");
    if (!node.href.isEmpty()) {
      out.append(indent)
          .append("  - /url: ")
          .append(scalar(Texts.cut(Texts.squeeze(node.href), 500)))
          .append('\n');
    }
    for (String option : node.options) {
      boolean chosen = (", " + node.text + ", ").contains(", " + option + ", ");
      out.append(indent)
          .append("  - ")
          .append(quotedIfNeeded("option " + Texts.quote(option) + (chosen ? " [selected]" : "")))
          .append('\n');
    }
    items(content, indent + "  ");
  }

  private static String key(PageNode node, String name) {
    var key =
        new StringBuilder(node.role).append(name.isEmpty() ? "" : " " + Texts.quote(name, 900));
    node.states.stream()
        .filter(STATES::contains)
        .forEach(state -> key.append(" [").append(state).append(']'));
    return quotedIfNeeded(
        key.append(node.level > 0 ? " [level=" + node.level + "]" : "").toString());
  }

  private static String quotedIfNeeded(String key) {
    return key.contains(": ") || key.contains(" #") ? "'" + key.replace("'", "''") + "'" : key;
  }

  private static String scalar(String text) {
    return PLAIN.matcher(text).matches() && !YAML_WORD.matcher(text).matches()
        ? text
        : Texts.quote(text);
  }
}
