package io.diwall.watch;

import static io.diwall.core.io.HtmlText.escape;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.WatchResult;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The HTML page that shows a change: before, after and difference. It runs no script. */
final class ChangeView {
  static final String DIFFERENCE = "diff_capture.png";
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private ChangeView() {}

  static Path write(Path directory, WatchResult result, ImageComparison pixels) throws IOException {
    OwnerOnly.write(directory.resolve("avant.png"), pixels.before.png());
    OwnerOnly.write(directory.resolve("apres.png"), pixels.after.png());
    Map<String, String> slots =
        Map.of(
            "title", escape(result.name().map(name -> name + ": ").orElse("") + result.url()),
            "facts",
                String.format(
                    Locale.ROOT,
                    "%s · %,d pixels changed (%.2f%%) · pixel verdict: %s",
                    result.time().truncatedTo(ChronoUnit.SECONDS),
                    pixels.changedPixels(),
                    100 * pixels.changedRatio(),
                    Wire.name(pixels.verdict())),
            "notes", notes(result),
            "text", text(result.textChanges()),
            "boxes", boxes(pixels),
            "difference", DIFFERENCE);
    String html =
        SLOT.matcher(TextFiles.resource(ChangeView.class.getResourceAsStream("change.html")))
            .replaceAll(slot -> Matcher.quoteReplacement(slots.get(slot.group(1))));
    Path file = directory.resolve("rapport.html");
    OwnerOnly.write(file, html.getBytes(UTF_8));
    return file;
  }

  private static String notes(WatchResult result) {
    return Stream.concat(
            result.description().map(text -> "The model says: " + text).stream(),
            result.warnings().stream())
        .map(note -> "<p>" + escape(note) + "</p>")
        .collect(Collectors.joining());
  }

  private static String text(List<WatchResult.TextChange> changes) {
    return changes.isEmpty()
        ? ""
        : changes.stream()
            .map(
                change ->
                    "<tr><td><del>"
                        + escape(change.before())
                        + "</del><td><ins>"
                        + escape(change.after())
                        + "</ins>")
            .collect(
                Collectors.joining("\n", "<table><tr><th>Text before<th>Text after\n", "</table>"));
  }

  private static String boxes(ImageComparison pixels) {
    double width = pixels.after.width / 100.0;
    double height = pixels.after.height / 100.0;
    return pixels.regions().stream()
        .map(
            r ->
                String.format(
                    Locale.ROOT,
                    "<i style=\"left:%.3f%%;top:%.3f%%;width:%.3f%%;height:%.3f%%\"></i>",
                    r.x() / width,
                    r.y() / height,
                    r.width() / width,
                    r.height() / height))
        .collect(Collectors.joining());
  }
}
