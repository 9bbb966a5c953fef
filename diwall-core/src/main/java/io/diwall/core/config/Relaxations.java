package io.diwall.core.config;

/** What a host can allow a model. Each is in force exactly when it is on the run's record. */
public final class Relaxations {
  public static final String SCRIPTS = "allowScripts";
  public static final String SECRETS_IN_ANY_FIELD = "insecureAllowSecretsInAnyField";

  private Relaxations() {}
}
