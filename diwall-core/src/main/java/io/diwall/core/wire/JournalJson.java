package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.Write;
import io.diwall.core.config.Environment;
import io.diwall.core.config.ProcessIdentity;
import io.diwall.core.result.RunStart;
import io.diwall.core.result.StepFacts;
import io.diwall.core.result.StepValue;
import io.diwall.core.support.Json;
import io.diwall.core.text.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the two lines that a run has in the journal: its start and its end. */
public final class JournalJson {
  public static final String START = "debut";
  public static final String END = "fin";

  private static final int MAX_WRITES = 100;
  private static final int MAX_TEXT = 500;

  /** What an end takes over from the run's result. */
  private static final List<String> FROM_RESULT =
      List.of(
          "/duree_ms",
          "/erreur",
          "/etape",
          "/etapes_ignorees",
          "/etapes_echouees",
          "/session_expiree",
          "/secrets_transmis",
          "/respect",
          "/diwall_meta/modeles_utilises",
          "/boussole/garanties_relachees",
          "/boussole/navigateur_distant",
          "/boussole/vision_externe");

  private JournalJson() {}

  /** Begins a line. Readers rely on this order of keys to pair starts and ends without parsing. */
  public static ObjectNode line(String event, String operationId) {
    return Json.object().put("format", 1).put("evenement", event).put("operation_id", operationId);
  }

  public static JournalLine start(String operationId, RunStart run, Path folder, String profile) {
    ObjectNode start =
        line(START, operationId)
            .put("ts", Json.now())
            .put("outil", run.tool())
            .put("nom", run.name().orElse(null))
            .put("version", Environment.version())
            .put("cible_url", run.url())
            .put("intention", run.intention().orElse(null))
            .put("source_scenario", run.source().orElse(null))
            .put("hostname_executant", Environment.hostname())
            .put("utilisateur_executant", Environment.user())
            .put("profil_actif", profile)
            .put("dossier", folder.toString());
    Json.removeNulls(start);
    if (!run.inclusions().isEmpty()) {
      start.set("chainage", ScenarioFiles.chain(run.inclusions()));
    }
    run.relaxedGuards().forEach(guard -> start.withArray("garanties_relachees").add(guard));
    ProcessIdentity self = ProcessIdentity.current();
    return new JournalLine(start.put("pid", self.pid()).put("pid_debut", self.startedAt()));
  }

  public static JournalLine startingAt(JournalLine start, String url) {
    return new JournalLine(start.json().deepCopy().put("cible_url", url));
  }

  /**
   * The end of a run, from its result.
   *
   * @param whole whether all of its steps could be read back
   */
  public static JournalLine end(JournalLine start, JsonNode result, boolean whole) {
    ObjectNode end = start.json().deepCopy().put("evenement", END).put("ts", Json.now());
    end.remove(List.of("pid", "pid_debut"));
    boolean succeeded =
        result.path("succes").asBoolean() && !result.has("etapes_echouees") && whole;
    end.put("resultat", succeeded ? "succes" : "echec").put("mutatif", false);
    for (JsonNode json : result.path("etapes")) {
      StepFacts step = StepJson.read(json);
      addStep(end, step);
      // A session goes on after a failed step, so its result has no error of its own.
      step.failure()
          .filter(first -> !end.has("erreur"))
          .ifPresent(first -> end.put("erreur", first.code()));
      step.script()
          .ifPresent(script -> step.value().ifPresent(value -> addValue(end, script, value)));
    }
    addWrites(end, WriteJson.read(result.path("ecritures")));
    QuestionJson.put(end, QuestionJson.read(result));
    result.path("captures_intermediaires").forEach(path -> end.withArray("captures").add(path));
    Stream.of("capture", "capture_som", "capture_echec")
        .filter(result::hasNonNull)
        .forEach(key -> end.withArray("captures").add(result.path(key)));
    for (String pointer : FROM_RESULT) {
      JsonNode value = result.at(pointer);
      if (value.isContainerNode() ? !value.isEmpty() : !value.isMissingNode() && !value.isNull()) {
        end.set(pointer.substring(pointer.lastIndexOf('/') + 1), value);
      }
    }
    return new JournalLine(end);
  }

  /**
   * Describes a run that has only its start on record.
   *
   * @param readSteps gives its steps to a consumer, and says whether they could be read
   */
  public static JournalLine unfinished(
      JournalLine start, Predicate<Consumer<StepFacts>> readSteps) {
    ObjectNode json =
        start
            .json()
            .deepCopy()
            .put("resultat", start.isRunning() ? "en_cours" : "interrompu")
            .put("mutatif", false);
    boolean readable =
        readSteps.test(
            step -> {
              addStep(json, step);
              addWrites(json, step.writes());
              QuestionJson.put(json, step.questions());
            });
    return new JournalLine(readable ? json : json.put("etapes_illisibles", true));
  }

  private static void addStep(ObjectNode entry, StepFacts step) {
    entry.withArray("actions").add(step.summary());
    if (step.wrote()) {
      entry.put("mutatif", true);
    }
  }

  private static void addValue(ObjectNode entry, String script, StepValue value) {
    entry
        .withArray("evaluations")
        .addObject()
        .put("script", Texts.cut(script, MAX_TEXT + 1))
        .set(
            "valeur_retournee",
            value.text().length() <= MAX_TEXT
                ? value.json()
                : new TextNode(Texts.cut(value.text(), MAX_TEXT + 1)));
  }

  /** A line lists the first writes, and counts the others. */
  private static void addWrites(ObjectNode entry, List<Write> writes) {
    for (Write write : writes) {
      if (entry.path("ecritures").size() < MAX_WRITES) {
        entry.withArray("ecritures").addAll(WriteJson.write(List.of(write)));
      } else {
        entry.put("ecritures_omises", entry.path("ecritures_omises").asLong() + write.count());
      }
      if (write.decision() != Write.Decision.REFUSED) {
        entry.put("mutatif", true);
      }
    }
  }
}
