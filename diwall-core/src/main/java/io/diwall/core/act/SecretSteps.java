package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.config.Environment;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.PageScanner;
import io.diwall.core.guard.ShownSecret;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.ntfy.NtfyCodes;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.KnownSecrets;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.vault.Passwords;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Typing what the agent may not see, and storing what it may not keep. */
record SecretSteps(
    BrowsingContext browser,
    Locator locator,
    Fields fields,
    PageScanner scanner,
    Credentials credentials,
    KnownSecrets secrets,
    TextGuard text,
    Settings.Steps settings) {
  private static final int PASSWORD_LENGTH = 24;
  private static final Duration NTFY_WAIT = Duration.ofMinutes(2);

  private enum Problem {
    NONE,
    SHORT,
    FOCUS,
    REFUSED
  }

  void fillSecret(Step step) {
    type(
        step,
        origin -> credentials.release(origin, account(step), step.action.get(Arg.SECRET_NAME)));
  }

  void fillTotp(Step step) {
    type(
        step,
        origin -> credentials.totpCode(origin, account(step), step.action.find(Arg.SECRET_NAME)));
  }

  void fillNewPassword(Step step) {
    String name = step.action.get(Arg.SECRET_NAME);
    type(
        step,
        origin -> {
          if (credentials.entries(origin).stream()
              .anyMatch(
                  entry ->
                      entry.name().equals(name)
                          && entry.account().equals(step.action.find(Arg.ACCOUNT)))) {
            step.note(
                "the vault already held %s, so that value was typed and none was generated",
                text.own(name).quoted(200));
            return credentials.release(origin, account(step), name);
          }
          String password =
              new String(Passwords.generate(step.action.find(Arg.LENGTH).orElse(PASSWORD_LENGTH)));
          // Stored first: a password that the site has and the vault lacks would be lost.
          stored(step, credentials.store(origin, account(step), name, password));
          return password;
        });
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
    Field field = browser.within(Deadline.in(settings.timeout()), () -> textField(step));
    String topic = credentials.release(field.origin(text), account(step), "ntfy_topic");
    String code = NtfyCodes.await(server, topic, step.action.find(Arg.TIMEOUT).orElse(NTFY_WAIT));
    secrets.addSecret(code);
    browser.renewDeadline(settings.timeout());
    type(step, field, code);
  }

  void store(Step step, Target target, String name) {
    Map.Entry<Element, ShownSecret> shown =
        locator.retry(
            () -> {
              Element element = locator.one(target);
              var value = new ShownSecret(element.call("storable").text());
              if (value.isEmpty() || !element.isVisible()) {
                throw new Fault(
                    ErrorCodes.TARGET_NOT_FOUND,
                    target + " to show a value",
                    "it is empty or hidden",
                    "Nothing was stored.");
              }
              if (value.isStandIn()) {
                throw new Fault(
                    ErrorCodes.TARGET_NOT_FOUND,
                    target + " to show a secret",
                    "it shows a status, or a value that is dotted out or cut short",
                    "Nothing was stored. Reveal the value first, or name the element that holds"
                        + " it.");
              }
              return Map.entry(element, value);
            });
    // What the element shows next may be the real token.
    scanner.hidden().add(shown.getKey());
    String origin = Field.inspect(shown.getKey()).origin(text);
    stored(step, shown.getValue().storeIn(credentials, origin, account(step), name));
  }

  private void stored(Step step, VaultEntry entry) {
    step.effects.add(
        new StepEffect(
            "secret_stored", CleanText.of("stored %s in the vault", text.own(entry.toString()))));
  }

  private void type(Step step, UnaryOperator<String> valueForOrigin) {
    Field field = textField(step);
    type(step, field, valueForOrigin.apply(field.origin(text)));
  }

  private Field textField(Step step) {
    Field field = locator.retry(() -> fields.ready(step.target()));
    if (!field.is(Field.Type.TEXT) && !field.is(Field.Type.EDITOR)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a text field",
          locator.describe(List.of(field.element())),
          "Nothing was typed.");
    }
    return field;
  }

  /** The call goes to the document whose origin was checked, or nowhere. */
  private void type(Step step, Field field, String value) {
    step.acted = true;
    Problem problem =
        field.element().call("typeSecret", field.origin(text), value).as(Problem.NONE);
    if (problem != Problem.NONE) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the secret",
          switch (problem) {
            case SHORT -> "its length limit is below the secret's";
            case FOCUS -> "the page moved the focus elsewhere";
            default -> "it refused the text";
          },
          "The secret went nowhere else. Check the field.");
    }
  }

  private static @Nullable String account(Step step) {
    return step.action.find(Arg.ACCOUNT).orElse(null);
  }
}
