package io.diwall.core.wire;

import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a scenario file writes one kind of step. Reading, writing and the schema all follow it.
 *
 * @param types its names, the usual one first
 */
record StepFormat(List<String> types, List<Key> keys) {
  /** An argument as one kind of step takes it. An empty value is blank text, or no time. */
  record Key(String name, Arg<?> arg, boolean required, boolean mayBeEmpty) {
    private Key orEmpty() {
      return new Key(name, arg, required, true);
    }
  }

  /** The keys that every kind takes. */
  static final List<Key> COMMON_KEYS =
      List.of(
          optional(Arg.TIMEOUT, "timeout_ms"),
          optional(Arg.ACCOUNT, "compte"),
          optional(Arg.HIDE, "masquer"),
          optional(Arg.STORE_TARGET, "stocker_cible"),
          optional(Arg.STORE_NAME, "stocker_cle"));

  /** Kinds that share a format are told apart by their values. */
  static StepFormat of(Kind kind) {
    return switch (kind) {
      case NAVIGATE -> named("naviguer", required(Arg.URL, "url"), httpCredentials());
      case BACK -> named("reculer");
      case FORWARD -> named("avancer");
      case RELOAD -> named("recharger");
      case CLICK ->
          named(
              "cliquer cliquer_som cliquer_iframe",
              force(),
              optional(Arg.DOM_FALLBACK, "repli_js"),
              optional(Arg.PASSKEY, "passkey"),
              held());
      case DOUBLE_CLICK -> named("double_cliquer", force(), held());
      case RIGHT_CLICK -> named("cliquer_droit", force(), held());
      case CLICK_DESCRIBED -> named("cliquer_visuel", required(Arg.TEXT, "description"));
      case HOVER -> named("survoler");
      case DRAG -> named("glisser", required(Arg.DROP_TARGET, "vers"), held());
      case FILL, FILL_SECRET, FILL_TOTP ->
          named(
              "remplir remplir_som remplir_iframe",
              required(Arg.TEXT, "valeur").orEmpty(),
              optional(Arg.SECRET_NAME, "secret_cle"),
              optional(Arg.DUMMY, "factice"));
      case FILL_NEW_PASSWORD ->
          named("generer_mot_de_passe", secretName(), optional(Arg.LENGTH, "longueur"));
      case FILL_REPLACEMENT -> named("generer_remplacement", secretName());
      case CONFIRM_REPLACEMENT -> named("confirmer_remplacement", secretName());
      case FILL_NTFY_CODE -> named("attendre_mfa_ntfy");
      case FILL_EMAIL_CODE -> named("attendre_code_courriel", secretName());
      case OPEN_EMAIL_LINK -> named("ouvrir_lien_courriel", secretName());
      case STORE_SECRET -> named("stocker_secret", secretName());
      case TYPE -> named("taper", required(Arg.TEXT, "texte").orEmpty());
      case PRESS -> named("presser", required(Arg.KEY, "touche"));
      case SELECT -> named("choisir", required(Arg.OPTIONS, "options").orEmpty());
      case CHECK -> named("cocher");
      case UNCHECK -> named("decocher");
      case SCROLL, SCROLL_TO ->
          named(
              "defiler",
              optional(Arg.PIXELS, "px"),
              optional(Arg.PIXELS_X, "px_x"),
              optional(Arg.TARGET, "conteneur"));
      case UPLOAD -> named("televerser", required(Arg.FILES, "fichiers").orEmpty());
      case DOWNLOAD -> named("telecharger");
      case ACCEPT_DIALOG -> named("accepter_dialogue", optional(Arg.TEXT, "texte").orEmpty());
      case DISMISS_DIALOG -> named("refuser_dialogue");
      case OPEN_TAB -> named("ouvrir_onglet", required(Arg.URL, "url"), httpCredentials());
      case SWITCH_TAB -> named("changer_onglet", required(Arg.TAB, "onglet"));
      case CLOSE_TAB -> named("fermer_onglet");
      case READ -> named("lire");
      case READ_TABLE -> named("lire_tableau");
      case EVALUATE ->
          named(
              "evaluer",
              required(Arg.SCRIPT, "script"),
              optional(Arg.EXPECTED_JSON, "attendu"),
              optional(Arg.EXPECTED_PART, "contient").orEmpty(),
              optional(Arg.EXPECTED_MATCH, "motif").orEmpty());
      case CAPTURE -> named("capturer", required(Arg.NAME, "nom"), optional(Arg.MARKED, "som"));
      case HIDE_OVERLAY -> named("nettoyer_overlay");
      case ASK_OWNER -> named("demander_proprietaire", required(Arg.TEXT, "message"));
      case PAUSE -> named("pause", required(Arg.DELAY, "ms").orEmpty(), interval());
      case WAIT_FOR -> named("attendre attendre_selecteur_present", interval());
      case WAIT_FOR_ABSENCE ->
          named("attendre_absence", optional(Arg.DELAY, "delai_initial_ms").orEmpty(), interval());
      case WAIT_FOR_URL ->
          named(
              "attendre_url",
              required(Arg.URL_GLOB, "motif"),
              optional(Arg.AFTER_CHANGE, "attendre_changement"),
              interval());
      case WAIT_FOR_NETWORK_IDLE -> named("attendre_reseau_calme attendre_navigation", interval());
      case EXPECT_VISIBLE -> named("verifier_visible", negated());
      case EXPECT_HIDDEN -> named("verifier_absent", negated());
      case EXPECT_COUNT -> named("verifier_nombre", required(Arg.COUNT, "nombre"), negated());
      case EXPECT_TEXT -> named("verifier_texte", required(Arg.TEXT, "texte"), exact(), negated());
      case EXPECT_MATCH ->
          named("verifier_motif", required(Arg.PATTERN, "motif"), exact(), negated());
      case EXPECT_TEXTS ->
          named("verifier_textes", required(Arg.TEXTS, "textes").orEmpty(), exact(), negated());
      case EXPECT_VALUE ->
          named("verifier_valeur", required(Arg.TEXT, "valeur").orEmpty(), exact(), negated());
      case EXPECT_ATTRIBUTE ->
          named(
              "verifier_attribut",
              required(Arg.NAME, "attribut"),
              required(Arg.TEXT, "valeur").orEmpty(),
              exact(),
              negated());
      case EXPECT_CHECKED -> named("verifier_coche", negated());
      case EXPECT_UNCHECKED -> named("verifier_decoche", negated());
      case EXPECT_ENABLED -> named("verifier_actif", negated());
      case EXPECT_DISABLED -> named("verifier_inactif", negated());
      case EXPECT_URL -> named("verifier_url", required(Arg.URL_GLOB, "motif"), exact(), negated());
      case EXPECT_TITLE -> named("verifier_titre", required(Arg.TEXT, "texte"), exact(), negated());
    };
  }

  /** The first kind that has this name in a file. */
  static Optional<Kind> kindNamed(String type) {
    return Stream.of(Kind.values()).filter(kind -> of(kind).types.contains(type)).findFirst();
  }

  private static StepFormat named(String types, Key... keys) {
    return new StepFormat(List.of(types.split(" ")), List.of(keys));
  }

  private static Key required(Arg<?> arg, String name) {
    return new Key(name, arg, true, false);
  }

  private static Key optional(Arg<?> arg, String name) {
    return new Key(name, arg, false, false);
  }

  private static Key exact() {
    return optional(Arg.EXACT, "exact");
  }

  private static Key negated() {
    return optional(Arg.NEGATED, "inverse");
  }

  private static Key force() {
    return optional(Arg.FORCE, "force");
  }

  private static Key httpCredentials() {
    return optional(Arg.HTTP_CREDENTIALS, "http_credentials");
  }

  private static Key held() {
    return optional(Arg.HELD_KEYS, "touches");
  }

  private static Key secretName() {
    return required(Arg.SECRET_NAME, "secret_cle");
  }

  private static Key interval() {
    return optional(Arg.CAPTURE_INTERVAL, "interval_capture");
  }
}
