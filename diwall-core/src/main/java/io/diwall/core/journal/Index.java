package io.diwall.core.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.diwall.core.io.FileLocks;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.JournalLine;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The HTML list of a journal's runs. A run adds one line to its end, whatever its length: the list
 * is never closed, and the style sheet shows it newest first.
 */
final class Index {
  private static final Pattern ROW = Pattern.compile("<a class=\"run\" id=\"(\\w+)\"");

  private final Path folder;
  private final Path file;

  Index(Path journal) {
    folder = requireNonNull(journal.toAbsolutePath().getParent());
    file =
        folder.resolve(
            String.valueOf(journal.getFileName()).replaceFirst("\\.jsonl$", "") + ".index.html");
  }

  Path file() {
    return file;
  }

  String row(JournalLine entry, Path report) {
    int steps = entry.actions().size();
    return Html.of(
            "<a class=\"run\" id=\"%s\" href=\"%s\">",
            entry.operationId(), Html.link(folder, report))
        + Html.badge(entry)
        + Html.of(
            "<span"
                + " class=\"what\"><b>%s</b><small>%s</small></span><span>%s<small>%s</small></span><span>%s<small>%s</small></span></a>",
            Html.title(entry),
            Texts.cut(
                (Html.trouble(entry).isEmpty() ? "" : Html.trouble(entry) + " · ")
                    + entry.error().map(code -> code + " · ").orElse("")
                    + entry.url(),
                200),
            steps + (steps == 1 ? " step" : " steps") + (entry.wrote() ? ", wrote" : ""),
            entry.duration().map(Html::duration).orElse(""),
            Html.time(entry.time()),
            entry.tool() + " · " + entry.operationId());
  }

  void add(String row) throws IOException {
    FileLocks.holding(
        file,
        () -> {
          try (RandomAccessFile out = JsonLines.open(file)) {
            JsonLines.append(out, (out.length() == 0 ? head() + "\n" + row : row).getBytes(UTF_8));
          }
          return file;
        });
  }

  /** Takes out the rows of these runs. */
  void drop(Set<String> operationIds) throws IOException {
    if (Files.exists(file)) {
      replace(
          out -> {
            try (var lines = new JsonLines(file)) {
              for (byte[] line = lines.next(); line != null; line = lines.next()) {
                Matcher row = ROW.matcher(new String(line, UTF_8));
                if (!row.lookingAt() || !operationIds.contains(row.group(1))) {
                  out.write(line);
                  out.write('\n');
                }
              }
            }
          });
    }
  }

  void rewrite(Supplier<Stream<String>> source) throws IOException {
    // Without the lock, which runs would wait for while a long journal is read.
    OwnerOnly.directories(folder);
    OwnerOnly.publish(
        file,
        out -> {
          out.write((head() + "\n").getBytes(UTF_8));
          try (Stream<String> rows = source.get()) {
            for (Iterator<String> each = rows.iterator(); each.hasNext(); ) {
              out.write((each.next() + "\n").getBytes(UTF_8));
            }
          }
        });
  }

  private void replace(OwnerOnly.Content content) throws IOException {
    FileLocks.holding(
        file,
        () -> {
          OwnerOnly.publish(file, content);
          return file;
        });
  }

  private static String head() {
    return Html.head("Diwall runs")
        + "<header><p class=\"brand\">Diwall</p><h1>Runs</h1></header><main class=\"runs\">";
  }
}
