package io.diwall.core.observe;

import io.diwall.ErrorCodes;
import io.diwall.core.image.Box;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Roles;
import io.diwall.core.support.Typos;
import io.diwall.core.text.Texts;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a target names among cleaned nodes, so that no target can probe a secret. */
public final class Matching {
  private static final Map<String, String> ROLE_ALIASES =
      Map.of("image", "img", "input", "textbox", "select", "combobox");

  /** The page scripts' roles, and those that Diwall gives to what has none. */
  private static final List<String> ROLES =
      List.of((Roles.ARIA + " clickable scrollable iframe secret").split(" "));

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
  public record Match(List<PageNode> nodes, boolean exact) {
    /** Such as {@code button "Save changes"}. */
    public String describe() {
      return first().isText()
          ? "text "
              + Texts.quote(
                  Texts.squeeze(
                      nodes.stream()
                          .map(node -> (node.space ? " " : "") + node.text)
                          .collect(Collectors.joining())),
                  60)
          : first().describe();
    }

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

  private record Candidate(Match match, MatchQuality fit) {}

  private final List<Candidate> candidates = new ArrayList<>();

  private final boolean formerRoles;

  private final boolean toHide;

  private Matching(boolean formerRoles, boolean toHide) {
    this.toHide = toHide;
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
    var found = new Matching(formerRoles, false);
    found.collect(root, target);
    List<Candidate> near = inContainer(found.candidates, root, target);
    List<Match> matches =
        Stream.of(MatchQuality.EXACT, MatchQuality.WHOLE_WORDS, MatchQuality.START_OF_WORD)
            .limit(target.exact() ? 1 : 3)
            .map(
                fit ->
                    inRow(
                        near.stream()
                            .filter(each -> each.fit() == fit)
                            .map(Candidate::match)
                            .toList(),
                        target.row()))
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElse(List.of());
    Integer index = target.index();
    return index == null ? matches : matches.stream().skip(index).limit(1).toList();
  }

  private static List<Candidate> inContainer(
      List<Candidate> all, PageNode root, TargetSpec target) {
    if (target.container() == null) {
      return all;
    }
    Set<PageNode> containers =
        find(root, target.container()).stream().map(Match::first).collect(Collectors.toSet());
    return all.stream()
        .filter(
            each ->
                Stream.iterate(each.match().first().parent, Objects::nonNull, node -> node.parent)
                    .anyMatch(containers::contains))
        .toList();
  }

  /** Refuses a role that no page can have: an expectation of its absence would always hold. */
  public static void requireKnownRole(TargetSpec target) {
    if (target.by() == TargetSpec.By.ROLE
        && !ROLES.contains(target.value())
        && !ROLE_ALIASES.containsKey(target.value())) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "an ARIA role, such as button, link or textbox",
          Texts.quote(target.value(), 40)
              + Typos.nearest(target.value(), ROLES)
                  .map(role -> ". Did you mean \"" + role + "\"?")
                  .orElse(""),
          "Nothing was done.");
    }
  }

  /** Whatever could be meant, visible or not: when hiding, too much is the lesser fault. */
  public static List<Match> findToHide(PageNode root, TargetSpec target) {
    if (target.index() != null) {
      return find(root, target);
    }
    var found = new Matching(true, true);
    found.collect(root, target);
    if (target.by() == TargetSpec.By.ROLE) {
      var current = new Matching(false, true);
      current.collect(root, target);
      found.candidates.addAll(current.candidates);
    }
    String row = Texts.squeeze(Objects.requireNonNullElse(target.row(), ""));
    List<Candidate> near =
        inContainer(found.candidates, root, target).stream()
            .filter(
                each ->
                    row.isEmpty()
                        || each.match()
                            .first()
                            .row()
                            .filter(line -> Texts.containsIgnoringCase(line.content(), row))
                            .isPresent())
            .toList();
    boolean exact =
        target.exact() || near.stream().anyMatch(each -> each.fit() == MatchQuality.EXACT);
    return near.stream()
        .filter(each -> !exact || each.fit() == MatchQuality.EXACT)
        .map(Candidate::match)
        .toList();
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
          if (node.invisible && !(toHide && target.by() == TargetSpec.By.CSS)) {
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
                    node,
                    node.selectors.contains(target.value()) && (toHide || node.box.area() > 0),
                    "",
                    "");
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
    if (eligible) {
      MatchQuality fit =
          Arrays.stream(names)
              .map(name -> MatchQuality.of(name, wanted))
              .reduce(MatchQuality.NONE, MatchQuality::orBetter);
      if (fit != MatchQuality.NONE
          || (toHide
              && Arrays.stream(names).anyMatch(name -> Texts.containsIgnoringCase(name, wanted)))) {
        candidates.add(new Candidate(new Match(List.of(node), fit == MatchQuality.EXACT), fit));
      }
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
        // Neighbours such as two links may touch with no space between them.
        MatchQuality fit =
            whole
                    && (!Texts.isInsideWord(all, at)
                        || !Objects.equals(line.get(first - 1).parent, line.get(first).parent))
                ? MatchQuality.EXACT
                : MatchQuality.at(all, at, wanted);
        if (fit != MatchQuality.NONE || toHide) {
          candidates.add(
              new Candidate(
                  new Match(List.copyOf(line.subList(first, last + 1)), fit == MatchQuality.EXACT),
                  fit));
          at = ends[last] - 1;
        }
      }
    }
    line.clear();
  }

  /** Keeps the matches whose rows fit the text best. */
  private static List<Match> inRow(List<Match> matches, @Nullable String text) {
    if (text == null) {
      return matches;
    }
    String wanted = Texts.squeeze(text);
    var byFit = new EnumMap<MatchQuality, List<Match>>(MatchQuality.class);
    matches.forEach(
        match ->
            match
                .first()
                .row()
                .ifPresent(
                    row ->
                        byFit
                            .computeIfAbsent(fitOfRow(row, wanted), unused -> new ArrayList<>())
                            .add(match)));
    byFit.remove(MatchQuality.NONE);
    return byFit.values().stream().findFirst().orElse(List.of());
  }

  private static MatchQuality fitOfRow(PageNode row, String wanted) {
    String content = row.content();
    return Texts.containsIgnoringCase(content, wanted)
            && !row.find(node -> node.content().equals(wanted)).isEmpty()
        ? MatchQuality.EXACT
        : MatchQuality.of(content, wanted);
  }
}
