package io.diwall.core.guard;

import io.diwall.core.config.Settings;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.secrets.detection.FieldJudge;
import io.diwall.core.secrets.known.KnownSecrets;
import java.util.function.Consumer;

/** The guards of one browser context, which share what is known to be secret. */
public record Guards(
    KnownSecrets secrets,
    TextGuard text,
    Credentials credentials,
    NewSecrets newSecrets,
    PlaintextCheck plaintext) {
  public static Guards create(Settings.Guards settings, Consumer<String> warn) {
    var secrets = new KnownSecrets(settings.sensitiveWords());
    var credentials = new Credentials(settings, secrets, warn);
    return new Guards(
        secrets,
        new TextGuard(secrets, settings),
        credentials,
        new NewSecrets(credentials, secrets),
        new PlaintextCheck(new FieldJudge(secrets.words(), settings.exemptFields())));
  }
}
