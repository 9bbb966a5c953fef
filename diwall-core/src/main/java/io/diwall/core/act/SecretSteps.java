package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.browser.Element;
import io.diwall.core.config.Environment;
import io.diwall.core.ntfy.NtfyCodes;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.vault.Passwords;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Typing what the agent may not see, and storing what it may not keep. */
final class SecretSteps {
  private static final int PASSWORD_LENGTH = 24;
  private static final Duration NTFY_WAIT = Duration.ofMinutes(2);

  /**
   * What pages show in a secret's place, such as "Generating...", "None yet" or {@code ghp_••••}.
   */
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?isu).*([•●·*]{4}|…|\\.{3}).*|[^\\p{L}\\p{N}]{1,3}|n/a|(loading|generating|creating|please"
              + " wait|pending|none|no|not|hidden|chargement|aucune?|cargando|wird|keine?)("
              + " \\p{L}+){0,3}[.!]?");

  private final Stage stage;
  private final Credentials credentials;

  SecretSteps(Stage stage) {
    this.stage = stage;
    this.credentials = stage.guards.credentials();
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
                "the vault already held \""
                    + name
                    + "\", so that value was typed and none was generated");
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
        Optional.ofNullable(stage.settings.ntfyServer)
            .or(() -> Environment.current().ntfyServer())
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.DEPENDENCY_MISSING,
                        "an ntfy server",
                        "none is named",
                        "Set ntfyServer on the runner, or DIWALL_NTFY_URL."));
    Field field = stage.browsing.within(Deadline.in(stage.settings.timeout), () -> textField(step));
    String topic = credentials.release(field.origin(), account(step), "ntfy_topic");
    String code = NtfyCodes.await(server, topic, step.action.find(Arg.TIMEOUT).orElse(NTFY_WAIT));
    stage.guards.secrets().addSecret(code);
    stage.browsing.renewDeadline(stage.settings.timeout);
    type(step, field, code);
  }

  void store(Step step, Target target, String name) {
    Map.Entry<Element, String> shown =
        stage.locator.retry(
            () -> {
              Element element = stage.locator.one(target);
              String value = element.call("storable").asText().strip();
              if (value.isEmpty() || !element.isVisible()) {
                throw new Fault(
                    ErrorCodes.TARGET_NOT_FOUND,
                    target + " to show a value",
                    "it is empty or hidden",
                    "Nothing was stored.");
              }
              if (STAND_IN.matcher(value).matches()) {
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
    stage.eyes.hidden().add(shown.getKey());
    String origin = Field.inspect(shown.getKey()).origin();
    stored(step, credentials.store(origin, account(step), name, shown.getValue()));
  }

  private static void stored(Step step, VaultEntry entry) {
    step.effects.add(new StepEffect("secret_stored", "stored " + entry + " in the vault"));
  }

  private void type(Step step, UnaryOperator<String> valueForOrigin) {
    Field field = textField(step);
    type(step, field, valueForOrigin.apply(field.origin()));
  }

  private Field textField(Step step) {
    Field field = stage.locator.retry(() -> Field.ready(stage, step.target()));
    if (!field.is("text") && !field.is("editor")) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a text field",
          stage.locator.describe(List.of(field.element())),
          "Nothing was typed.");
    }
    return field;
  }

  /** The call goes to the document whose origin was checked, or nowhere. */
  private static void type(Step step, Field field, String value) {
    step.acted = true;
    String problem = field.element().call("typeSecret", field.origin(), value).asText();
    if (!problem.isEmpty()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to take the secret",
          switch (problem) {
            case "short" -> "its length limit is below the secret's";
            case "focus" -> "the page moved the focus elsewhere";
            default -> "it refused the text";
          },
          "The secret went nowhere else. Check the field.");
    }
  }

  private static @Nullable String account(Step step) {
    return step.action.find(Arg.ACCOUNT).orElse(null);
  }
}
