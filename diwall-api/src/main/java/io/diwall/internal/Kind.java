package io.diwall.internal;

import static io.diwall.internal.Kind.Impact.ACTIVATES;
import static io.diwall.internal.Kind.Impact.LOADS;
import static io.diwall.internal.Kind.Impact.LOOKS;
import static io.diwall.internal.Kind.Impact.WRITES;
import static io.diwall.internal.Kind.Targeting.NONE;
import static io.diwall.internal.Kind.Targeting.OPTIONAL;
import static io.diwall.internal.Kind.Targeting.REQUIRED;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The one description of each kind of step. Files, their schema, parameters, exports and caps all
 * follow it, and the core does not compile until each kind has a handler.
 */
public enum Kind {
  NAVIGATE(LOADS, NONE, "naviguer", Arg.URL.required("url")),
  BACK(LOADS, NONE, "reculer"),
  FORWARD(LOADS, NONE, "avancer"),
  RELOAD(LOADS, NONE, "recharger"),
  CLICK(
      ACTIVATES,
      REQUIRED,
      "cliquer cliquer_som cliquer_iframe",
      force(),
      Arg.DOM_FALLBACK.optional("repli_js"),
      held()),
  DOUBLE_CLICK(ACTIVATES, REQUIRED, "double_cliquer", force(), held()),
  RIGHT_CLICK(ACTIVATES, REQUIRED, "cliquer_droit", force(), held()),
  CLICK_DESCRIBED(ACTIVATES, NONE, "cliquer_visuel", Arg.TEXT.required("description")),
  HOVER(LOOKS, REQUIRED, "survoler"),
  DRAG(WRITES, REQUIRED, "glisser", Arg.DROP_TARGET.required("vers"), held()),
  FILL(
      WRITES,
      REQUIRED,
      "remplir remplir_som remplir_iframe",
      Arg.TEXT.required("valeur").orEmpty(),
      Arg.SECRET_NAME.optional("secret_cle"),
      Arg.DUMMY.optional("factice")),
  FILL_SECRET(FILL),
  FILL_TOTP(FILL),
  FILL_NEW_PASSWORD(
      WRITES, REQUIRED, "generer_mot_de_passe", secretName(), Arg.LENGTH.optional("longueur")),
  FILL_REPLACEMENT(WRITES, REQUIRED, "generer_remplacement", secretName()),
  CONFIRM_REPLACEMENT(LOOKS, NONE, "confirmer_remplacement", secretName()),
  FILL_NTFY_CODE(WRITES, REQUIRED, "attendre_mfa_ntfy"),
  STORE_SECRET(LOOKS, REQUIRED, "stocker_secret", secretName()),
  TYPE(WRITES, NONE, "taper", Arg.TEXT.required("texte").orEmpty()),
  PRESS(ACTIVATES, OPTIONAL, "presser", Arg.KEY.required("touche")),
  SELECT(WRITES, REQUIRED, "choisir", Arg.OPTIONS.required("options").orEmpty()),
  CHECK(WRITES, REQUIRED, "cocher"),
  UNCHECK(WRITES, REQUIRED, "decocher"),
  SCROLL(
      LOOKS,
      OPTIONAL,
      "defiler",
      Arg.PIXELS.optional("px"),
      Arg.PIXELS_X.optional("px_x"),
      Arg.TARGET.optional("conteneur")),
  SCROLL_TO(SCROLL),
  UPLOAD(WRITES, REQUIRED, "televerser", Arg.FILES.required("fichiers").orEmpty()),
  DOWNLOAD(WRITES, REQUIRED, "telecharger"),
  ACCEPT_DIALOG(WRITES, NONE, "accepter_dialogue", Arg.TEXT.optional("texte").orEmpty()),
  DISMISS_DIALOG(LOOKS, NONE, "refuser_dialogue"),
  OPEN_TAB(LOADS, NONE, "ouvrir_onglet", Arg.URL.required("url")),
  SWITCH_TAB(LOOKS, NONE, "changer_onglet", Arg.TAB.required("onglet")),
  CLOSE_TAB(LOOKS, NONE, "fermer_onglet"),
  READ(LOOKS, REQUIRED, "lire"),
  READ_TABLE(LOOKS, REQUIRED, "lire_tableau"),
  EVALUATE(
      WRITES,
      NONE,
      "evaluer",
      Arg.SCRIPT.required("script"),
      Arg.EXPECTED_JSON.optional("attendu"),
      Arg.EXPECTED_PART.optional("contient").orEmpty(),
      Arg.EXPECTED_MATCH.optional("motif").orEmpty()),
  CAPTURE(LOOKS, NONE, "capturer", Arg.NAME.required("nom"), Arg.MARKED.optional("som")),
  HIDE_OVERLAY(LOOKS, REQUIRED, "nettoyer_overlay"),
  PAUSE(LOOKS, NONE, "pause", Arg.DELAY.required("ms").orEmpty(), interval()),
  WAIT_FOR(LOOKS, REQUIRED, "attendre attendre_selecteur_present", interval()),
  WAIT_FOR_ABSENCE(
      LOOKS,
      REQUIRED,
      "attendre_absence",
      Arg.DELAY.optional("delai_initial_ms").orEmpty(),
      interval()),
  WAIT_FOR_URL(
      LOOKS,
      NONE,
      "attendre_url",
      Arg.URL_GLOB.required("motif"),
      Arg.AFTER_CHANGE.optional("attendre_changement"),
      interval()),
  WAIT_FOR_NETWORK_IDLE(LOOKS, NONE, "attendre_reseau_calme attendre_navigation", interval()),
  EXPECT_VISIBLE(LOOKS, REQUIRED, "verifier_visible", negated()),
  EXPECT_HIDDEN(LOOKS, REQUIRED, "verifier_absent", negated()),
  EXPECT_COUNT(LOOKS, REQUIRED, "verifier_nombre", Arg.COUNT.required("nombre"), negated()),
  EXPECT_TEXT(LOOKS, REQUIRED, "verifier_texte", Arg.TEXT.required("texte"), exact(), negated()),
  EXPECT_MATCH(
      LOOKS, REQUIRED, "verifier_motif", Arg.PATTERN.required("motif"), exact(), negated()),
  EXPECT_TEXTS(
      LOOKS,
      REQUIRED,
      "verifier_textes",
      Arg.TEXTS.required("textes").orEmpty(),
      exact(),
      negated()),
  EXPECT_VALUE(
      LOOKS,
      REQUIRED,
      "verifier_valeur",
      Arg.TEXT.required("valeur").orEmpty(),
      exact(),
      negated()),
  EXPECT_ATTRIBUTE(
      LOOKS,
      REQUIRED,
      "verifier_attribut",
      Arg.NAME.required("attribut"),
      Arg.TEXT.required("valeur").orEmpty(),
      exact(),
      negated()),
  EXPECT_CHECKED(LOOKS, REQUIRED, "verifier_coche", negated()),
  EXPECT_UNCHECKED(LOOKS, REQUIRED, "verifier_decoche", negated()),
  EXPECT_ENABLED(LOOKS, REQUIRED, "verifier_actif", negated()),
  EXPECT_DISABLED(LOOKS, REQUIRED, "verifier_inactif", negated()),
  EXPECT_URL(LOOKS, NONE, "verifier_url", Arg.URL_GLOB.required("motif"), exact(), negated()),
  EXPECT_TITLE(LOOKS, NONE, "verifier_titre", Arg.TEXT.required("texte"), exact(), negated());

  /** What a step is meant to do to the site. */
  public enum Impact {
    LOOKS,
    LOADS,
    WRITES,
    /** Writes, and is the usual way to another page. */
    ACTIVATES
  }

  /** Whether a step names an element. */
  public enum Targeting {
    NONE,
    OPTIONAL,
    REQUIRED
  }

  /** The keys that every kind takes. */
  public static final List<Arg.Key> COMMON_KEYS =
      List.of(
          Arg.TIMEOUT.optional("timeout_ms"),
          Arg.ACCOUNT.optional("compte"),
          Arg.HIDE.optional("masquer"),
          Arg.STORE_TARGET.optional("stocker_cible"),
          Arg.STORE_NAME.optional("stocker_cle"));

  public final Impact impact;
  public final Targeting targeting;

  /** Its names in a file, the usual one first. */
  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list, like the next.
  public final List<String> fileTypes;

  @SuppressWarnings("ImmutableEnumChecker")
  public final List<Arg.Key> keys;

  Kind(Impact impact, Targeting targeting, String fileTypes, Arg.Key... keys) {
    this.impact = impact;
    this.targeting = targeting;
    this.fileTypes = List.of(fileTypes.split(" "));
    this.keys = List.of(keys);
  }

  /** A kind that a file writes as another, and tells apart by its values. */
  Kind(Kind writtenAs) {
    this(
        writtenAs.impact,
        writtenAs.targeting,
        String.join(" ", writtenAs.fileTypes),
        writtenAs.keys.toArray(Arg.Key[]::new));
  }

  /** The first kind that has this name in a file. */
  public static Optional<Kind> inFile(String type) {
    return Stream.of(values()).filter(kind -> kind.fileTypes.contains(type)).findFirst();
  }

  public boolean takes(Arg<?> arg) {
    return keys.stream().anyMatch(key -> key.arg().equals(arg));
  }

  /** Whether the mouse goes to its targets, which may then be points. */
  public boolean takesPoints() {
    return takes(Arg.HELD_KEYS) || this == HOVER || this == SCROLL;
  }

  public boolean writes() {
    return impact == WRITES || impact == ACTIVATES;
  }

  /** The name that hosts see, as {@code Action.type()}. */
  public String type() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static Arg.Key exact() {
    return Arg.EXACT.optional("exact");
  }

  private static Arg.Key negated() {
    return Arg.NEGATED.optional("inverse");
  }

  private static Arg.Key force() {
    return Arg.FORCE.optional("force");
  }

  private static Arg.Key held() {
    return Arg.HELD_KEYS.optional("touches");
  }

  private static Arg.Key secretName() {
    return Arg.SECRET_NAME.required("secret_cle");
  }

  private static Arg.Key interval() {
    return Arg.CAPTURE_INTERVAL.optional("interval_capture");
  }
}
