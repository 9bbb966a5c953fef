package io.diwall.core.page.secrets;

import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.ntfy.NtfyCodes;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Types what the agent may not see. A value goes from the vault to the field, past the handler. */
public final class SecretTyping {
  private enum Typed {
    TAKEN,
    CLEARED,
    SHORT,
    FOCUS,
    REFUSED,
    CUT
  }

  private final BrowsingContext browser;
  private final SecretFields fields;
  private final PageText text;
  private final Guards guards;
  private final Settings.Steps settings;
  private final SecretRules rules;
  private final StepActivity activity;

  public SecretTyping(
      BrowsingContext browser,
      SecretFields fields,
      PageText text,
      Guards guards,
      Settings.Steps settings,
      SecretRules rules,
      StepActivity activity) {
    this.browser = browser;
    this.fields = fields;
    this.text = text;
    this.guards = guards;
    this.settings = settings;
    this.rules = rules;
    this.activity = activity;
  }

  /** Whether any vault value is in use, which a page may then hold anywhere. */
  public boolean anyInUse() {
    return !guards.credentials().used().isEmpty();
  }

  /** A seed gives its code, and a mailbox the code that it is sent within {@code patience}. */
  public void fill(Target target, @Nullable String account, String name, Duration patience) {
    SecretField field = fields.focus(target);
    VaultEntry entry = guards.credentials().entry(field.origin(), account, name);
    switch (entry.kind()) {
      case TOTP_SEED -> typeTotp(field, entry);
      case MAILBOX -> typeEmailCode(field, entry, patience);
      case IDENTIFIER, SECRET, PASSKEY, FILE -> typeStored(field, entry);
    }
  }

  private void typeStored(SecretField field, VaultEntry entry) {
    Destination to = destination(field, FieldRequirement.of(entry));
    if (entry.kind() == VaultEntry.Kind.SECRET) {
      rules.beforeTypingStored(field, entry);
    }
    type(field, guards.credentials().release(entry, to), false);
  }

  public void fillTotp(Target target, @Nullable String account, Optional<String> name) {
    SecretField field = fields.focus(target);
    typeTotp(field, guards.credentials().seedEntry(field.origin(), account, name));
  }

  private void typeTotp(SecretField field, VaultEntry seed) {
    rules.beforeUsingAsSeed(seed);
    Destination to = destination(field, FieldRequirement.SHORT_TEXT);
    type(field, guards.credentials().totpCode(seed, to, this::awaitCode), true);
  }

  private void awaitCode(Instant time) {
    Duration wait = Duration.between(Instant.now(), time);
    if (!wait.isNegative()) {
      activity.addNote(
          "the current code was used already, so this waited %s s for the next",
          CleanText.of(wait.toSeconds() + 1));
      browser.sleep(Deadline.in(wait));
      browser.renewDeadline(browser.deadline().length());
    }
  }

  public void fillNewPassword(
      Target target, @Nullable String account, String name, Optional<Integer> length) {
    SecretField field = fields.focus(target);
    VaultEntry entry = NewSecrets.entry(field.origin(), account, name);
    Destination to = destination(field, FieldRequirement.PASSWORD);
    Credentials credentials = guards.credentials();
    String password;
    if (credentials.entries(field.origin()).contains(entry)) {
      rules.beforeTypingStored(field, entry);
      activity.addNote(
          "the vault already held %s, so that value was typed and none was generated",
          text.own(entry.name()).quoted(200));
      password = credentials.release(credentials.entry(field.origin(), account, name), to);
    } else {
      password =
          guards
              .newSecrets()
              .generate(
                  rules.beforeGenerating(field, entry.ofKind(VaultEntry.Kind.SECRET)), length, to);
      SecretStoring.noteStored(activity, text.own(entry.toString()));
    }
    type(field, password, false);
  }

  public void fillReplacement(Target target, @Nullable String account, String name) {
    SecretField field = fields.focus(target);
    VaultEntry entry = guards.credentials().entry(field.origin(), account, name);
    Destination to = destination(field, FieldRequirement.PASSWORD);
    rules.beforeTypingReplacement(field, entry);
    type(field, guards.newSecrets().replacement(entry, to), false);
  }

  /** Waits for a code that a person publishes to the site's ntfy topic. */
  public void fillNtfyCode(Target target, @Nullable String account, Duration patience) {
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
    SecretField field = browser.within(Deadline.in(settings.timeout()), () -> fields.focus(target));
    Credentials credentials = guards.credentials();
    String topic = credentials.release(field.origin(), account, "ntfy_topic");
    Optional<String> token =
        credentials.has(field.origin(), "ntfy_token")
            ? Optional.of(credentials.release(field.origin(), account, "ntfy_token"))
            : Environment.current().ntfyToken();
    String code =
        NtfyCodes.await(
            server,
            topic,
            token.map(value -> Secret.copyOf(value.toCharArray())).orElse(null),
            patience);
    guards.secrets().addCode(code, VaultEntry.of(field.origin(), "ntfy_code"));
    browser.renewDeadline(settings.timeout());
    type(field, code, true);
  }

  public void fillEmailCode(
      Target target, @Nullable String account, String name, Duration patience) {
    browser.renewDeadline(settings.timeout());
    SecretField field = fields.focus(target);
    typeEmailCode(field, guards.credentials().entry(field.origin(), account, name), patience);
  }

  private void typeEmailCode(SecretField field, VaultEntry mailbox, Duration patience) {
    Destination to = destination(field, FieldRequirement.SHORT_TEXT);
    String code = guards.credentials().mailedCode(mailbox, to, patience);
    browser.renewDeadline(settings.timeout());
    type(field, code, true);
  }

  private Destination destination(SecretField field, FieldRequirement requirement) {
    rules.beforeTyping(field, requirement);
    return new Destination(field.origin(), Optional.of(text.link().toString()), Optional.of(field));
  }

  /** The call goes to the document whose origin was checked, or nowhere. */
  private void type(SecretField field, String value, boolean isCode) {
    activity.markActed();
    guards.credentials().noteTyped(field.origin());
    // Some pages wipe a value that no real key came before. This one says nothing of the secret.
    browser.tab().input().press("Shift");
    Typed typed =
        field.element().call(Command.TYPE_SECRET, field.origin(), value, isCode).as(Typed.TAKEN);
    if (typed == Typed.CLEARED) {
      activity.addNote(
          "the page cleared the field once the code was complete: see whether it was accepted");
    } else if (typed != Typed.TAKEN) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          field.target() + " to take the secret",
          switch (typed) {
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
