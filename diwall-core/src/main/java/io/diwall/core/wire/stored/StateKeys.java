package io.diwall.core.wire.stored;

/** The keys of checkpoints and saved logins. */
public final class StateKeys {
  public static final String COMPLETED_STEPS = "actions_completees";
  public static final String STEPS_DIGEST = "empreinte_scenario";
  public static final String VALUES_DIGEST = "empreinte_valeurs";
  public static final String SEALED = "chiffre";
  public static final String SECRETS_USED = "secrets_utilises";
  public static final String SAVED_AT_URL = "url_au_moment_sauvegarde";
  public static final String SAVED_AT_TIME = "horodatage_iso";

  /** Of a file in a secrets folder. */
  public static final String ALLOWED_ORIGINS = "origines_autorisees";

  private StateKeys() {}
}
