package io.diwall.core.guard.page;

import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.image.Box;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gathers the secrets of one cleaned scan, and puts a node that can take a mark after each. */
final class HiddenValues {
  private static final int FEWEST_CODES = 3;
  private static final int LONGEST_CODE = 24;

  /** One secret while its parts are gathered. */
  private static final class Run {
    final Element mark;
    final StringBuilder text = new StringBuilder();
    final List<PageNode> holders = new ArrayList<>();

    /** Whether only signs and numbering stand between the secret before and this one. */
    final boolean listed;

    Run(Element mark, boolean listed) {
      this.mark = mark;
      this.listed = listed;
    }

    /** Only a private key has line breaks of its own: other values are merely wrapped. */
    String content() {
      String all = text.toString().strip();
      return all.contains("-----BEGIN") ? all : all.replaceAll("\\s*\\n\\s*", "");
    }
  }

  private HiddenValues() {}

  /** Takes the cleaned nodes in the order of the scan's. */
  static List<HiddenValue> mark(PageDocument document, Scan scan, List<PageNode> nodes) {
    var values = new ArrayList<HiddenValue>();
    List<Run> runs = runsIn(document, scan, nodes);
    for (int first = 0; first < runs.size(); ) {
      int length = runs.get(first).content().length();
      int end = first + 1;
      while (end < runs.size()
          && runs.get(end).listed
          && runs.get(end).content().length() == length) {
        end++;
      }
      boolean codes = end - first >= FEWEST_CODES && length <= LONGEST_CODE;
      List<Run> joined = runs.subList(first, codes ? end : first + 1);
      values.add(
          new HiddenValue(
              joined.get(0).mark,
              codes ? HiddenValue.Form.CODES : HiddenValue.Form.VALUE,
              joined.stream().map(Run::content).collect(Collectors.joining("\n")),
              joined.stream().flatMap(run -> run.holders.stream()).toList()));
      first += joined.size();
    }
    for (int i = 0; i < nodes.size(); i++) {
      QrCodes.Code code = scan.nodes.get(i).code;
      if (code != null) {
        var value =
            new HiddenValue(
                nodes.get(i).element.part(1),
                HiddenValue.Form.QR_CODE,
                code.content(),
                List.of(nodes.get(i)));
        values.add(value);
        if (code.secret()) {
          addNode(value);
        }
      }
    }
    values.stream()
        .filter(value -> value.form() != HiddenValue.Form.QR_CODE)
        .forEach(HiddenValues::addNode);
    return values;
  }

  private static List<Run> runsIn(PageDocument document, Scan scan, List<PageNode> nodes) {
    var runs = new ArrayList<Run>();
    boolean listed = false;
    for (int i = 0; i < nodes.size(); i++) {
      RawNode raw = scan.nodes.get(i);
      // A field that is a secret as a whole has its own mark.
      if (raw.invisible
          || raw.secretField
          || raw.fact("type").equals("select")
          || (raw.secretParts.isEmpty() && !listed)) {
        continue;
      }
      int from = 0;
      for (int part = 0; part < raw.secretParts.size(); part++) {
        Span span = raw.secretParts.get(part);
        boolean continues = part == 0 && raw.continuesSecret && !runs.isEmpty();
        if (!continues) {
          listed &= isNumbering(raw.text.substring(from, span.start()));
          runs.add(
              new Run(
                  document.element(raw.id).part(Math.min(part + 1, Element.MAX_PARTS)), listed));
        }
        Run run = runs.get(runs.size() - 1);
        run.text
            .append(!continues ? "" : raw.newBlock ? "\n" : raw.space ? " " : "")
            .append(raw.text, span.start(), span.end());
        run.holders.add(nodes.get(i));
        from = span.end();
        listed = true;
      }
      listed &= isNumbering(raw.text.substring(from));
    }
    return runs;
  }

  private static boolean isNumbering(String text) {
    return text.chars().noneMatch(Character::isLetter);
  }

  private static void addNode(HiddenValue value) {
    PageNode last = value.holders().get(value.holders().size() - 1);
    if (last.parent == null) {
      return;
    }
    var node = new PageNode(value.mark(), last.parent);
    node.role = PageNode.SECRET;
    node.hint = value.form().words;
    node.box = value.holders().stream().map(holder -> holder.box).reduce(Box::hull).orElseThrow();
    node.onScreen = value.holders().stream().anyMatch(holder -> holder.onScreen);
    node.invisible = last.invisible;
    List<PageNode> siblings = last.parent.children;
    siblings.remove(siblings.size() - 1);
    int at = siblings.lastIndexOf(last) + 1;
    while (at < siblings.size() && siblings.get(at).isSecret()) {
      at++;
    }
    siblings.add(at, node);
  }
}
