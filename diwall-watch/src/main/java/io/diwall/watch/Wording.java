package io.diwall.watch;

import io.diwall.Verdict;
import io.diwall.WatchResult;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A change in words, for alerts and assertion messages. */
final class Wording {
  private static final int MAX_LINES = 8;
  private static final int MAX_LENGTH = 140;
  private static final int LEAD_IN = 40;
  private static final Pattern URL = Pattern.compile("(?i)https?://[^\\s\"<>]+");

  private Wording() {}

  static String of(WatchResult result) {
    var lines = new StringJoiner("\n");
    result.description().filter(text -> !text.isBlank()).ifPresent(lines::add);
    List<WatchResult.TextChange> changes = result.textChanges();
    changes.stream().limit(MAX_LINES).forEach(change -> lines.add(line(change)));
    if (changes.size() > MAX_LINES) {
      lines.add("More lines changed.");
    }
    if (result.verdict().equals(Optional.of(Verdict.SIZE_MISMATCH))) {
      lines.add("The page's width changed.");
    } else if (result.changedRatio() >= 0.0001 || changes.isEmpty()) {
      lines.add(
          String.format(Locale.ROOT, "%.2f%% of the pixels changed.", 100 * result.changedRatio()));
    }
    return lines.toString();
  }

  static String withoutQueries(String text) {
    return URL.matcher(text)
        .replaceAll(url -> Matcher.quoteReplacement(Urls.withoutQuery(url.group())));
  }

  private static String line(WatchResult.TextChange change) {
    String before = withoutQueries(change.before());
    String after = withoutQueries(change.after());
    if (before.isEmpty() || after.isEmpty()) {
      return (before.isEmpty() ? "Added " : "Removed ") + quoted(before + after, 0);
    }
    // In a long paragraph, show the part that differs.
    int from =
        Math.max(before.length(), after.length()) <= MAX_LENGTH
            ? 0
            : Math.max(0, TextDiff.commonStart(before, after) - LEAD_IN);
    return quoted(before, from) + " → " + quoted(after, from);
  }

  private static String quoted(String text, int from) {
    int start = boundary(text, from);
    int end = boundary(text, Math.min(text.length(), from + MAX_LENGTH));
    return '"'
        + (start > 0 ? "…" : "")
        + text.substring(start, end)
        + (end < text.length() ? "…" : "")
        + '"';
  }

  private static int boundary(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
