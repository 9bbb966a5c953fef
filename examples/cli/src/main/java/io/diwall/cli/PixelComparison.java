package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Session;
import io.diwall.Signals;
import io.diwall.Tolerance;
import io.diwall.Verdict;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.core.Diwall;
import io.diwall.watch.ImageComparer;
import io.diwall.watch.ImageComparison;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code diwall watch --compare-pixels}: two images, and no stored state. */
final class PixelComparison {
  private final WatchCommand command;
  private final WatchOptions page;
  private final ObjectNode json = Output.success().put("type_comparaison", "pixel");
  private final ObjectNode meta =
      Output.object().put("version_watch", Diwall.installation().version());

  PixelComparison(WatchCommand command) {
    this.command = command;
    this.page = command.page;
    meta.put("horodatage_iso", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())
        .putArray("modeles_utilises");
  }

  int run(Path reference) {
    long start = System.nanoTime();
    if (!Stream.of(
            page.ignoredSelectors, page.ignoredText, page.watchedSelectors, page.watchedRegions)
        .allMatch(List::isEmpty)) {
      throw new DiwallException(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "--compare-pixels knows only --ignore-region. For selectors, text or --region, use"
              + " --compare.");
    }
    ImageComparer comparer = ImageComparer.defaults().tolerance(page.tolerance());
    for (String zone : page.ignoredRegions) {
      comparer = comparer.ignoring(WatchOptions.region(zone));
    }
    if (!Files.exists(reference)) {
      throw new Refusal(
          Refusal.REFERENCE_NOT_FOUND,
          WatchCommand.ERROR,
          "There is no image at " + reference + ". Check the path.");
    }
    Optional<VisionModel> model = command.chosenModel();
    Path capture = capture().toAbsolutePath();
    ImageComparison found = comparer.compare(reference, capture);
    json.put(
        "verdict",
        found.verdict() == Verdict.SIZE_MISMATCH
            ? "viewport_mismatch"
            : found.verdict().name().toLowerCase(Locale.ROOT));
    json.put("reference", reference.toAbsolutePath().toString()).put("capture", capture.toString());
    figures(found);
    if (found.verdict() == Verdict.DRIFT || found.verdict() == Verdict.REGRESSION) {
      draw("image_diff", "diff_", capture, found.differencePng());
      if (command.heatMap) {
        draw("heatmap", "heatmap_", capture, found.heatMapPng(command.tile));
      }
      model.ifPresent(chosen -> describe(found, chosen));
    }
    json.put("duree_ms", (System.nanoTime() - start) / 1_000_000)
        .put("moteur", "java")
        .set("diwall_meta", meta);
    int exit =
        found.verdict() == Verdict.REGRESSION
            ? 1
            : found.verdict() == Verdict.SIZE_MISMATCH ? 2 : 0;
    return command.emit(json, json.has("erreur") ? WatchCommand.ERROR : exit);
  }

  private Path capture() {
    if (command.capture != null) {
      if (!Files.exists(command.capture)) {
        throw command.missingCapture();
      }
      return command.capture;
    } else if (!page.namesAPage()) {
      throw new Refusal(
          Refusal.MISSING_CAPTURE, WatchCommand.ERROR, "Give --capture PNG, or --url to take one.");
    }
    Watch watch = page.watch(page.url);
    return command.withRunner(
        runner -> {
          try (Session session = runner.open(watch.scenario(), watch.options())) {
            refuseAnotherPage(session.signals());
            Path file = session.directory().resolve("capture.png");
            WatchCommand.write(file, session.still(List.of()).image().png());
            return file;
          } catch (DiwallException e) {
            throw captureFailed(e.getMessage());
          }
        });
  }

  private void refuseAnotherPage(Signals signals) {
    int status = signals.lastHttpStatus().orElse(200);
    if (!signals.readyToAct()) {
      throw captureFailed("The page was not compared. " + String.join(" ", signals.reasons()));
    } else if (status >= 400 && !(command.runner.ignoreWaf && Signals.isWafStatus(status))) {
      throw captureFailed("The site answered HTTP " + status + ". Check it, and the address.");
    }
  }

  private static Refusal captureFailed(String message) {
    return new Refusal(Refusal.CAPTURE_FAILED, WatchCommand.ERROR, message);
  }

  private void figures(ImageComparison found) {
    Tolerance tolerance = page.tolerance();
    json.put("taux_diff", found.changedRatio())
        .put("pixels_modifies", found.changedPixels())
        .put("pixels_totaux", found.totalPixels());
    json.putObject("seuils")
        .put("bruit", tolerance.noise())
        .put("stable", tolerance.stable())
        .put("regression", tolerance.regression());
    ArrayNode regions = json.putArray("regions");
    found
        .regions()
        .forEach(
            r ->
                regions
                    .addObject()
                    .put("x", r.x())
                    .put("y", r.y())
                    .put("largeur", r.width())
                    .put("hauteur", r.height()));
    if (found.verdict() == Verdict.SIZE_MISMATCH) {
      json.putArray("dimensions_reference")
          .add(found.referenceBounds().width())
          .add(found.referenceBounds().height());
      json.putArray("dimensions_capture")
          .add(found.captureBounds().width())
          .add(found.captureBounds().height());
    }
    json.putNull("image_diff").putNull("heatmap");
  }

  private void draw(String key, String prefix, Path capture, byte[] png) {
    Path file =
        capture.resolveSibling(
            prefix + capture.getFileName().toString().replaceFirst("(?i)\\.png$", "") + ".png");
    WatchCommand.write(file, png);
    json.put(key, file.toString());
  }

  /** The user named both the files and the model, and so vouches for the images. */
  private void describe(ImageComparison found, VisionModel model) {
    VisionModel.Identity identity = model.identity();
    meta.withArrayProperty("modeles_utilises")
        .add(Output.parse(Diwall.modelJson(identity, "comparaison_semantique")));
    if (identity.external()) {
      json.put("vision_externe", true);
    }
    try {
      json.put("analyse_llm", found.insecureDescribe(model, command.instructions).description());
    } catch (DiwallException e) {
      Output.putFailure(json, e.code(), e.getMessage());
    }
  }
}
