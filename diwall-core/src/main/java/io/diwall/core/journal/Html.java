package io.diwall.core.journal;

import static io.diwall.core.io.HtmlText.escape;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.JournalEntry;
import io.diwall.core.io.TextFiles;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.JournalLine;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Markup for reports. Only templates are markup: whatever fills them is escaped. */
final class Html {
  private static final String STYLE =
      TextFiles.resource(Html.class.getResourceAsStream("report.css"));
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx", Locale.ROOT);

  private Html() {}

  /** Fills each {@code %s} of a template. The result has no line break but the template's. */
  static String of(String template, Object... values) {
    return String.format(
        Locale.ROOT, template, Stream.of(values).map(value -> escape(value.toString())).toArray());
  }

  static String head(String title) {
    return of(
            """
            <!doctype html>
            <html lang="en"><meta charset="utf-8"><meta name="generator" content="Diwall">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: file: 'self'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
            <meta name="viewport" content="width=device-width, initial-scale=1"><meta name="referrer" content="no-referrer">
            <title>%s</title>
            """,
            title)
        + "<style>"
        + STYLE
        + "</style>\n";
  }

  static String badge(JournalLine entry) {
    String word =
        entry.skippedSteps() > 0 ? "capped" : entry.outcome().name().toLowerCase(Locale.ROOT);
    if (entry.expired() && entry.outcome() == JournalEntry.Outcome.SUCCEEDED) {
      word = "expired";
    }
    return of("<span class=\"badge %s\">%s</span>", word, word);
  }

  /** What a run is called: its name, else its purpose, else its file, else its address. */
  static String title(JournalLine entry) {
    return Texts.cut(
        entry
            .name()
            .or(entry::intention)
            .filter(text -> !text.isBlank())
            .or(entry::source)
            .orElse(entry.url()),
        200);
  }

  static String time(Instant time) {
    return TIME.format(time.atZone(ZoneId.systemDefault()));
  }

  static String duration(Duration duration) {
    long ms = duration.toMillis();
    if (ms < 1_000) {
      return ms + " ms";
    }
    return ms < 120_000 ? String.format(Locale.ROOT, "%.1f s", ms / 1000.0) : ms / 60_000 + " min";
  }

  /** A link that still works when both files are moved together. */
  static String link(Path fromFolder, Path file) {
    if (!Objects.equals(fromFolder.getRoot(), file.getRoot())) {
      return file.toUri().toASCIIString();
    }
    var link = new StringJoiner("/");
    fromFolder
        .normalize()
        .relativize(file.normalize())
        .forEach(part -> link.add(URLEncoder.encode(part.toString(), UTF_8).replace("+", "%20")));
    return link.toString();
  }

  /** Such as "steps 2, 5 failed, expired". Empty if there is nothing to say. */
  static String trouble(JournalLine entry) {
    var failed =
        new StringJoiner(", ", entry.failedSteps().size() > 1 ? "steps " : "step ", " failed")
            .setEmptyValue("");
    entry.failedSteps().forEach(index -> failed.add(Integer.toString(index + 1)));
    return Texts.cut(failed.toString(), 200)
        + (!entry.expired() ? "" : failed.length() > 0 ? ", expired" : "expired");
  }
}
