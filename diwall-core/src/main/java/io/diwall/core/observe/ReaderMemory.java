package io.diwall.core.observe;

import io.diwall.core.browser.PageDocument;
import io.diwall.core.text.Texts;
import io.diwall.internal.Urls;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reader knows of a viewport, so that the next description can leave it out. */
public final class ReaderMemory {

  private static final int MAX_GONE = 5;
  private static final int MAX_MENU_LINES = 200;
  private static final int SHORTEST_FOLD = 100;

  /**
   * @param shape the line without its marks, and with where its links lead; empty if it is no menu
   * @param marks the numbers by which the reader knows its controls
   */
  private record Known(String text, String shape, List<Integer> marks) {
    Known(Line line) {
      this(line.text(), shapeOf(line), line.marked().stream().map(node -> node.mark).toList());
    }
  }

  /** The lines to give, and what the reader knows after them. */
  record News(List<Line> lines, boolean changesOnly, ReaderMemory memory) {}

  private final PageDocument document;
  private final String url;
  private final String title;
  private final String outside;
  private final List<Known> known;

  /** The menu lines of this site that the reader has had, the latest first. */
  private final List<Known> menus;

  private ReaderMemory(List<Known> known, List<Known> earlierMenus, PageView page, String outside) {
    Set<String> shapes = known.stream().map(Known::shape).collect(Collectors.toSet());
    this.menus =
        Stream.concat(
                known.stream(),
                earlierMenus.stream().filter(line -> !shapes.contains(line.shape())))
            .filter(line -> !line.shape().isEmpty())
            .limit(MAX_MENU_LINES)
            .toList();
    this.document = page.root().element.document();
    this.url = page.url();
    this.title = page.title();
    this.outside = outside;
    this.known = known;
  }

  static ReaderMemory of(List<Line> lines, PageView page, String outside) {
    return new ReaderMemory(lines.stream().map(Known::new).toList(), List.of(), page, outside);
  }

  boolean knowsHeading(PageView page) {
    return url.equals(page.url()) && title.equals(page.title());
  }

  boolean knowsOutside(String now) {
    return outside.equals(now);
  }

  /** The changed lines, or the page with its menus folded if it is another or that is shorter. */
  News newsIn(
      List<Line> lines, PageView page, String outside, Marks marks, UnaryOperator<String> cleaner) {
    if (document.equals(page.root().element.document())) {
      News changes = changes(lines, page, outside, cleaner);
      if (length(changes.lines()) < length(lines)) {
        return changes;
      }
    }
    return Urls.findOrigin(url).equals(Urls.findOrigin(page.url()))
            && document.tab().equals(page.root().element.document().tab())
        ? folded(lines, page, outside, marks)
        : new News(lines, false, of(lines, page, outside));
  }

  /** A message that still stands is given again: it may answer this action too. */
  private News changes(
      List<Line> lines, PageView page, String outside, UnaryOperator<String> cleaner) {
    Map<String, Deque<Known>> before = by(known, Known::text);
    var now = new ArrayList<Known>();
    var news = new ArrayList<Line>();
    for (Line line : lines) {
      Known same = take(before, line.text());
      now.add(same == null ? new Known(line) : same);
      if (line.place() == Line.Place.MESSAGE) {
        news.add(line);
      } else if (same == null) {
        news.add(line.withText("New: " + line.text()));
      }
    }
    Set<Integer> remaining =
        now.stream().flatMap(line -> line.marks().stream()).collect(Collectors.toSet());
    // A line whose controls are all still there has been given in its new form.
    List<Known> gone =
        known.stream()
            .filter(line -> take(before, line.text()) != null)
            .filter(line -> line.marks().isEmpty() || !remaining.containsAll(line.marks()))
            .toList();
    gone.stream()
        .limit(MAX_GONE)
        .map(line -> Describer.cutInsideQuotes(cleaner.apply(line.text()), 80))
        .forEach(text -> news.add(new Line("Gone: " + text)));
    if (gone.size() > MAX_GONE) {
      news.add(new Line("And " + (gone.size() - MAX_GONE) + " more gone."));
    }
    return new News(news, true, new ReaderMemory(now, menus, page, outside));
  }

  private News folded(List<Line> lines, PageView page, String outside, Marks marks) {
    Map<String, Deque<Known>> before = by(menus, Known::shape);
    var now = new ArrayList<Known>();
    var news = new ArrayList<Line>();
    for (int start = 0; start < lines.size(); ) {
      var same = new ArrayList<Known>();
      for (Line line : lines.subList(start, lines.size())) {
        Known twin = take(before, shapeOf(line));
        if (twin == null) {
          break;
        }
        same.add(new Known(line.text(), twin.shape(), twin.marks()));
      }
      List<Line> run = lines.subList(start, start + Math.max(1, same.size()));
      if (!same.isEmpty() && length(run) >= SHORTEST_FOLD) {
        news.add(fold(run, same, marks));
        now.addAll(same);
      } else {
        news.addAll(run);
        run.forEach(line -> now.add(new Known(line)));
      }
      start += run.size();
    }
    return new News(news, false, new ReaderMemory(now, menus, page, outside));
  }

  private static Line fold(List<Line> run, List<Known> same, Marks marks) {
    List<PageNode> controls = run.stream().flatMap(line -> line.marked().stream()).toList();
    List<Integer> numbers = same.stream().flatMap(line -> line.marks().stream()).toList();
    for (int i = 0; i < controls.size(); i++) {
      marks.carryOver(numbers.get(i), controls.get(i));
    }
    return new Line(
        controls.isEmpty()
            ? "Menu or footer as before."
            : "Menu as before, with the same marks: %s to %s."
                .formatted(
                    Texts.quote(controls.get(0).name(), 30),
                    Texts.quote(controls.get(controls.size() - 1).name(), 30)));
  }

  /** What takes or is a secret always gets a mark of its own. */
  private static String shapeOf(Line line) {
    return line.place() != Line.Place.MENU
            || line.marked().stream().anyMatch(node -> node.isSecret() || node.sensitive)
        ? ""
        : line.shape() + line.marked().stream().map(node -> Texts.quote(node.href)).toList();
  }

  private static Map<String, Deque<Known>> by(List<Known> known, Function<Known, String> key) {
    var lines = new HashMap<String, Deque<Known>>();
    known.forEach(
        line -> lines.computeIfAbsent(key.apply(line), unused -> new ArrayDeque<>()).add(line));
    return lines;
  }

  private static @Nullable Known take(Map<String, Deque<Known>> lines, String key) {
    return lines.getOrDefault(key, new ArrayDeque<>()).poll();
  }

  private static int length(List<Line> lines) {
    return lines.stream().mapToInt(line -> line.text().length() + 1).sum();
  }
}
