package io.diwall.core.guard.page;

import io.diwall.Masker;
import io.diwall.Region;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a masker is shown of a node: its text or value, or something else that it draws. */
record MaskerItem(RawNode node, String text, boolean isOwnText) implements Masker.Item {
  /** Records a masker's choices on the nodes. */
  static final Masker.Masks MASKS =
      new Masker.Masks() {
        @Override
        public void hide(Masker.Item item) {
          MaskerItem own = (MaskerItem) item;
          own.node.hidden |= own.isOwnText;
          own.node.covered = true;
        }

        @Override
        public void hide(Masker.Item item, int start, int end) {
          MaskerItem own = (MaskerItem) item;
          Objects.checkFromToIndex(start, end, own.text.length());
          if (!own.isOwnText) {
            own.node.covered = true;
          } else if (start < end) {
            own.node.hiddenParts.add(new Span(start, end));
          }
        }
      };

  static List<Masker.Item> allOf(Scan scan) {
    var items = new ArrayList<Masker.Item>();
    for (RawNode node : scan.nodes) {
      if (node.field != null || !node.text.isEmpty()) {
        items.add(new MaskerItem(node, node.text, true));
      }
      String drawn =
          node.role.equals("listbox")
              ? String.join("\n", node.options) + "\n" + node.drawn
              : node.text.isEmpty() ? node.drawn + node.fact("placeholder") : "";
      if (!drawn.isEmpty()) {
        items.add(new MaskerItem(node, drawn, false));
      }
    }
    return Collections.unmodifiableList(items);
  }

  @Override
  public boolean isField() {
    return isOwnText && node.field != null;
  }

  @Override
  public boolean startsBlock() {
    return node.newBlock || !node.isText();
  }

  @Override
  public String label() {
    return node.fact("label");
  }

  @Override
  public String attribute(String name) {
    return node.fact(name);
  }

  @Override
  public Region bounds() {
    return node.box.toRegion();
  }

  @Override
  public String toString() {
    return (isField() ? "field at " : "text at ") + bounds();
  }
}
