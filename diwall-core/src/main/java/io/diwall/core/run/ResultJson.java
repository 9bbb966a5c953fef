package io.diwall.core.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Failure;
import io.diwall.LoadState;
import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.StepResult;
import io.diwall.VisionModel;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.io.ModelJson;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.support.Texts;
import io.diwall.core.vault.VaultSource;
import io.diwall.core.wire.Json;
import io.diwall.core.wire.RecordedWrite;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A run's result in the wire format. */
final class ResultJson {
  private static final List<String> COUNTS =
      List.of("boutons", "inputs", "listes_deroulantes", "formulaires", "liens", "dialogues");

  private final RunFinisher finisher;
  private final Run run;
  private final Signals signals;
  private final Duration duration;
  private final List<JsonNode> steps;
  private final ObjectNode root = Json.object();
  private final ObjectNode compass = Json.object();

  private ResultJson(RunFinisher finisher, Signals signals, Duration duration) {
    this.finisher = finisher;
    this.run = finisher.run;
    this.signals = signals;
    this.duration = duration;
    this.steps = finisher.steps.stream().map(step -> parse(step.toJson())).toList();
  }

  static ObjectNode of(RunFinisher finisher, Signals signals, Duration duration) {
    return new ResultJson(finisher, signals, duration).write();
  }

  private ObjectNode write() {
    root.put("succes", finisher.failure.isEmpty());
    finisher.failure.ifPresent(this::failure);
    root.put("http_status", boxed(signals.httpStatus()))
        .put("url_finale", finisher.url)
        .put("duree_ms", duration.toMillis())
        .put("horodatage", Json.now());
    finisher.capture.ifPresent(
        file ->
            root.put(finisher.failure.isEmpty() ? "capture" : "capture_echec", file.toString()));
    root.put("rapport", run.record.report().toString());
    root.set("erreurs_js", Json.MAPPER.valueToTree(signals.scriptErrors()));
    root.set("erreurs_console", Json.MAPPER.valueToTree(signals.consoleErrors()));
    putUnlessEmpty(root, "avertissements", signals.warnings());
    putUnlessEmpty(root, "origines_bloquees", signals.blockedOrigins());
    requests();
    steps();
    page();
    login();
    root.set("respect", respect());
    ObjectNode state =
        root.putObject("etat")
            .put("pret_a_agir", signals.readyToAct() && finisher.failure.isEmpty())
            .put(
                "niveau_confiance",
                switch (signals.confidence()) {
                  case HIGH -> "eleve";
                  case MODERATE -> "modere";
                  case LOW -> "faible";
                });
    state.set("raisons", Json.MAPPER.valueToTree(signals.reasons()));
    root.set("diwall_meta", meta());
    return root.set("boussole", compass());
  }

  private void failure(Failure failure) {
    StepJson.putFailure(root, failure);
    failure.step().ifPresent(index -> root.put("etape", index));
    if (completed() > 0) {
      root.put("actions_executees_avant_echec", completed())
          .put("pages_visitees_avant_echec", signals.pagesVisited());
    }
  }

  private void requests() {
    root.set("ecritures", RecordedWrite.toJson(finisher.writes));
    for (SentSecret sent : run.gate.log().sentSecrets()) {
      root.withArray("secrets_transmis")
          .addObject()
          .put("nom", sent.name())
          .put("origine", sent.origin())
          .put("decision", RecordedWrite.name(sent.decision()));
    }
  }

  private void steps() {
    ArrayNode latencies = root.putArray("latences_actions");
    for (JsonNode step : steps) {
      latencies.add(pick(step, "index", "type", "latence_ms"));
      if (step.has("script") && step.has("valeur")) {
        root.withArray("evaluations").add(pick(step, "index", "script", "valeur", "serialisation"));
      }
      if (step.path("type").asText().equals("capturer")
          && step.has("capture")
          && step.path("succes").asBoolean()) {
        root.withArray("captures_intermediaires").add(step.get("capture"));
      }
      step.path("stream_captures").forEach(frame -> root.withArray("stream_captures").add(frame));
    }
    root.putArray("etapes").addAll(steps);
    putUnlessEmpty(root, "etapes_ignorees", run.skipped);
    putUnlessEmpty(
        root,
        "etapes_echouees",
        finisher.steps.stream().filter(step -> !step.succeeded()).map(StepResult::index).toList());
    if (run.expired) {
      root.put("session_expiree", true);
    }
  }

  private void page() {
    for (int i = 0; i < finisher.counts.size(); i++) {
      root.withObject("/dom_stats").put(COUNTS.get(i), finisher.counts.get(i));
    }
    finisher.markedCapture.ifPresent(file -> root.put("capture_som", file.toString()));
    finisher.markedView.ifPresent(
        view -> {
          ArrayNode marks = root.putArray("elements_som");
          ShownMark.onScreen(view).forEach(mark -> mark(marks.addObject(), mark));
          int outside = view.controlsAbove() + view.controlsBelow();
          if (outside > 0) {
            root.put("som_hors_viewport", outside)
                .put(
                    "avertissement_scroll",
                    outside + " controls lie outside the viewport. Scroll to reach them.");
            compass.put("som_hors_viewport", outside);
          }
        });
    finisher.tree.ifPresent(tree -> root.put("a11y_tree", tree));
  }

  private static void mark(ObjectNode json, ShownMark mark) {
    String text =
        mark.states().contains("secret") ? "" : mark.value().isEmpty() ? mark.name() : mark.value();
    json.put("id", mark.number())
        .put("tag", mark.tag().toUpperCase(Locale.ROOT))
        .put("role", mark.statedRole() ? mark.role() : mark.tag())
        .put("texte", Texts.cut(Texts.squeeze(text), 60))
        .put("type", mark.type().isEmpty() ? null : mark.type())
        .put("nom", mark.name());
    putUnlessEmpty(json, "etats", mark.states());
    if (!mark.row().isEmpty() && !mark.row().equals(mark.name())) {
      json.put("ligne", Texts.cut(mark.row(), 120));
    }
  }

  private void login() {
    if (signals.login() != Signals.Login.UNKNOWN) {
      String status = signals.login() == Signals.Login.ACTIVE ? "active" : "inactive";
      root.put("auth_status", status);
      compass.put("auth_status", status);
    }
    if (run.savedLogin != null) {
      root.put("session_file", run.savedLogin.toString())
          .put("session_chiffree", run.savedLoginEncrypted);
    }
    run.drift()
        .ifPresent(
            drift ->
                compass.set(
                    "session_derive",
                    root.putObject("derive_session")
                        .put("url_sauvegardee", drift.asked())
                        .put("url_reprise", drift.reached())
                        .put(
                            "avertissement",
                            "The resumed login landed on another page: it may have expired.")));
  }

  private ObjectNode respect() {
    ObjectNode respect =
        Json.object()
            .put("pages_visitees", signals.pagesVisited())
            .put("actions_executees", completed())
            .put("duree_totale_ms", duration.toMillis());
    if (signals.wafBlocks() > 0) {
      respect.put("waf_bloquants", signals.wafBlocks());
    }
    signals.capReached().ifPresent(cap -> respect.put("plafond_atteint", cap));
    if (!steps.isEmpty()) {
      respect.put(
          "indice_agressivite",
          Math.round(
                  1_000.0
                      * steps.stream().filter(step -> step.path("ecriture").asBoolean()).count()
                      / steps.size())
              / 1_000.0);
    }
    return respect;
  }

  private ObjectNode meta() {
    ObjectNode meta =
        Json.object()
            .put("version_shot", Environment.version())
            .put("horodatage_iso", root.path("horodatage").asText())
            .put("hostname_executant", Environment.hostname())
            .put("utilisateur_executant", Environment.user())
            .put("profil_actif", run.profile)
            .put("url_au_moment_capture", finisher.url);
    ArrayNode models = meta.putArray("modeles_utilises");
    for (VisionModel.Identity model : run.frictions.models) {
      ObjectNode item = ModelJson.of(model, "localisation_clic");
      models.add(model.name().contains(":") ? item : item.putNull("version"));
    }
    return meta;
  }

  private ObjectNode compass() {
    Settings settings = run.settings;
    VaultSource vault = VaultSource.of(settings.guards().vault());
    compass
        .put("utilisateur", Environment.user())
        .put("repertoire", System.getProperty("user.dir"))
        .put("secrets_dir_effectif", vault.directory())
        .put("secrets_dir_source", vault.source())
        .put("operation_id", run.record.operationId())
        .put("url_courante", finisher.url)
        .put("titre_page", finisher.title)
        .put("dernier_code_http", boxed(signals.lastHttpStatus()))
        .set("respect", root.get("respect"));
    LoadState waitUntil = run.scenario.header().waitUntil();
    if (waitUntil != null && waitUntil != LoadState.LOAD) {
      compass.put("wait_until", waitUntil.name().replace("_", "").toLowerCase(Locale.ROOT));
    }
    boolean challenged = signals.httpStatus().orElse(0) == 401;
    flag("tls_errors_ignored", settings.browser().network().ignoreTlsErrors());
    flag("waf_ignore_actif", settings.caps().ignoreWaf());
    flag("http_auth_requise", challenged);
    flag("http_credentials_actif", run.scenario.header().httpCredentials() && !challenged);
    flag("repli_js_utilise", run.frictions.usedDomClick);
    flag("vision_externe", run.frictions.models.stream().anyMatch(VisionModel.Identity::external));
    flag("a11y_redaction_echouee", signals.treeWithheld());
    flag("capture_masquage_echoue", signals.captureWithheld());
    flag("capture_tronquee", run.frictions.captureTruncated);
    if (!settings.guards().valueFilter()) {
      compass.put("filtre_evaluer_actif", false);
    }
    if (run.guards.text().redactions() > 0) {
      compass.put("champs_rediges", run.guards.text().redactions());
    }
    Optional.ofNullable(settings.browser().remote())
        .ifPresent(remote -> compass.put("navigateur_distant", remote.toString()));
    putUnlessEmpty(compass, "garanties_relachees", run.relaxedGuards());
    return compass;
  }

  private long completed() {
    return finisher.steps.stream().filter(StepResult::succeeded).count();
  }

  private void flag(String key, boolean raised) {
    if (raised) {
      compass.put(key, true);
    }
  }

  private static void putUnlessEmpty(ObjectNode json, String key, List<?> values) {
    if (!values.isEmpty()) {
      json.set(key, Json.MAPPER.valueToTree(values));
    }
  }

  private static ObjectNode pick(JsonNode from, String... keys) {
    ObjectNode picked = Json.object();
    Arrays.stream(keys).filter(from::has).forEach(key -> picked.set(key, from.get(key)));
    return picked;
  }

  private static @Nullable Integer boxed(OptionalInt value) {
    return value.isPresent() ? value.getAsInt() : null;
  }

  private static JsonNode parse(String json) {
    try {
      return Json.MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A step's JSON could not be read back.", e);
    }
  }
}
