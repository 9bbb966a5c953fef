package io.diwall;

import java.lang.reflect.Field;
import java.util.Arrays;

/**
 * The codes of {@link Failure} and {@link DiwallException}: {@code erreur} in JSON. More may come.
 * Each has its cause, and then its fix.
 */
public final class ErrorCodes {
  /**
   * A step holds a secret as plain text: a literal aimed at a sensitive field, or a secret inside a
   * script.
   *
   * <p>Store the value with {@code diwall vault put}, and name it in {@code fillSecret}. For a
   * value that is no secret, such as a wrong password in a test, use {@code fillDummy}.
   */
  public static final String PLAINTEXT_SECRET = "action_secret_en_clair";

  /**
   * The URL does not start with http or https, or has a user name or password in it.
   *
   * <p>Give a plain web address. For HTTP Basic, store the login in the vault and use {@code
   * withHttpCredentials}.
   */
  public static final String URL_FORBIDDEN = "url_scheme_interdit";

  /**
   * The browser was sent to an origin that is not on the allow-list.
   *
   * <p>If you trust that origin, add it with {@code allowOrigins} or {@code --allow-origin}.
   */
  public static final String ORIGIN_NOT_ALLOWED = "origine_interdite";

  /**
   * The vault cannot be opened, refuses this origin, or could not get a value from a linked
   * password manager.
   *
   * <p>Check the vault's path, and give its passphrase or its {@code --key-file}. Mount an
   * encrypted secrets folder, or unlock the password manager. {@code diwall doctor} checks the
   * default vault.
   */
  public static final String SECRETS_CLOSED = "secrets_fermes";

  /**
   * The vault has no such secret for this origin, or the secret cannot be used or stored as the
   * step asks.
   *
   * <p>Compare the origin in the message with {@code diwall vault list}: the scheme, host and port
   * must all match. Add what is missing with {@code diwall vault put}.
   */
  public static final String SECRETS_ERROR = "secrets_erreur";

  /**
   * A step needs a secret, and no vault is configured.
   *
   * <p>Create one with {@code diwall vault create}, or name one with {@code --vault} or {@code
   * RunnerBuilder.vault}.
   */
  public static final String SECRETS_NOT_CONFIGURED = "secrets_non_configures";

  /**
   * The scenario is malformed.
   *
   * <p>Correct the line and step that the message names.
   */
  public static final String SCENARIO_INVALID = "scenario_invalide";

  /**
   * Sub-scenarios are nested too deep, or include each other.
   *
   * <p>Remove the cycle, or move the steps of a deeply nested file into the file that includes it.
   */
  public static final String SUB_SCENARIOS_TOO_DEEP = "profondeur_max_chainages";

  /**
   * The action is malformed, or cannot be applied to what it found, such as text for a checkbox.
   *
   * <p>Choose the action that suits the element, or another target. The message says what was
   * found.
   */
  public static final String ACTION_INVALID = "action_invalide";

  /**
   * Two options contradict each other.
   *
   * <p>Remove one of the options that the message names.
   */
  public static final String INCOMPATIBLE_OPTIONS = "arguments_incompatibles";

  /**
   * The configuration file cannot be read, or has a bad value.
   *
   * <p>Correct the file and key that the message names, then run {@code diwall doctor}.
   */
  public static final String CONFIG_INVALID = "configuration_invalide";

  /**
   * A file does not exist.
   *
   * <p>Check the path. A relative path starts at the process's working folder.
   */
  public static final String FILE_NOT_FOUND = "fichier_introuvable";

  /**
   * A path lies outside the folders that are allowed for it.
   *
   * <p>For an upload, allow the folder with {@code allowUploadsFrom} or {@code --upload-dir}. For
   * another file, choose a path in a folder of your own, without {@code ..} in it.
   */
  public static final String PATH_REFUSED = "chemin_sensible_refuse";

  /**
   * A saved login, checkpoint, journal or reference cannot be read, or no longer fits the scenario.
   *
   * <p>Check the file's permissions, and open the vault that it was saved with. If that does not
   * help, save it again.
   */
  public static final String STATE_UNREADABLE = "reference_illisible";

  /**
   * A file could not be written.
   *
   * <p>Free some space on the disk, or correct the permissions of the folder that the message
   * names.
   */
  public static final String WRITE_FAILED = "ecriture_echouee";

  /**
   * A file, page, message or result is larger than Diwall accepts.
   *
   * <p>The message names the limit. Ask for a smaller part, or raise the limit where it has an
   * option.
   */
  public static final String LIMIT_EXCEEDED = "limite_depassee";

  /**
   * The run reached its cap on pages or actions, and its remaining steps were skipped.
   *
   * <p>Raise {@code maxPages} or {@code maxActions} ({@code --max-pages}, {@code --max-actions}),
   * or go on from a checkpoint.
   */
  public static final String CAP_REACHED = "plafond_atteint";

  /**
   * No visible element matched the target before the step's deadline.
   *
   * <p>Look at the step's capture to see which page was shown. Correct the target, or give a slow
   * page a longer timeout.
   */
  public static final String TARGET_NOT_FOUND = "cible_introuvable";

  /**
   * Several elements match the target.
   *
   * <p>The message lists them. Narrow the target with {@code inRow}, {@code within}, {@code nth} or
   * {@code exactly}.
   */
  public static final String TARGET_AMBIGUOUS = "cible_ambigue";

  /**
   * Another element, such as a dialog or a cookie banner, lies over the target.
   *
   * <p>Close that element first, or hide it with {@code hideOverlay}.
   */
  public static final String TARGET_COVERED = "cible_couverte";

  /**
   * The target stayed disabled or read-only until the step's deadline.
   *
   * <p>First do what enables it, such as filling in a required field.
   */
  public static final String TARGET_DISABLED = "cible_inactive";

  /**
   * The element with this mark is gone, or the number was never given out.
   *
   * <p>Observe the page again, and use a mark from that observation.
   */
  public static final String MARK_STALE = "marque_perimee";

  /**
   * The list has no such option.
   *
   * <p>Choose one of the options that the message lists.
   */
  public static final String OPTION_NOT_FOUND = "option_introuvable";

  /**
   * The browser refused to submit a form, because one of its fields is invalid.
   *
   * <p>Correct the field that the message names, and submit again.
   */
  public static final String FORM_INVALID = "formulaire_invalide";

  /**
   * The page did not keep the value or state that the step gave it.
   *
   * <p>Compare what was expected with what was found. The field may limit its length or want
   * another format.
   */
  public static final String NO_EFFECT = "action_sans_effet";

  /**
   * An expectation or assertion did not hold before its deadline.
   *
   * <p>Compare what was expected with what was found. If Diwall masks the text in question, test
   * something that is not secret.
   */
  public static final String EXPECTATION_FAILED = "assertion_echouee";

  /**
   * The step's deadline passed.
   *
   * <p>Give the step or the runner a longer {@code timeout} ({@code --timeout}). The step may have
   * reached the site, so check before you repeat it.
   */
  public static final String TIMEOUT = "delai_depasse";

  /**
   * The page could not be loaded.
   *
   * <p>Check the address, that the site is running, and any proxy. The message gives the browser's
   * reason.
   */
  public static final String NAVIGATION_FAILED = "navigation_echouee";

  /**
   * The download did not start, stalled or was too slow.
   *
   * <p>Check that the target starts a download, and give a large file a longer timeout.
   */
  public static final String DOWNLOAD_FAILED = "telechargement_echoue";

  /**
   * The script of an {@code evaluate} step threw an exception.
   *
   * <p>Correct the script. The message has the error, with secrets removed.
   */
  public static final String SCRIPT_FAILED = "script_echoue";

  /**
   * A step has a script, and scripts are turned off.
   *
   * <p>Use an action such as {@code read} in its place, or remove {@code disableScripts} or {@code
   * --no-scripts}.
   */
  public static final String SCRIPTS_DISABLED = "evaluer_desactive";

  /**
   * A browser dialog, such as a confirmation, needs an answer.
   *
   * <p>In a session, answer it with {@code acceptDialog} or {@code dismissDialog}. In a scenario,
   * put that action before the step that opens the dialog.
   */
  public static final String DIALOG_OPEN = "dialogue_ouvert";

  /**
   * A hook of the host refused the action.
   *
   * <p>The message gives the reason. If the action should be allowed, change the hook or do the
   * step yourself.
   */
  public static final String REFUSED_BY_HOST = "action_refusee";

  /**
   * The request gate refused a request that the step made. That request was not sent.
   *
   * <p>If it should be sent, add an allow rule or answer yes when asked. If it carries a secret to
   * another site, use {@code diwall vault allow}.
   */
  public static final String REQUEST_REFUSED = "requete_refusee";

  /**
   * A rules file is malformed.
   *
   * <p>Correct the line that the message names. {@code diwall rules check FILE} checks the file
   * without a run.
   */
  public static final String RULES_INVALID = "regles_invalides";

  /**
   * Diwall could not be sure that every secret in the capture was masked, so it kept the capture
   * back.
   *
   * <p>Wait until the page stops changing, and try again. If you added a {@code Masker}, check that
   * it does not throw.
   */
  public static final String CAPTURE_WITHHELD = "capture_masquage_echoue";

  /**
   * Diwall could not be sure that the page's text was free of secrets, so it kept the text back.
   *
   * <p>Wait until the page has loaded, and try again. If you added a {@code Masker} or a {@code
   * Sanitiser}, check that it does not throw.
   */
  public static final String TREE_WITHHELD = "a11y_redaction_echouee";

  /**
   * No browser is installed, or it does not start.
   *
   * <p>Install Chrome or Chromium, or name one in {@code DIWALL_BROWSER}. {@code diwall doctor}
   * says what is missing.
   */
  public static final String BROWSER_MISSING = "navigateur_introuvable";

  /**
   * The browser or its driver died or stopped answering.
   *
   * <p>Open a new session or run again, and Diwall starts another browser. If it happens often,
   * check the machine's free memory.
   */
  public static final String BROWSER_LOST = "navigateur_perdu";

  /**
   * The tab crashed or was closed.
   *
   * <p>Navigate to the page again. The session and its login go on.
   */
  public static final String TAB_LOST = "onglet_perdu";

  /**
   * Every browser stayed busy for the whole waiting time.
   *
   * <p>Close the sessions that you no longer need, or raise {@code maxBrowsers} or {@code
   * maxWaitForBrowser}.
   */
  public static final String POOL_EXHAUSTED = "navigateurs_occupes";

  /**
   * The session was closed because it was idle for too long.
   *
   * <p>Open a new session, or raise {@code sessionIdleLimit}.
   */
  public static final String SESSION_EXPIRED = "session_expiree";

  /**
   * The calling thread was interrupted, or the session was closed during the call.
   *
   * <p>Nothing needs repair if you meant to cancel. The step may have reached the site, so check
   * before you repeat it.
   */
  public static final String INTERRUPTED = "interrompu";

  /**
   * The {@code DEBUG} variable would make Playwright print secrets, so no browser was started.
   *
   * <p>Unset {@code DEBUG}, or remove {@code pw:channel} from it.
   */
  public static final String UNSAFE_DEBUG = "debogage_dangereux";

  /**
   * A step needs an optional library, a model or a service that is not set up, or Playwright has a
   * version that Diwall cannot drive.
   *
   * <p>Add the dependency or the setting that the message names.
   */
  public static final String DEPENDENCY_MISSING = "dependance_manquante";

  /**
   * The vision model could not be reached, or its reply is unusable.
   *
   * <p>Check that its server is running and has the model. {@code diwall vision-check} tries a
   * model on known pages.
   */
  public static final String VISION_FAILED = "vision_echouee";

  /**
   * The mail server could not be read, or no new message had exactly one code or link.
   *
   * <p>Check the address, password and sender that you gave to {@code diwall vault mailbox}. Give
   * slow mail a longer timeout.
   */
  public static final String MAIL_FAILED = "courriel_echoue";

  /**
   * The ntfy server could not be reached, or refused the request.
   *
   * <p>Check the topic's address, and the access token in {@code DIWALL_NTFY_TOKEN}.
   */
  public static final String NTFY_FAILED = "ntfy_echoue";

  /**
   * The watch has no reference to compare with yet.
   *
   * <p>Save one with {@code saveReference} or {@code --save-reference}, under the same address and
   * name.
   */
  public static final String REFERENCE_MISSING = "reference_absente";

  /**
   * No change has been reported since the reference was saved.
   *
   * <p>Check the page first, or save a new reference.
   */
  public static final String NO_CHANGE_TO_ACCEPT = "aucun_changement";

  /**
   * An image is not a PNG, is damaged or is too large.
   *
   * <p>Save the image again as a PNG.
   */
  public static final String IMAGE_UNREADABLE = "image_illisible";

  /**
   * A watched site did not answer, answered with an HTTP error, or did not finish loading.
   *
   * <p>Check the address and the site, and try again later. The reference has not changed.
   */
  public static final String SITE_UNAVAILABLE = "site_indisponible";

  /**
   * A web application firewall answered in place of a watched page.
   *
   * <p>Check less often, or ask the site to let you in. If that page is the one that you want, use
   * {@code --ignore-waf}.
   */
  public static final String WAF_BLOCKED = "waf_bloquant";

  /**
   * The login of a watched page failed or has expired.
   *
   * <p>Check the password in the vault, or save the login again.
   */
  public static final String LOGIN_LOST = "connexion_perdue";

  /**
   * Diwall, or code that the host plugged in, threw an unexpected exception.
   *
   * <p>The message names its class and place. Correct your code if it is there, and otherwise
   * report the fault.
   */
  public static final String INTERNAL = "erreur_interne";

  /**
   * The step needed the owner's approval. The owner said no, did not answer in time, or could not
   * be asked.
   *
   * <p>Set an {@code Approver} or use {@code --console}, and answer yes. The message also names the
   * setting that allows the step beforehand.
   */
  public static final String NOT_APPROVED = "accord_refuse";

  /**
   * The owner stopped the session in the console, or took over and never handed back.
   *
   * <p>Ask the owner before you open a new session.
   */
  public static final String STOPPED_BY_OWNER = "arret_par_proprietaire";

  /**
   * The owner has taken over, so the session is paused.
   *
   * <p>Wait until the owner presses Hand back in the console, then call again.
   */
  public static final String OWNER_HAS_THE_PAGE = "proprietaire_aux_commandes";

  /**
   * The owner took over after the agent last saw the page, so the agent's action was not done.
   *
   * <p>Observe the page again, and choose the action anew.
   */
  public static final String OWNER_STEPPED_IN = "proprietaire_intervenu";

  private ErrorCodes() {}

  /** Returns where the manual explains a code, as a path in Diwall's checkout or archive. */
  public static String manualEntry(String code) {
    return "docs/reference/errors.md#" + code;
  }

  /** A line for the end of a message. A host's own code has no entry, and gets none. */
  static String helpLine(String code) {
    boolean own = Arrays.stream(ErrorCodes.class.getFields()).anyMatch(field -> holds(field, code));
    return own ? "\n  Help:     " + manualEntry(code) : "";
  }

  private static boolean holds(Field constant, String code) {
    try {
      return code.equals(constant.get(null));
    } catch (IllegalAccessException impossible) {
      return false;
    }
  }
}
