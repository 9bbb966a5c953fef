package io.diwall;

/**
 * The codes of {@link Failure} and {@link DiwallException}: {@code erreur} in JSON. More may come.
 */
public final class ErrorCodes {
  /** A literal that should be in the vault was aimed at a sensitive field, or sits in a script. */
  public static final String PLAINTEXT_SECRET = "action_secret_en_clair";

  /** The URL is not http or https, or carries credentials. */
  public static final String URL_FORBIDDEN = "url_scheme_interdit";

  /** The origin is not on the allow-list. */
  public static final String ORIGIN_NOT_ALLOWED = "origine_interdite";

  /** The vault cannot be opened, or refuses this origin. */
  public static final String SECRETS_CLOSED = "secrets_fermes";

  /** The secret is unknown or unusable, or cannot be stored. */
  public static final String SECRETS_ERROR = "secrets_erreur";

  /** A secret is needed and no vault is configured. */
  public static final String SECRETS_NOT_CONFIGURED = "secrets_non_configures";

  /** The scenario is malformed. */
  public static final String SCENARIO_INVALID = "scenario_invalide";

  /** Sub-scenarios are nested too deep, or include each other. */
  public static final String SUB_SCENARIOS_TOO_DEEP = "profondeur_max_chainages";

  /** The action cannot be applied to what it found. */
  public static final String ACTION_INVALID = "action_invalide";

  /** Options contradict each other. */
  public static final String INCOMPATIBLE_OPTIONS = "arguments_incompatibles";

  /** The configuration file cannot be read, or has a bad value. */
  public static final String CONFIG_INVALID = "configuration_invalide";

  /** A file does not exist. */
  public static final String FILE_NOT_FOUND = "fichier_introuvable";

  /** A path lies outside the folders allowed for it. */
  public static final String PATH_REFUSED = "chemin_sensible_refuse";

  /** A saved login, checkpoint or reference cannot be read. */
  public static final String STATE_UNREADABLE = "reference_illisible";

  /** A file could not be written. */
  public static final String WRITE_FAILED = "ecriture_echouee";

  /** A documented limit was passed. */
  public static final String LIMIT_EXCEEDED = "limite_depassee";

  /** A cap on pages or actions ended the run early. */
  public static final String CAP_REACHED = "plafond_atteint";

  /** No visible element matches the target. */
  public static final String TARGET_NOT_FOUND = "cible_introuvable";

  /** Several elements match the target. */
  public static final String TARGET_AMBIGUOUS = "cible_ambigue";

  /** Another element lies over the target. */
  public static final String TARGET_COVERED = "cible_couverte";

  /** The target is disabled or read-only. */
  public static final String TARGET_DISABLED = "cible_inactive";

  /** The mark's element is gone, or the number was never given. */
  public static final String MARK_STALE = "marque_perimee";

  /** The list has no such option. */
  public static final String OPTION_NOT_FOUND = "option_introuvable";

  /** The browser refused to submit a form with an invalid field. */
  public static final String FORM_INVALID = "formulaire_invalide";

  /** The page did not take the value or state that it was given. */
  public static final String NO_EFFECT = "action_sans_effet";

  /** An expectation or assertion does not hold. */
  public static final String EXPECTATION_FAILED = "assertion_echouee";

  /** The step's deadline passed. */
  public static final String TIMEOUT = "delai_depasse";

  /** The page could not be loaded. */
  public static final String NAVIGATION_FAILED = "navigation_echouee";

  /** The download did not complete. */
  public static final String DOWNLOAD_FAILED = "telechargement_echoue";

  /** A script threw. */
  public static final String SCRIPT_FAILED = "script_echoue";

  /** Scripts are turned off. */
  public static final String SCRIPTS_DISABLED = "evaluer_desactive";

  /** A native dialog is waiting for an answer. */
  public static final String DIALOG_OPEN = "dialogue_ouvert";

  /** The host's hook refused the action. */
  public static final String REFUSED_BY_HOST = "action_refusee";

  /** The request gate refused a request that the step made. */
  public static final String REQUEST_REFUSED = "requete_refusee";

  /** A rules file is malformed. */
  public static final String RULES_INVALID = "regles_invalides";

  /** The capture could not be masked, and was withheld. */
  public static final String CAPTURE_WITHHELD = "capture_masquage_echoue";

  /** The page's text could not be cleaned, and was withheld. */
  public static final String TREE_WITHHELD = "a11y_redaction_echouee";

  /** No browser is installed, or it does not start. */
  public static final String BROWSER_MISSING = "navigateur_introuvable";

  /** The browser or its driver died or stopped answering. */
  public static final String BROWSER_LOST = "navigateur_perdu";

  /** The tab crashed or closed. */
  public static final String TAB_LOST = "onglet_perdu";

  /** Every browser stayed busy for the whole waiting time. */
  public static final String POOL_EXHAUSTED = "navigateurs_occupes";

  /** The session was closed after lying idle. */
  public static final String SESSION_EXPIRED = "session_expiree";

  /** The calling thread was interrupted. */
  public static final String INTERRUPTED = "interrompu";

  /** A debug setting would print secrets. */
  public static final String UNSAFE_DEBUG = "debogage_dangereux";

  /** An optional library, model or service is not configured. */
  public static final String DEPENDENCY_MISSING = "dependance_manquante";

  /** The vision model failed, or its reply is unusable. */
  public static final String VISION_FAILED = "vision_echouee";

  /** The mail server could not be read, or no message gave one code. */
  public static final String MAIL_FAILED = "courriel_echoue";

  /** The ntfy server could not be reached, or refused. */
  public static final String NTFY_FAILED = "ntfy_echoue";

  /** The watch has no reference yet. */
  public static final String REFERENCE_MISSING = "reference_absente";

  /** No change has been reported since the reference was saved. */
  public static final String NO_CHANGE_TO_ACCEPT = "aucun_changement";

  /** An image is not a PNG, is corrupt or is too large. */
  public static final String IMAGE_UNREADABLE = "image_illisible";

  /** A watched site did not answer, or answered with an HTTP error. */
  public static final String SITE_UNAVAILABLE = "site_indisponible";

  /** A web application firewall answered in place of a watched page. */
  public static final String WAF_BLOCKED = "waf_bloquant";

  /** The login of a watched page failed or has expired. */
  public static final String LOGIN_LOST = "connexion_perdue";

  /** A fault in Diwall or in code that the host plugged in. */
  public static final String INTERNAL = "erreur_interne";

  /** The step needed the owner's yes, and did not get it. */
  public static final String NOT_APPROVED = "accord_refuse";

  /** The owner stopped the session in the console, or took over and never handed back. */
  public static final String STOPPED_BY_OWNER = "arret_par_proprietaire";

  /** The session is paused until its owner hands back. */
  public static final String OWNER_HAS_THE_PAGE = "proprietaire_aux_commandes";

  /** The owner had the page after the agent last saw it, so the agent's action was not done. */
  public static final String OWNER_STEPPED_IN = "proprietaire_intervenu";

  private ErrorCodes() {}
}
