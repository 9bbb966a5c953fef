package io.diwall.core.observe;

import io.diwall.core.image.Box;
import io.diwall.core.support.Texts;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a target names among cleaned nodes, so that no target can probe a secret. */
public final class Matching {
  private static final Map<String, String> ROLE_ALIASES =
      Map.of("image", "img", "input", "textbox", "select", "combobox");

  /** What the first release called these roles, which stored scenarios may still do. */
  private static final Map<String, String> FORMER_ROLES =
      Map.of(
          "gridcell",
          "cell",
          "rowheader",
          "columnheader",
          "combobox",
          "textbox",
          "sectionheader",
          "banner",
          "sectionfooter",
          "contentinfo");

  /** One element, or the consecutive runs of text that show what was asked for. */
  public record Match(List<PageNode> nodes) {
    public PageNode first() {
      return nodes.get(0);
    }

    public PageNode last() {
      return nodes.get(nodes.size() - 1);
    }

    public Box box() {
      return nodes.stream().map(node -> node.box).reduce(Box::hull).orElseThrow();
    }
  }

  private final List<Match> exact = new ArrayList<>();
  private final List<Match> partial = new ArrayList<>();

  private final boolean formerRoles;

  private Matching(boolean formerRoles) {
    this.formerRoles = formerRoles;
  }

  /**
   * The visible matches below {@code root}, in page order. The target's frames are the caller's
   * business.
   */
  public static List<Match> find(PageNode root, TargetSpec target) {
    List<Match> matches = find(root, target, false);
    return matches.isEmpty() && target.by() == TargetSpec.By.ROLE
        ? find(root, target, true)
        : matches;
  }

  private static List<Match> find(PageNode root, TargetSpec target, boolean formerRoles) {
    var found = new Matching(formerRoles);
    found.collect(root, target);
    List<Match> matches = inRow(found.exact, target.row());
    matches = matches.isEmpty() ? inRow(found.partial, target.row()) : matches;
    Integer index = target.index();
    return index == null ? matches : matches.stream().skip(index).limit(1).toList();
  }

  /** Whatever could be meant, visible or not: when hiding, too much is the lesser fault. */
  public static List<Match> findToHide(PageNode root, TargetSpec target) {
    if (target.by() == TargetSpec.By.CSS && target.index() == null) {
      return inRow(
          root.find(node -> node.selectors.contains(target.value())).stream()
              .map(node -> new Match(List.of(node)))
              .toList(),
          target.row());
    }
    return target.by() == TargetSpec.By.ROLE
        ? Stream.concat(find(root, target, false).stream(), find(root, target, true).stream())
            .toList()
        : find(root, target);
  }

  private void collect(PageNode root, TargetSpec target) {
    String wanted =
        Texts.squeeze(
            target.by() == TargetSpec.By.ROLE
                ? Objects.requireNonNullElse(target.name(), "")
                : target.value());
    String role = ROLE_ALIASES.getOrDefault(target.value(), target.value());
    var line = new ArrayList<PageNode>();
    root.forEach(
        node -> {
          if (node.invisible) {
            return;
          }
          if (node.isText()) {
            if (target.by() == TargetSpec.By.TEXT) {
              if (node.newBlock) {
                searchLine(line, wanted);
              }
              line.add(node);
            }
            return;
          }
          switch (target.by()) {
            case CSS ->
                compare(
                    node, node.selectors.contains(target.value()) && node.box.area() > 0, "", "");
            case ROLE -> {
              if (node.role.equals(role)
                  || (formerRoles && role.equals(FORMER_ROLES.get(node.role)))) {
                compare(
                    node,
                    true,
                    wanted,
                    wanted.isEmpty()
                        ? ""
                        : formerRoles && node.isNamedByContent() ? node.content() : node.name());
              }
            }
            case LABEL ->
                compare(
                    node,
                    node.isControl() || node.field || node.role.matches("generic|status|iframe"),
                    wanted,
                    node.label,
                    node.hint,
                    node.placeholder);
            case TEXT ->
                compare(
                    node,
                    node.tag.equals("input") && node.role.equals("button"),
                    wanted,
                    node.label);
            case MARK, POINT -> {}
          }
        });
    searchLine(line, wanted);
  }

  private void compare(PageNode node, boolean eligible, String wanted, String... names) {
    if (eligible && Arrays.asList(names).contains(wanted)) {
      exact.add(new Match(List.of(node)));
    } else if (eligible
        && Arrays.stream(names).anyMatch(name -> Texts.containsIgnoringCase(name, wanted))) {
      partial.add(new Match(List.of(node)));
    }
  }

  /** Searches the runs of one block as a single text, then empties the list. */
  private void searchLine(List<PageNode> line, String wanted) {
    var text = new StringBuilder();
    int[] starts = new int[line.size()];
    int[] ends = new int[line.size()];
    boolean space = false;
    for (int i = 0; i < line.size(); i++) {
      String run = line.get(i).text;
      String words = Texts.squeeze(run);
      text.append(
          i > 0
                  && !words.isEmpty()
                  && (space || line.get(i).space || !run.startsWith(words.substring(0, 1)))
              ? " "
              : "");
      starts[i] = text.length();
      ends[i] = text.append(words).length();
      space = words.isEmpty() ? space : !run.endsWith(words.substring(words.length() - 1));
    }
    String all = text.toString();
    int first = 0;
    for (int at = 0; at + wanted.length() <= all.length() && !wanted.isEmpty(); at++) {
      if (all.regionMatches(true, at, wanted, 0, wanted.length())) {
        while (ends[first] <= at) {
          first++;
        }
        int last = first;
        while (ends[last] < at + wanted.length()) {
          last++;
        }
        boolean whole = all.substring(starts[first], ends[last]).equals(wanted);
        (whole ? exact : partial).add(new Match(List.copyOf(line.subList(first, last + 1))));
        at = ends[last] - 1;
      }
    }
    line.clear();
  }

  private static List<Match> inRow(List<Match> matches, @Nullable String text) {
    if (text == null) {
      return matches;
    }
    String wanted = Texts.squeeze(text);
    List<Match> some =
        matches.stream()
            .filter(
                match ->
                    match
                        .first()
                        .row()
                        .filter(row -> Texts.containsIgnoringCase(row.content(), wanted))
                        .isPresent())
            .toList();
    List<Match> whole =
        some.stream()
            .filter(
                match ->
                    !match
                        .first()
                        .row()
                        .orElseThrow()
                        .find(node -> node.content().equals(wanted))
                        .isEmpty())
            .toList();
    return whole.isEmpty() ? some : whole;
  }
}
