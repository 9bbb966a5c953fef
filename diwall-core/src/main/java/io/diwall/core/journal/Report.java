package io.diwall.core.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Write;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.wire.Json;
import io.diwall.core.wire.RecordedWrite;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run's HTML report, streamed from the files in its folder. It has no script. */
final class Report {
  // Beyond this, images are linked: a long session would make a file that no browser opens.
  private static final long EMBEDDED_BYTES = 8 << 20;
  private static final int MAX_TEXT = 20_000;

  private final Path folder;
  private final Entry entry;
  private final JsonNode result;
  private final OutputStream out;
  private long budget = EMBEDDED_BYTES;
  private String lastCapture = "";

  private Report(Path folder, Entry entry, JsonNode result, OutputStream out) {
    this.folder = folder;
    this.entry = entry;
    this.result = result;
    this.out = out;
  }

  /** {@code result} is empty for a run that has not ended. */
  static void write(Path folder, Entry entry, JsonNode result) throws IOException {
    OwnerOnly.publish(
        folder.resolve(RunFolder.REPORT), out -> new Report(folder, entry, result, out).page());
  }

  private void page() throws IOException {
    markup(Html.head(Html.title(entry) + " · Diwall"));
    header();
    print("<main>");
    failure();
    signals();
    writes();
    steps();
    end();
    print(
        "</main><footer>Diwall %s · %s@%s · Grey boxes hide secrets. Select a capture to enlarge"
            + " it.</footer>\n",
        field("version"), field("utilisateur_executant"), field("hostname_executant"));
  }

  private void header() throws IOException {
    print("<header><p class=\"brand\">Diwall</p><h1>%s ", Html.title(entry));
    markup(Html.badge(entry));
    print("</h1><dl class=\"facts\">");
    fact("Start", entry.url());
    fact("Time", Html.time(entry.time()));
    fact("Duration", Html.duration(result.path("duree_ms")));
    fact("Steps", entry.actions().size() + (entry.wrote() ? ", some writing" : ", read-only"));
    fact("Trouble", entry.trouble());
    fact("Purpose", entry.json().has("nom") ? field("intention") : "");
    fact("Scenario", field("source_scenario"));
    fact("Run", entry.tool() + " · " + entry.operationId());
    print("</dl></header>\n");
  }

  private void failure() throws IOException {
    if (result.isEmpty()) {
      print(
          "<section class=\"card warn\"><h2>No end on record</h2><p>These steps had finished when"
              + " this report was written. One more may have been under way.</p></section>");
    } else if (result.has("erreur")) {
      print(
          "<section class=\"card bad split\"><div><h2>Failure: %s</h2><pre>%s</pre></div>",
          result.path("erreur").asText(), result.path("message").asText());
      image(result.path("capture_echec"), "The page at the failure");
      print("</section>\n");
    }
  }

  private void signals() throws IOException {
    var warnings = new ArrayList<String>();
    entry
        .json()
        .path("garanties_relachees")
        .forEach(guard -> warnings.add("Guarantee relaxed: " + guard.asText()));
    if (entry.json().has("navigateur_distant")) {
      warnings.add("Remote browser: " + field("navigateur_distant"));
    }
    if (result.at("/boussole/capture_masquage_echoue").asBoolean()) {
      warnings.add("A capture could not be masked, and was withheld.");
    }
    if (result.at("/boussole/a11y_redaction_echouee").asBoolean()) {
      warnings.add("Page text could not be cleaned, and was withheld.");
    }
    if (!result.path("etapes_ignorees").isEmpty()) {
      warnings.add("A cap left out " + result.path("etapes_ignorees").size() + " steps.");
    }
    result.path("avertissements").forEach(warning -> warnings.add(warning.asText()));
    if (warnings.isEmpty() && !result.has("etat")) {
      return;
    }
    print(
        "<section class=\"card%s\"><h2>Signals</h2><dl class=\"facts\">",
        result.at("/etat/pret_a_agir").asBoolean(true) ? "" : " warn");
    fact("Ready to act", english(result.at("/etat/pret_a_agir")));
    fact("Confidence", english(result.at("/etat/niveau_confiance")));
    fact("HTTP status", result.path("http_status").asText(""));
    fact("Login", result.path("auth_status").asText(""));
    fact("Pages after the first", result.at("/respect/pages_visitees").asText(""));
    fact("WAF pages", result.at("/respect/waf_bloquants").asText(""));
    print("</dl><ul>");
    for (JsonNode reason : result.at("/etat/raisons")) {
      print("<li>%s</li>", reason.asText());
    }
    for (String warning : warnings) {
      print("<li class=\"warning\">%s</li>", warning);
    }
    print("</ul>");
    folded("Script errors", lines(result.path("erreurs_js")));
    folded("Console errors", lines(result.path("erreurs_console")));
    folded("Models used", lines(entry.json().path("modeles_utilises")));
    print("</section>\n");
  }

  private void writes() throws IOException {
    List<Write> writes =
        RecordedWrite.fromJson((result.isEmpty() ? entry.json() : result).path("ecritures"));
    if (writes.isEmpty()) {
      return;
    }
    print("<section class=\"card\"><h2>Writes</h2><table><tr><th>Step<th>Request<th>Outcome</tr>");
    for (Write write : writes) {
      print(
          "<tr><td>%s<td><b>%s</b> <bdi>%s</bdi>",
          write.step().isPresent() ? write.step().getAsInt() + 1 : "start",
          write.method(),
          write.url());
      for (Map.Entry<String, List<String>> field : write.fields().entrySet()) {
        for (String value : field.getValue()) {
          print("<small><bdi>%s</bdi> = <bdi>%s</bdi></small>", field.getKey(), value);
        }
      }
      print("<td class=\"%s\">%s</tr>", classOf(write), RecordedWrite.outcome(write));
    }
    print("</table></section>\n");
  }

  private static String classOf(Write write) {
    return write.decision() == Write.Decision.REFUSED ? "failed" : "";
  }

  private void steps() throws IOException {
    try (var steps = new JsonLines(folder.resolve(RunFolder.STEPS));
        var observations = new JsonLines(folder.resolve(RunFolder.SHOWN))) {
      ObjectNode shown = observations.nextObject();
      for (int done = 0; ; done++) {
        ObjectNode step = steps.nextObject();
        while (shown != null && (step == null || shown.path("apres").asInt() <= done)) {
          shown(shown);
          shown = observations.nextObject();
        }
        if (step == null) {
          return;
        }
        step(step);
      }
    }
  }

  private void step(JsonNode step) throws IOException {
    boolean ok = step.path("succes").asBoolean();
    print(
        "<section class=\"card step split%s\"><div><h3><span class=\"number\">%s</span>%s</h3><p"
            + " class=\"muted\">%s</p><ul>",
        ok ? "" : " bad",
        step.path("index").asInt() + 1,
        step.path("description").asText(),
        Stream.of(
                step.path("type").asText(),
                Html.duration(step.path("latence_ms")),
                step.path("url").asText(""))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" · ")));
    for (JsonNode effect : step.path("effets")) {
      print(
          "<li><span class=\"tag\">%s</span> %s</li>",
          effect.path("type").asText().replace('_', ' '), effect.path("description").asText());
    }
    for (Write write : RecordedWrite.fromJson(step.path("ecritures"))) {
      print(
          "<li class=\"%s\"><span class=\"tag\">%s</span> %s</li>",
          classOf(write),
          write.step().orElse(-1) == step.path("index").asInt() ? "write" : "earlier write",
          write);
    }
    print("</ul><dl class=\"details\">");
    fact("Script", text(step.path("script")));
    fact("Value", text(step.path("valeur")));
    fact("Error", text(step.path("erreur")));
    fact("Expected", text(step.path("attendu")));
    fact("Found", text(step.path(step.has("obtenu") ? "obtenu" : "message")));
    fact("Next", text(step.path("suite")));
    print("</dl></div>");
    image(step.path("capture"), "The page after this step");
    print("</section>\n");
  }

  private void shown(JsonNode shown) throws IOException {
    print(
        "<section class=\"card shown split\"><div><h3>Shown to the agent</h3><pre>%s</pre></div>",
        shown.path("texte").asText());
    if (!shown.path("capture").asText().equals(lastCapture)) {
      image(shown.path("capture"), "The capture shown to the agent");
    }
    print("</section>\n");
  }

  private void end() throws IOException {
    if (Stream.of("capture", "capture_som", "a11y_tree", "url_finale")
        .noneMatch(result::hasNonNull)) {
      return;
    }
    print("<section class=\"card\"><h2>At the end</h2><dl class=\"facts\">");
    fact("Address", result.path("url_finale").asText(""));
    fact("Title", result.at("/boussole/titre_page").asText(""));
    print("</dl><div class=\"gallery\">");
    // The last page matters most, so it has an allowance of its own.
    budget = EMBEDDED_BYTES;
    image(result.path("capture"), "The whole page");
    image(result.path("capture_som"), "The viewport with its marks");
    for (JsonNode capture : result.path("captures_intermediaires")) {
      image(capture, "A capture that a step asked for");
    }
    for (JsonNode capture : result.path("stream_captures")) {
      image(capture.path("chemin"), "A capture during a wait");
    }
    print("</div>");
    folded(
        "Marks",
        Json.items(result.path("elements_som"))
            .map(
                mark ->
                    mark.path("id").asText()
                        + "  "
                        + mark.path("role").asText()
                        + "  "
                        + mark.path("texte"))
            .collect(Collectors.joining("\n")));
    folded("Accessibility tree", result.path("a11y_tree").asText(""));
    print("</section>\n");
  }

  private void image(JsonNode path, String description) throws IOException {
    if (!path.isTextual() || !Files.isRegularFile(Path.of(path.asText()))) {
      return;
    }
    lastCapture = path.asText();
    Path file = Path.of(lastCapture).toAbsolutePath();
    print("<figure tabindex=\"0\"><img loading=\"lazy\" alt=\"%s\" src=\"", description);
    long size = Files.size(file);
    if (size <= budget && file.normalize().startsWith(folder.normalize())) {
      budget -= size;
      markup("data:image/png;base64,");
      out.write(Base64.getEncoder().encode(Files.readAllBytes(file)));
    } else {
      print("%s", Html.link(folder, file));
    }
    print("\"></figure>");
  }

  private void fact(String name, String value) throws IOException {
    if (!value.isEmpty()) {
      print("<div><dt>%s</dt><dd>%s</dd></div>", name, value);
    }
  }

  private void folded(String name, String text) throws IOException {
    if (!text.isEmpty()) {
      print("<details><summary>%s</summary><pre>%s</pre></details>", name, text);
    }
  }

  private String field(String key) {
    return entry.json().path(key).asText("");
  }

  private static String english(JsonNode value) {
    return switch (value.asText("")) {
      case "true" -> "yes";
      case "false" -> "no";
      case "eleve" -> "high";
      case "modere" -> "moderate";
      case "faible" -> "low";
      default -> value.asText("");
    };
  }

  private static String lines(JsonNode list) {
    return Json.items(list).map(Report::text).collect(Collectors.joining("\n"));
  }

  private static String text(JsonNode value) {
    return Html.cut(value.isTextual() ? value.asText() : value.toString(), MAX_TEXT);
  }

  private void print(String template, Object... values) throws IOException {
    markup(Html.of(template, values));
  }

  private void markup(String html) throws IOException {
    out.write(html.getBytes(UTF_8));
  }
}
