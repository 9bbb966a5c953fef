package io.diwall.watch;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import io.diwall.Region;
import java.util.ArrayList;
import java.util.List;

/** Pairs the lines of text that changed. */
final class TextDiff {
  /** {@code bounds} is where the line is now, or where it was if it is gone. */
  record Edit(String before, String after, Region bounds) {}

  private TextDiff() {}

  static List<Edit> between(Focus before, Focus after) {
    var edits = new ArrayList<Edit>();
    var gone = new ArrayList<Snapshot.Line>();
    var come = new ArrayList<Snapshot.Line>();
    int end = 0;
    for (Change change :
        new MyersDiffWithLinearSpace<String>().computeDiff(texts(before), texts(after), null)) {
      if (change.startOriginal != end) {
        pair(gone, come, edits);
      }
      end = change.endOriginal;
      gone.addAll(uncovered(before.lines.subList(change.startOriginal, change.endOriginal), after));
      come.addAll(uncovered(after.lines.subList(change.startRevised, change.endRevised), before));
    }
    pair(gone, come, edits);
    return edits;
  }

  private static List<String> texts(Focus focus) {
    return focus.lines.stream().map(Snapshot.Line::text).toList();
  }

  private static List<Snapshot.Line> uncovered(List<Snapshot.Line> lines, Focus other) {
    return lines.stream().filter(line -> !other.coveredText.contains(line.text())).toList();
  }

  /** Moves one stretch of changed lines into {@code edits}. */
  private static void pair(List<Snapshot.Line> gone, List<Snapshot.Line> come, List<Edit> edits) {
    int i = 0;
    int j = 0;
    while (i < gone.size() || j < come.size()) {
      int spare = (come.size() - j) - (gone.size() - i);
      // The longer side skips a line while its next one is the better partner.
      if (i == gone.size()
          || (spare > 0
              && likeness(gone.get(i), come.get(j + 1)) > likeness(gone.get(i), come.get(j)))) {
        edits.add(new Edit("", come.get(j).text(), come.get(j).bounds()));
        j++;
      } else if (j == come.size()
          || (spare < 0
              && likeness(gone.get(i + 1), come.get(j)) > likeness(gone.get(i), come.get(j)))) {
        edits.add(new Edit(gone.get(i).text(), "", gone.get(i).bounds()));
        i++;
      } else {
        edits.add(new Edit(gone.get(i).text(), come.get(j).text(), come.get(j).bounds()));
        i++;
        j++;
      }
    }
    gone.clear();
    come.clear();
  }

  private static int likeness(Snapshot.Line a, Snapshot.Line b) {
    return commonStart(a.text(), b.text())
        + commonStart(new StringBuilder(a.text()).reverse(), new StringBuilder(b.text()).reverse());
  }

  static int commonStart(CharSequence a, CharSequence b) {
    int length = 0;
    while (length < Math.min(a.length(), b.length()) && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length;
  }
}
