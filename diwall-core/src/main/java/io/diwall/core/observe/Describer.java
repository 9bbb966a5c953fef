package io.diwall.core.observe;

import static java.util.Objects.requireNonNullElse;

import io.diwall.Mark;
import io.diwall.View;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Composes the bounded text of a session's observations. */
public final class Describer {
  /** Room for the closing lines, which are Diwall's own and short. */
  private static final int FOOTER = 220;

  private static final int MAX_MISSED = 5;
  private static final String UNCHANGED = "Nothing in view has changed.\n";
  private static final String EMPTY = "Nothing is shown.\n";

  /** One part of a description, and what its reader then knows of the viewport. */
  public record Description(String text, List<Mark> marks, int parts, ReaderMemory memory) {}

  private final UnaryOperator<String> cleaner;
  private final Marks marks;
  private List<String> lastViewport = List.of();
  private @Nullable PageNode lastPage;

  /** What the first part of the last changes was compared with, and so its later parts too. */
  private List<String> changedFrom = List.of();

  /** A line that is gone is cleaned again, since it may hold a secret that was learnt since. */
  public Describer(UnaryOperator<String> cleaner, Marks marks) {
    this.marks = marks;
    this.cleaner = cleaner;
  }

  /**
   * Describes a page, or the part of it below {@code scope}.
   *
   * @param notices what Diwall has to say first, in cleaned lines
   * @param earlier what the reader has already, if it is to be left out
   */
  public Description describe(
      PageView page,
      PageNode scope,
      View view,
      List<String> notices,
      Optional<ReaderMemory> earlier) {
    List<Line> lines = select(body(page, scope, view), view);
    String heading = heading(page.title(), page.url(), view.maxCharacters());
    String shownNotices = thatFit(notices, heading, view.maxCharacters());
    String header = heading + shownNotices;
    int room = view.maxCharacters() - header.length() - FOOTER;
    if (earlier.isPresent() && view.search().isEmpty() && view.part() == 1) {
      ReaderMemory.News news = earlier.get().newsIn(lines, page, outside(page), marks, cleaner);
      // Later parts are those of the whole viewport, so what does not fit is given as that.
      if (paginate(news.lines(), room).equals(List.of(news.lines()))) {
        return brief(news, earlier.get(), page, heading, shownNotices);
      }
    }
    List<List<Line>> parts = paginate(lines, room);
    List<Line> part = view.part() <= parts.size() ? parts.get(view.part() - 1) : List.of();
    var text = new StringBuilder(header);
    part.forEach(line -> text.append(line.text()).append('\n'));
    if (lines.isEmpty()) {
      text.append(
          view.search().isPresent()
              ? "No line matches.\n"
              : view.isChangesOnly() ? UNCHANGED : EMPTY);
    }
    if (parts.size() > 1 || view.part() > 1) {
      text.append(part.isEmpty() ? "There is no part " : "Part ")
          .append(view.part())
          .append(" of ")
          .append(parts.size())
          .append(".\n");
    }
    text.append(view.isWholePage() ? "" : outside(page));
    return new Description(
        text.toString().stripTrailing(),
        marksIn(part),
        parts.size(),
        ReaderMemory.of(part, page, outside(page)));
  }

  private static Description brief(
      ReaderMemory.News news, ReaderMemory earlier, PageView page, String heading, String notices) {
    boolean same = news.changesOnly();
    var text = new StringBuilder(same && earlier.knowsHeading(page) ? notices : heading + notices);
    news.lines().forEach(line -> text.append(line.text()).append('\n'));
    text.append(!news.lines().isEmpty() ? "" : same ? UNCHANGED : EMPTY);
    text.append(same && earlier.knowsOutside(outside(page)) ? "" : outside(page));
    return new Description(
        text.toString().stripTrailing(), marksIn(news.lines()), 1, news.memory());
  }

  private static List<Mark> marksIn(List<Line> lines) {
    return lines.stream().flatMap(line -> line.marked().stream()).<Mark>map(ShownMark::of).toList();
  }

  /**
   * Notices for those of the messages that neither this page nor the one described before shows.
   */
  public List<String> missed(List<PageNode> noted, PageView page) {
    List<PageNode> shown = List.of(page.root(), requireNonNullElse(lastPage, page.root()));
    lastPage = page.root();
    if (noted.isEmpty()) {
      return List.of();
    }
    var known = new HashSet<String>();
    shown.forEach(
        root ->
            root.find(node -> node.message || node == root)
                .forEach(top -> known.addAll(blocksOf(top))));
    List<PageNode> missed =
        noted.stream().filter(message -> known.addAll(blocksOf(message))).toList();
    return missed.stream()
        .skip(Math.max(0, missed.size() - MAX_MISSED))
        .map(message -> "Message, now gone: " + Texts.quote(message.content(), 240))
        .toList();
  }

  private static List<String> blocksOf(PageNode top) {
    return Blocks.of(top, Set.of()).stream().map(Blocks.Block::text).toList();
  }

  /** The opening lines, which take a third of the bound at most. */
  public static String header(String title, String url, List<String> notices, int bound) {
    String heading = heading(title, url, bound);
    return heading + thatFit(notices, heading, bound);
  }

  private static String heading(String title, String url, int bound) {
    return "Address: "
        + Texts.quote(url, Math.min(300, bound / 18))
        + "\nTitle: "
        + Texts.quote(title, Math.min(150, bound / 24))
        + "\n";
  }

  private static String thatFit(List<String> notices, String heading, int bound) {
    var lines = new StringBuilder();
    notices.stream()
        .filter(notice -> heading.length() + lines.length() + notice.length() < bound / 3)
        .forEachOrdered(notice -> lines.append(notice).append('\n'));
    return lines.toString();
  }

  private static List<Line> body(PageView page, PageNode scope, View view) {
    boolean scoped = scope != page.root();
    Predicate<PageNode> first =
        node -> !scoped && node.message && !node.invisible && node.row().isEmpty();
    var lines = new ArrayList<Line>();
    for (PageNode message : scope.find(first)) {
      boolean dialog = message.role.endsWith("dialog");
      boolean tall = message.box.height() > page.viewport().height();
      List<Line> own =
          LineWriter.write(message, !view.isWholePage() && (dialog || tall), false, first);
      own.forEach(
          line -> lines.add(dialog ? line.withText("Dialog: " + line.text()) : line.asMessage()));
    }
    lines.addAll(LineWriter.write(scope, !view.isWholePage(), scoped, first));
    return lines;
  }

  private List<Line> select(List<Line> all, View view) {
    boolean laterPart = view.isChangesOnly() && view.part() > 1 && view.search().isEmpty();
    List<Line> lines =
        view.isChangesOnly() ? changes(laterPart ? changedFrom : lastViewport, all) : all;
    if (!view.isWholePage() && view.search().isEmpty() && !laterPart) {
      List<String> now = all.stream().map(Line::text).toList();
      changedFrom = view.isChangesOnly() ? lastViewport : now;
      lastViewport = now;
    }
    return view.search().map(Texts::squeeze).map(wanted -> matching(lines, wanted)).orElse(lines);
  }

  /** Where the text runs over a wrap, both lines match. */
  private static List<Line> matching(List<Line> lines, String wanted) {
    var found = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (mentions(line, wanted)) {
        found.set(i);
      } else if (i > 0
          && line.wrapped()
          && contains(lines.get(i - 1).words() + line.words(), wanted)
          && !mentions(lines.get(i - 1), wanted)) {
        found.set(i - 1, i + 1);
      }
    }
    return found.stream().mapToObj(lines::get).toList();
  }

  /** In the line as it is shown, or in the page's words, where a phrase can run through a link. */
  private static boolean mentions(Line line, String wanted) {
    return contains(line.text(), wanted) || contains(line.words(), wanted);
  }

  private static boolean contains(String text, String wanted) {
    return Texts.containsIgnoringCase(Texts.squeeze(text), wanted);
  }

  private List<Line> changes(List<String> earlier, List<Line> now) {
    var before = new LinkedHashMap<String, Integer>();
    earlier.forEach(text -> before.merge(text, 1, Integer::sum));
    var changes = new ArrayList<Line>();
    for (Line line : now) {
      if (before.merge(line.text(), -1, Integer::sum) < 0) {
        changes.add(line.withText("New: " + line.text()));
      }
    }
    before.forEach(
        (text, count) -> {
          if (count > 0) {
            changes.add(new Line("Gone: " + cleaner.apply(text)));
          }
        });
    return changes;
  }

  private static List<List<Line>> paginate(List<Line> lines, int room) {
    var parts = new ArrayList<List<Line>>(List.of(new ArrayList<>()));
    int used = 0;
    for (Line whole : lines) {
      Line line =
          whole.text().length() < room
              ? whole
              : whole.withText(cutInsideQuotes(whole.text(), room - 3));
      if (used + line.text().length() >= room && used > 0) {
        parts.add(new ArrayList<>());
        used = 0;
      }
      parts.get(parts.size() - 1).add(line);
      used += line.text().length() + 1;
    }
    return parts;
  }

  /** Cuts a line and closes the quotation that the cut leaves open. */
  static String cutInsideQuotes(String text, int max) {
    String cut = Texts.cut(text, max).replaceFirst("\\\\+…$", "…");
    return cut.replaceAll("\\\\.", "").chars().filter(c -> c == '"').count() % 2 == 0
        ? cut
        : cut + '"';
  }

  private static String outside(PageView page) {
    return page.root().find(node -> node.behind && node.onScreen).isEmpty()
        ? beyondViewport(page)
        : "What the dialog covers is left out.\n" + beyondViewport(page);
  }

  private static String beyondViewport(PageView page) {
    int above = page.viewport().top();
    int below = page.pageHeight() - page.viewport().bottom();
    var sides = new StringJoiner("; ", "Outside the viewport: ", ".\n").setEmptyValue("");
    if (above > 0 || page.controlsAbove() > 0) {
      sides.add(amount(above, page.controlsAbove()) + " above");
    }
    if (below > 1 || page.controlsBelow() > 0) {
      sides.add(amount(below, page.controlsBelow()) + " below or beside");
    }
    return sides.toString();
  }

  private static String amount(int pixels, int controls) {
    var parts = new StringJoiner(" and ");
    if (pixels > 0) {
      parts.add(pixels + " px");
    }
    if (controls > 0) {
      parts.add(controls + (controls == 1 ? " control" : " controls"));
    }
    return parts.toString();
  }
}
