package io.diwall.watch;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.Signals;
import io.diwall.Tolerance;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.core.config.Environment;
import io.diwall.core.wire.ModelJson;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** A result while it is being filled in. */
final class ResultBuilder {
  private static final int MAX_TEXT_CHANGES = 200;

  private final ObjectNode json = Wire.JSON.createObjectNode();
  private final ObjectNode meta = Wire.JSON.createObjectNode();
  private final long start = System.nanoTime();

  ResultBuilder(Watch watch, Optional<String> relaxation) {
    String now = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    json.put("succes", true).put("etat_veille", Wire.name(State.ERROR));
    json.put("url", Urls.withRoute(watch.scenario().url().orElseThrow()));
    watch.name().or(watch::folder).ifPresent(name -> json.put("nom", name));
    json.put("horodatage", now).putNull("http_status").putArray("erreurs_js");
    relaxation.ifPresent(name -> json.putArray("garanties_relachees").add(name));
    meta.put("version_watch", Environment.version())
        .put("horodatage_iso", now)
        .putArray("modeles_utilises");
  }

  void state(State state) {
    json.put("etat_veille", Wire.name(state));
  }

  /** Keeps the first failure; later ones become warnings. */
  void fail(String code, String message) {
    if (json.has("erreur")) {
      warn(message);
    } else {
      json.put("succes", false).put("erreur", code).put("message", message);
      json.put("aide", ErrorCodes.manualEntry(code));
    }
  }

  void warn(String warning) {
    json.withArray("avertissements").add(warning);
  }

  void file(String key, Path file) {
    json.put(key, file.toString());
  }

  void reached(String url) {
    json.put("url_finale", url);
  }

  String reachedUrl() {
    return json.path("url_finale").asText(json.path("url").asText());
  }

  void signals(Signals signals) {
    signals.lastHttpStatus().ifPresent(status -> json.put("http_status", status));
    signals.scriptErrors().forEach(json.putArray("erreurs_js")::add);
    signals.warnings().forEach(json.putArray("avertissements_navigateur")::add);
  }

  void compared(Difference difference, Tolerance tolerance, boolean isNew) {
    ImageComparison pixels = difference.pixels();
    state(difference.changed() ? State.CHANGED : State.UNCHANGED);
    json.put("changement_detecte", difference.changed()).put("nouveau_changement", isNew);
    json.put("priorite", difference.large() ? "haute" : "basse").putNull("analyse_llm");
    json.put("verdict", Wire.name(pixels.verdict())).put("taux_diff", pixels.changedRatio());
    json.put("pixels_modifies", pixels.changedPixels()).put("pixels_totaux", pixels.totalPixels());
    json.putObject("seuils")
        .put("bruit", tolerance.noise())
        .put("stable", tolerance.stable())
        .put("regression", tolerance.regression());
    json.putArray("regions").addAll(difference.regions().stream().map(Wire::json).toList());
    ArrayNode lines = json.putArray("differences_texte");
    difference.edits().stream()
        .limit(MAX_TEXT_CHANGES)
        .forEach(edit -> lines.addObject().put("avant", edit.before()).put("apres", edit.after()));
    if (difference.edits().size() > MAX_TEXT_CHANGES) {
      warn(
          difference.edits().size()
              + " lines changed; the first "
              + MAX_TEXT_CHANGES
              + " are listed.");
    }
    json.putNull("image_diff").putNull("heatmap");
  }

  void asked(VisionModel.Identity model) {
    meta.withArray("modeles_utilises").add(ModelJson.of(model, "comparaison_semantique"));
    if (model.external()) {
      json.put("vision_externe", true);
    }
  }

  void described(VisionModel.Comparison description) {
    json.put("analyse_llm", description.description());
    if (description.important()) {
      json.put("priorite", "haute");
    }
  }

  boolean urgent() {
    return json.path("priorite").asText().equals("haute");
  }

  void notified(int sent, int waiting) {
    json.putObject("notifications").put("envoyees", sent).put("en_attente", waiting);
  }

  /** The content of reference.json. */
  ObjectNode referenceDescription() {
    return json.deepCopy()
        .retain("url", "nom", "horodatage", "http_status", "erreurs_js", "source_capture");
  }

  WatchResult result() {
    json.put("duree_ms", (System.nanoTime() - start) / 1_000_000).set("diwall_meta", meta);
    return new JsonResult(json);
  }
}
