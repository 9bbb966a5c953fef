package io.diwall.core.observe;

import io.diwall.Mark;
import io.diwall.Region;
import io.diwall.core.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A mark as hosts and result files see it. */
public record ShownMark(
    int number,
    String role,
    String name,
    String hint,
    String value,
    List<String> states,
    String row,
    Region bounds,
    String tag,
    String type,
    boolean statedRole)
    implements Mark {

  public static ShownMark of(PageNode node) {
    return new ShownMark(
        node.mark,
        node.role,
        Texts.cut(node.name(), 200),
        node.name().isEmpty() ? Texts.cut(node.clue, 200) : "",
        Texts.cut(node.value(), 200),
        statesOf(node),
        Texts.cut(node.row().map(PageNode::content).orElse(""), 200),
        node.box.toRegion(),
        node.tag,
        node.type,
        node.statedRole);
  }

  /** The marks that a capture of the viewport shows, by number. */
  public static List<ShownMark> onScreen(PageView view) {
    return view.root().find(node -> node.mark > 0 && node.onScreen).stream()
        .map(ShownMark::of)
        .sorted(Comparator.comparingInt(ShownMark::number))
        .toList();
  }

  static List<String> statesOf(PageNode node) {
    if (node.isSecret()) {
      return List.of("secret");
    }
    if (!node.sensitive) {
      return node.states;
    }
    return Stream.concat(
            node.states.stream(),
            node.text.isEmpty() ? Stream.of("secret") : Stream.of("secret", "filled"))
        .toList();
  }

  @Override
  public String toString() {
    return "[" + number + "] " + role + (name.isEmpty() ? "" : " " + Texts.quote(name, 80));
  }
}
