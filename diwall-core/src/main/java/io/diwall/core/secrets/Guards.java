package io.diwall.core.secrets;

import io.diwall.core.config.Settings;
import java.util.function.Consumer;

/** The guards of one browser context, which share what is known to be secret. */
public record Guards(
    KnownSecrets secrets, Cleaner cleaner, Credentials credentials, PlaintextCheck plaintext) {
  public static Guards create(Settings settings, Consumer<String> warn) {
    var secrets = new KnownSecrets(settings.sensitiveWords);
    return new Guards(
        secrets,
        new Cleaner(secrets, settings),
        new Credentials(settings, secrets, warn),
        new PlaintextCheck(new FieldJudge(secrets.words(), settings.exemptFields)));
  }
}
