package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.ntfy.NtfyCodes;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Typing what the agent may not see. */
record SecretSteps(
    BrowsingContext browser, SecretFields fields, Guards guards, Settings.Steps settings) {
  private static final Duration NTFY_WAIT = Duration.ofMinutes(2);

  private enum Outcome {
    TAKEN,
    CLEARED,
    SHORT,
    FOCUS,
    REFUSED,
    CUT
  }

  void fillSecret(Step step) {
    SecretFields.Focused field = fields.focus(step.target());
    VaultEntry entry = named(step, field);
    type(
        step,
        field,
        guards.credentials().release(entry, fields.destination(step, field, SecretFit.of(entry))),
        false);
  }

  void fillTotp(Step step) {
    SecretFields.Focused field = fields.focus(step.target());
    VaultEntry seed =
        guards
            .credentials()
            .seedEntry(field.origin(), step.account(), step.action.find(Arg.SECRET_NAME));
    // Whether a password can serve as a seed would tell which characters it has.
    if (step.fromModel && SecretFit.of(seed) != SecretFit.KEY) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a TOTP seed",
          seed + ", which is none",
          "Nothing was typed. Call list_secrets.");
    }
    type(
        step,
        field,
        guards
            .credentials()
            .totpCode(
                seed,
                fields.destination(step, field, SecretFit.SHORT_TEXT),
                time -> awaitCode(step, time)),
        true);
  }

  private void awaitCode(Step step, Instant time) {
    Duration wait = Duration.between(Instant.now(), time);
    if (!wait.isNegative()) {
      step.note(
          "the current code was used already, so this waited %s s for the next",
          CleanText.of(wait.toSeconds() + 1));
      browser.sleep(Deadline.in(wait));
      browser.renewDeadline(browser.deadline().length());
    }
  }

  void fillNewPassword(Step step) {
    SecretFields.Focused field = fields.focus(step.target());
    VaultEntry entry =
        NewSecrets.entry(field.origin(), step.account(), step.action.get(Arg.SECRET_NAME));
    Destination to = fields.destination(step, field, SecretFit.PASSWORD);
    String password;
    if (guards.credentials().entries(field.origin()).contains(entry)) {
      step.note(
          "the vault already held %s, so that value was typed and none was generated",
          guards.text().own(entry.name()).quoted(200));
      password = guards.credentials().release(named(step, field), to);
    } else {
      VaultEntry secret = entry.ofKind(VaultEntry.Kind.SECRET);
      password = guards.newSecrets().generate(secret, step.action.find(Arg.LENGTH), to);
      step.noteStored(guards.text().own(entry.toString()));
    }
    type(step, field, password, false);
  }

  void fillReplacement(Step step) {
    SecretFields.Focused field = fields.focus(step.target());
    VaultEntry entry = named(step, field);
    type(
        step,
        field,
        guards.newSecrets().replacement(entry, fields.destination(step, field, SecretFit.PASSWORD)),
        false);
    step.note(
        "the new value is pending: %s gives the old one until the replacement is confirmed",
        guards.text().own(entry.name()).quoted(200));
  }

  void fillNtfyCode(Step step) {
    String server =
        Optional.ofNullable(settings.ntfyServer())
            .or(() -> Environment.current().ntfyServer())
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.DEPENDENCY_MISSING,
                        "an ntfy server",
                        "none is named",
                        "Set ntfyServer on the runner, or DIWALL_NTFY_URL."));
    SecretFields.Focused field =
        browser.within(Deadline.in(settings.timeout()), () -> fields.focus(step.target()));
    String topic = guards.credentials().release(field.origin(), step.account(), "ntfy_topic");
    Optional<String> token =
        guards.credentials().has(field.origin(), "ntfy_token")
            ? Optional.of(
                guards.credentials().release(field.origin(), step.account(), "ntfy_token"))
            : Environment.current().ntfyToken();
    String code =
        NtfyCodes.await(
            server,
            topic,
            token.map(text -> Secret.copyOf(text.toCharArray())).orElse(null),
            step.action.find(Arg.TIMEOUT).orElse(NTFY_WAIT));
    guards.secrets().addSecret(code, VaultEntry.of(field.origin(), "ntfy_code"));
    browser.renewDeadline(settings.timeout());
    type(step, field, code, true);
  }

  private VaultEntry named(Step step, SecretFields.Focused field) {
    return guards
        .credentials()
        .entry(field.origin(), step.account(), step.action.get(Arg.SECRET_NAME));
  }

  /** The call goes to the document whose origin was checked, or nowhere. */
  private void type(Step step, SecretFields.Focused field, String value, boolean isCode) {
    step.acted = true;
    // Some pages wipe a value that no real key came before. This one says nothing of the secret.
    browser.tab().input().press("Shift");
    Outcome outcome =
        field.element().call("typeSecret", field.origin(), value, isCode).as(Outcome.TAKEN);
    if (outcome == Outcome.CLEARED) {
      step.note(
          "the page cleared the field once the code was complete: see whether it was accepted");
    } else if (outcome != Outcome.TAKEN) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the secret",
          switch (outcome) {
            case SHORT -> "its length limit is below the secret's";
            case FOCUS -> "the page moved the focus elsewhere";
            case CUT -> "it cut the secret short or changed it, and was emptied";
            default -> "it refused the text";
          },
          "The secret went nowhere else. Check the field. For a generated password, the owner can"
              + " set the site's rules in the vault.");
    }
  }
}
