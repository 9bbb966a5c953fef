package io.diwall.core.wire;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.LoadState;
import io.diwall.SentSecret;
import io.diwall.Signals;
import io.diwall.VisionModel;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.result.FinalPage;
import io.diwall.core.result.RunFacts;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import io.diwall.internal.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A run's result in the wire format. */
public final class ResultJson {
  private static final List<String> COUNTS =
      List.of("boutons", "inputs", "listes_deroulantes", "formulaires", "liens", "dialogues");

  private final RunFacts run;
  private final RunFacts.Circumstances given;
  private final Signals signals;
  private final FinalPage page;
  private final ObjectNode root = Json.object();
  private final ObjectNode compass = Json.object();

  private ResultJson(RunFacts run) {
    this.run = run;
    this.given = run.circumstances();
    this.signals = run.signals();
    this.page = run.page();
  }

  public static ObjectNode write(RunFacts run) {
    return new ResultJson(run).write();
  }

  static String name(Signals.Confidence confidence) {
    return switch (confidence) {
      case HIGH -> "eleve";
      case MODERATE -> "modere";
      case LOW -> "faible";
    };
  }

  private ObjectNode write() {
    boolean succeeded = run.failure().isEmpty();
    root.put("succes", succeeded);
    run.failure().ifPresent(this::failure);
    root.put("http_status", Json.boxed(signals.httpStatus()))
        .put("url_finale", page.url())
        .put("duree_ms", run.duration().toMillis())
        .put("horodatage", Json.now());
    page.capture()
        .ifPresent(file -> root.put(succeeded ? "capture" : "capture_echec", file.toString()));
    root.put("rapport", run.report().toString());
    root.set("erreurs_js", Json.MAPPER.valueToTree(signals.scriptErrors()));
    root.set("erreurs_console", Json.MAPPER.valueToTree(signals.consoleErrors()));
    putUnlessEmpty(root, "avertissements", signals.warnings());
    putUnlessEmpty(root, "origines_bloquees", signals.blockedOrigins());
    requests();
    steps();
    page();
    login();
    root.set("respect", respect());
    root.putObject("etat")
        .put("pret_a_agir", signals.readyToAct() && succeeded)
        .put("niveau_confiance", name(signals.confidence()))
        .set("raisons", Json.MAPPER.valueToTree(signals.reasons()));
    root.set("diwall_meta", meta());
    return root.set("boussole", compass());
  }

  private void failure(Failure failure) {
    StepJson.putFailure(root, failure);
    root.put("aide", ErrorCodes.manualEntry(failure.code()));
    failure.step().ifPresent(index -> root.put("etape", index));
    if (completed() > 0) {
      root.put("actions_executees_avant_echec", completed())
          .put("pages_visitees_avant_echec", signals.pagesVisited());
    }
  }

  private void requests() {
    root.set("ecritures", WriteJson.write(run.writes()));
    QuestionJson.put(root, run.questions());
    for (SentSecret sent : run.sentSecrets()) {
      root.withArray("secrets_transmis")
          .addObject()
          .put("nom", sent.name())
          .put("origine", sent.origin())
          .put("decision", WriteJson.name(sent.decision()));
    }
  }

  private void steps() {
    ArrayNode latencies = root.putArray("latences_actions");
    for (StepFacts step : run.steps()) {
      latencies
          .addObject()
          .put("index", step.index())
          .put("type", step.type())
          .put("latence_ms", step.duration().toMillis());
      if (step.script().isPresent() && step.value().isPresent()) {
        StepJson.putScriptAndValue(
            root.withArray("evaluations").addObject().put("index", step.index()), step);
      }
      step.capture()
          .filter(file -> WireNames.is(step.type(), Kind.CAPTURE) && step.succeeded())
          .ifPresent(file -> root.withArray("captures_intermediaires").add(file.toString()));
      StepJson.putFilm(root, step);
    }
    root.putArray("etapes").addAll(run.steps().stream().map(StepJson::write).toList());
    putUnlessEmpty(root, "etapes_ignorees", run.skipped());
    putUnlessEmpty(
        root,
        "etapes_echouees",
        run.steps().stream().filter(step -> !step.succeeded()).map(StepFacts::index).toList());
    if (run.expired()) {
      root.put("session_expiree", true);
    }
  }

  private void page() {
    for (int i = 0; i < page.counts().size(); i++) {
      root.withObject("/dom_stats").put(COUNTS.get(i), page.counts().get(i));
    }
    page.markedCapture().ifPresent(file -> root.put("capture_som", file.toString()));
    page.marked().ifPresent(this::marks);
    page.tree().ifPresent(tree -> root.put("a11y_tree", tree));
  }

  private void marks(FinalPage.Marked marked) {
    ArrayNode marks = root.putArray("elements_som");
    marked.marks().forEach(mark -> mark(marks.addObject(), mark));
    if (marked.outside() > 0) {
      root.put("som_hors_viewport", marked.outside())
          .put(
              "avertissement_scroll",
              marked.outside() + " controls lie outside the viewport. Scroll to reach them.");
      compass.put("som_hors_viewport", marked.outside());
    }
  }

  /** For a result whose report could not be written. */
  public static void dropReport(ObjectNode result) {
    result.remove("rapport");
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
    run.savedLogin()
        .ifPresent(
            saved ->
                root.put("session_file", saved.file().toString())
                    .put("session_chiffree", saved.encrypted()));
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
            .put("duree_totale_ms", run.duration().toMillis());
    if (signals.wafBlocks() > 0) {
      respect.put("waf_bloquants", signals.wafBlocks());
    }
    signals.capReached().ifPresent(cap -> respect.put("plafond_atteint", cap));
    if (!run.steps().isEmpty()) {
      long writing = run.steps().stream().filter(StepFacts::wrote).count();
      respect.put(
          "indice_agressivite", Math.round(1_000.0 * writing / run.steps().size()) / 1_000.0);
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
            .put("profil_actif", given.profile())
            .put("url_au_moment_capture", page.url());
    ArrayNode models = meta.putArray("modeles_utilises");
    for (VisionModel.Identity model : given.models()) {
      ObjectNode item = ModelJson.of(model, "localisation_clic");
      models.add(model.name().contains(":") ? item : item.putNull("version"));
    }
    return meta;
  }

  private ObjectNode compass() {
    Settings settings = given.settings();
    compass
        .put("utilisateur", Environment.user())
        .put("repertoire", System.getProperty("user.dir"))
        .put("secrets_dir_effectif", given.vaultDirectory())
        .put("secrets_dir_source", given.vaultSource())
        .put("operation_id", run.operationId())
        .put("url_courante", page.url())
        .put("titre_page", page.title())
        .put("dernier_code_http", Json.boxed(signals.lastHttpStatus()))
        .set("respect", root.get("respect"));
    LoadState waitUntil = given.scenario().waitUntil();
    if (waitUntil != null && waitUntil != LoadState.LOAD) {
      compass.put("wait_until", waitUntil.name().replace("_", "").toLowerCase(Locale.ROOT));
    }
    boolean challenged = signals.httpStatus().orElse(0) == 401;
    flag("tls_errors_ignored", settings.browser().network().ignoreTlsErrors());
    flag("waf_ignore_actif", settings.caps().ignoreWaf());
    flag("http_auth_requise", challenged);
    flag("http_credentials_actif", given.scenario().httpCredentials() && !challenged);
    flag("repli_js_utilise", given.usedDomClick());
    flag("vision_externe", given.models().stream().anyMatch(VisionModel.Identity::external));
    flag("a11y_redaction_echouee", signals.treeWithheld());
    flag("capture_masquage_echoue", signals.captureWithheld());
    flag("capture_tronquee", given.captureTruncated());
    if (!settings.guards().valueFilter()) {
      compass.put("filtre_evaluer_actif", false);
    }
    if (given.redactions() > 0) {
      compass.put("champs_rediges", given.redactions());
    }
    Optional.ofNullable(settings.browser().remote())
        .ifPresent(remote -> compass.put("navigateur_distant", remote.toString()));
    putUnlessEmpty(compass, "garanties_relachees", given.relaxedGuards());
    return compass;
  }

  private long completed() {
    return run.steps().stream().filter(StepFacts::succeeded).count();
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
}
