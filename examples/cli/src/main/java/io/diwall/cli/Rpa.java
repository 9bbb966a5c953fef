package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import io.diwall.core.ReplayReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall rpa}. */
@Command(
    name = "rpa",
    description = {"Play a scenario file, and print the result as JSON.", ""},
    footer = {
      "",
      "A scenario, in JSON or YAML:",
      "  {\"url\": \"https://wiki.example/login\", \"actions\": [",
      "    {\"type\": \"remplir\", \"selecteur\": \"#pw\", \"valeur\": \"depuis_secrets\","
          + " \"secret_cle\": \"password\"},",
      "    {\"type\": \"cliquer\", \"cible\": {\"role\": \"button\", \"nom\": \"Log in\"}},",
      "    {\"type\": \"verifier_visible\", \"cible\": {\"texte\": \"Logged in\"}}]}",
      "",
      "An element (E) is named by selecteur (CSS), id (a number from --marks), or cible: an object"
          + " with",
      "etiquette, texte, or role and nom. Actions, with their main keys:",
      "  naviguer url; reculer; avancer; recharger; ouvrir_onglet url; changer_onglet onglet;",
      "  fermer_onglet; cliquer E; double_cliquer E; cliquer_droit E; survoler E; glisser E vers;",
      "  cocher E; decocher E; cliquer_visuel description; remplir E valeur; choisir E options;",
      "  taper texte; presser touche; defiler px or E; televerser E fichiers; telecharger E;",
      "  accepter_dialogue; refuser_dialogue; generer_mot_de_passe E secret_cle;",
      "  stocker_secret E secret_cle; attendre_mfa_ntfy id_som; generer_remplacement E secret_cle;",
      "  attendre_code_courriel E secret_cle; ouvrir_lien_courriel secret_cle;",
      "  confirmer_remplacement secret_cle; lire E; lire_tableau E; evaluer script; capturer nom;",
      "  nettoyer_overlay E; pause ms; attendre E; attendre_absence E; attendre_url motif;",
      "  attendre_navigation; attendre_reseau_calme; declencher_scenario scenario;",
      "  demander_proprietaire message",
      "Expectations, which take inverse for their opposite:",
      "  verifier_visible E; verifier_absent E; verifier_texte E texte; verifier_textes E textes;",
      "  verifier_motif E motif; verifier_nombre E nombre; verifier_valeur E valeur;",
      "  verifier_attribut E attribut valeur; verifier_coche E; verifier_decoche E;",
      "  verifier_actif E; verifier_inactif E; verifier_url motif; verifier_titre texte",
      "Older forms: cliquer_som, remplir_som, cliquer_iframe, remplir_iframe,",
      "  attendre_selecteur_present",
      Play.EXIT_CODES
    })
final class Rpa implements Callable<Integer> {
  private static final Pattern SYSTEM_FOLDER =
      Pattern.compile("/(etc|usr|s?bin|lib(32|64)?|boot|proc|sys|dev(?!/shm/))/.*");

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description =
          "Required. A path, or a name in DIWALL_SCENARIOS_DIR or DIWALL_SKILLS_DIR; the extension"
              + " is optional.")
  @Nullable String name;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Record progress here; run again to go on after the last finished step.")
  @Nullable Path checkpoint;

  @Option(
      names = "--save-replay",
      paramLabel = "FILE",
      description = "Save this run's status, element counts and script results.")
  @Nullable Path newReference;

  @Option(
      names = "--check-replay",
      paramLabel = "FILE",
      description =
          "Compare with such a file. The verdict goes to standard error; a regression exits 1.")
  @Nullable Path reference;

  @Mixin Play play = new Play();

  @Override
  public Integer call() {
    if (name == null) {
      throw new Refusal(Refusal.MISSING_ARGUMENT, 2, "Give --scenario FILE.");
    } else if (newReference != null && reference != null) {
      throw Refusal.incompatible("Give either --save-replay or --check-replay.");
    }
    Stream.of(checkpoint, newReference, reference, play.saveLogin, play.resumeLogin)
        .filter(Objects::nonNull)
        .forEach(Rpa::requireHarmless);
    Path file = find(name);
    Scenario scenario = Diwall.readScenario(file, Places.scenarios(), Places.skills());
    if (!play.knowsWhereToStart(scenario)) {
      throw new DiwallException(
          ErrorCodes.SCENARIO_INVALID,
          file + " has no url. Add one, or give --url or --resume-login.");
    }
    // Read first: a run may change the site, and should not be spent on a missing file.
    ReplayReference expected = reference == null ? null : ReplayReference.read(reference);
    RunOptions options = RunOptions.defaults().tool("rpa");
    RunResult result =
        play.run(scenario, checkpoint == null ? options : options.checkpoint(checkpoint));
    int exit = Output.print(result);
    if (exit != 0) {
      return exit;
    }
    return expected != null
        ? verdict(expected.differences(result))
        : newReference != null ? save(result, newReference) : 0;
  }

  /** The result is on standard output already, so trouble here goes to standard error. */
  private static int save(RunResult result, Path file) {
    try {
      ReplayReference.of(result.orThrow()).write(file);
      return 0;
    } catch (DiwallException e) {
      Output.note("No reference was saved. " + e.getMessage());
      return 1;
    }
  }

  private static int verdict(List<ReplayReference.Difference> differences) {
    ObjectNode verdict =
        Output.object()
            .put("type_comparaison", "replay_verifier")
            .put("verdict", differences.isEmpty() ? "stable" : "regression");
    ArrayNode diffs = verdict.putArray("diffs");
    for (ReplayReference.Difference difference : differences) {
      ObjectNode diff = diffs.addObject().put("champ", difference.field());
      diff.set("reference", Output.parse(difference.expected()));
      diff.set("obtenu", Output.parse(difference.found()));
    }
    System.err.writeBytes((verdict + "\n").getBytes(UTF_8));
    return differences.isEmpty() ? 0 : 1;
  }

  private static Path find(String name) {
    List<String> extensions =
        name.matches("(?i).*\\.(json|ya?ml)") ? List.of("") : List.of("", ".json", ".yaml", ".yml");
    List<Path> tried =
        Stream.of(Path.of(""), Places.scenarios(), Places.skills())
            .flatMap(
                folder -> extensions.stream().map(extension -> folder.resolve(name + extension)))
            .distinct()
            .toList();
    return tried.stream()
        .filter(file -> Files.exists(file) && !Files.isDirectory(file))
        .findFirst()
        .orElseThrow(
            () -> {
              var refusal =
                  new Refusal(
                      ErrorCodes.FILE_NOT_FOUND,
                      1,
                      "There is no scenario " + name + ", here or in " + Places.scenarios() + ".");
              tried.forEach(
                  file ->
                      refusal
                          .details
                          .withArray("chemins_testes")
                          .add(file.toAbsolutePath().toString()));
              return refusal;
            });
  }

  private static void requireHarmless(Path file) {
    boolean climbs =
        IntStream.range(0, file.getNameCount())
            .anyMatch(i -> file.getName(i).toString().equals(".."));
    // A project may well live in /usr/src/app: its own folder is no system folder.
    Path here = Path.of("").toAbsolutePath();
    boolean own = here.getNameCount() > 1 && file.toAbsolutePath().startsWith(here);
    if (climbs
        || (!own
            && SYSTEM_FOLDER.matcher(file.toAbsolutePath().normalize().toString()).matches())) {
      throw new DiwallException(
          ErrorCodes.PATH_REFUSED,
          file + " has .. in it or lies in a system folder. Name a file in a folder of your own.");
    }
  }
}
