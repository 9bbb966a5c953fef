package io.diwall.core.wire;

import static io.diwall.core.wire.Key.flag;
import static io.diwall.core.wire.Key.integer;
import static io.diwall.core.wire.Key.milliseconds;
import static io.diwall.core.wire.Key.target;
import static io.diwall.core.wire.Key.text;
import static io.diwall.core.wire.Key.texts;
import static io.diwall.core.wire.Key.words;

import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The French form of each kind of action. Reading, writing and the JSON Schema follow this table.
 */
record Form(Kind kind, Aim aim, List<String> types, List<Key<?>> keys) {
  /** Whether an action names an element. */
  enum Aim {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  static final String INCLUDE = "declencher_scenario";
  static final String FROM_SECRETS = "depuis_secrets";
  static final String FROM_TOTP = "depuis_secrets_totp";

  /** What journals write in place of a typed text. */
  static final String PLACEHOLDER = "<saisie>";

  /** The values of {@code valeur} that are not typed unless {@code litteral} says so. */
  static final Pattern RESERVED = Pattern.compile("depuis_(secrets|vault)(_totp)?|" + PLACEHOLDER);

  static final List<Key<?>> COMMON =
      List.of(
          milliseconds("timeout_ms", Arg.TIMEOUT, false).optional(),
          words("compte", Arg.ACCOUNT).optional(),
          Key.targets("masquer", Arg.HIDE).optional(),
          target("stocker_cible", Arg.STORE_TARGET).optional(),
          words("stocker_cle", Arg.STORE_NAME).optional());

  private static final Key<String> SECRET = words("secret_cle", Arg.SECRET_NAME);
  private static final Key<Boolean> FORCE = flag("force", Arg.FORCE);
  private static final Key<String> GLOB = words("motif", Arg.PATTERN);
  private static final Key<Duration> INTERVAL =
      Key.seconds("interval_capture", Arg.CAPTURE_INTERVAL).optional();

  static final List<Form> ALL =
      List.of(
          plain(Kind.NAVIGATE, "naviguer", Key.url()),
          plain(Kind.BACK, "reculer"),
          plain(Kind.FORWARD, "avancer"),
          plain(Kind.RELOAD, "recharger"),
          aimed(
              Kind.CLICK,
              "cliquer cliquer_som cliquer_iframe",
              FORCE,
              flag("repli_js", Arg.DOM_FALLBACK)),
          aimed(Kind.DOUBLE_CLICK, "double_cliquer", FORCE),
          plain(Kind.CLICK_DESCRIBED, "cliquer_visuel", words("description", Arg.TEXT)),
          aimed(Kind.HOVER, "survoler"),
          aimed(Kind.DRAG, "glisser", target("vers", Arg.DROP_TARGET)),
          aimed(
              Kind.FILL,
              "remplir remplir_som remplir_iframe",
              text("valeur", Arg.TEXT),
              SECRET.optional()),
          aimed(
              Kind.FILL_NEW_PASSWORD,
              "generer_mot_de_passe",
              SECRET,
              integer("longueur", Arg.LENGTH, 12, 128).optional()),
          aimed(Kind.FILL_NTFY_CODE, "attendre_mfa_ntfy"),
          aimed(Kind.STORE_SECRET, "stocker_secret", SECRET),
          plain(Kind.TYPE, "taper", text("texte", Arg.TEXT)),
          form(Kind.PRESS, Aim.OPTIONAL, "presser", words("touche", Arg.KEY)),
          aimed(Kind.SELECT, "choisir", texts("options", Arg.OPTIONS)),
          aimed(Kind.CHECK, "cocher"),
          aimed(Kind.UNCHECK, "decocher"),
          form(
              Kind.SCROLL,
              Aim.OPTIONAL,
              "defiler",
              integer("px", Arg.PIXELS, Integer.MIN_VALUE, Integer.MAX_VALUE).optional(),
              target("conteneur", Arg.TARGET).optional()),
          aimed(Kind.UPLOAD, "televerser", texts("fichiers", Arg.FILES)),
          aimed(Kind.DOWNLOAD, "telecharger"),
          plain(Kind.ACCEPT_DIALOG, "accepter_dialogue", text("texte", Arg.TEXT).optional()),
          plain(Kind.DISMISS_DIALOG, "refuser_dialogue"),
          plain(Kind.OPEN_TAB, "ouvrir_onglet", Key.url()),
          plain(
              Kind.SWITCH_TAB, "changer_onglet", integer("onglet", Arg.TAB, 1, Integer.MAX_VALUE)),
          plain(Kind.CLOSE_TAB, "fermer_onglet"),
          aimed(Kind.READ, "lire"),
          plain(
              Kind.EVALUATE,
              "evaluer",
              words("script", Arg.SCRIPT),
              Key.json("attendu", Arg.EXPECTED_JSON),
              text("contient", Arg.EXPECTED_PART).optional(),
              text("motif", Arg.PATTERN).optional()),
          plain(Kind.CAPTURE, "capturer", words("nom", Arg.NAME), flag("som", Arg.MARKED)),
          aimed(Kind.HIDE_OVERLAY, "nettoyer_overlay"),
          plain(Kind.PAUSE, "pause", milliseconds("ms", Arg.DELAY, true), INTERVAL),
          aimed(Kind.WAIT_FOR, "attendre attendre_selecteur_present", INTERVAL),
          aimed(
              Kind.WAIT_FOR_ABSENCE,
              "attendre_absence",
              milliseconds("delai_initial_ms", Arg.DELAY, true).optional(),
              INTERVAL),
          plain(
              Kind.WAIT_FOR_URL,
              "attendre_url",
              GLOB,
              flag("attendre_changement", Arg.AFTER_CHANGE),
              INTERVAL),
          plain(Kind.WAIT_FOR_NETWORK_IDLE, "attendre_reseau_calme attendre_navigation", INTERVAL),
          aimed(Kind.EXPECT_VISIBLE, "verifier_visible"),
          aimed(Kind.EXPECT_HIDDEN, "verifier_absent"),
          aimed(Kind.EXPECT_TEXT, "verifier_texte", words("texte", Arg.TEXT)),
          aimed(Kind.EXPECT_VALUE, "verifier_valeur", text("valeur", Arg.TEXT)),
          aimed(Kind.EXPECT_CHECKED, "verifier_coche"),
          aimed(Kind.EXPECT_UNCHECKED, "verifier_decoche"),
          plain(Kind.EXPECT_URL, "verifier_url", GLOB),
          plain(Kind.EXPECT_TITLE, "verifier_titre", words("texte", Arg.TEXT)));

  private static Form plain(Kind kind, String types, Key<?>... keys) {
    return form(kind, Aim.NONE, types, keys);
  }

  private static Form aimed(Kind kind, String types, Key<?>... keys) {
    return form(kind, Aim.REQUIRED, types, keys);
  }

  private static Form form(Kind kind, Aim aim, String types, Key<?>... keys) {
    return new Form(kind, aim, List.of(types.split(" ")), List.of(keys));
  }

  static Optional<Form> named(String type) {
    return ALL.stream().filter(form -> form.types.contains(type)).findFirst();
  }

  /** Some kinds share a form, and differ by its keys. */
  static Form of(Kind kind) {
    Kind shared =
        switch (kind) {
          case FILL_SECRET, FILL_TOTP -> Kind.FILL;
          case SCROLL_TO -> Kind.SCROLL;
          default -> kind;
        };
    return ALL.stream().filter(form -> form.kind == shared).findFirst().orElseThrow();
  }

  /** The key that holds a mark's number. */
  String markKey() {
    return kind == Kind.FILL_NTFY_CODE ? "id_som" : "id";
  }

  List<Key<?>> allKeys() {
    return Stream.concat(keys.stream(), COMMON.stream()).toList();
  }

  /** Every key that a file may give this action. */
  List<String> keyNames() {
    var names = new ArrayList<>(List.of("type"));
    if (aim != Aim.NONE) {
      names.addAll(List.of("selecteur", "cible", markKey(), "iframe_selecteur", "iframe_chemin"));
    }
    allKeys().forEach(key -> names.add(key.name()));
    if (kind == Kind.FILL) {
      names.addAll(List.of("vault_cle", "litteral"));
    } else if (kind == Kind.FILL_NTFY_CODE) {
      names.add("timeout");
    }
    return names;
  }
}
