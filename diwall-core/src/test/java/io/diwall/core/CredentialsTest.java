package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.PasswordRules;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.VaultEntry;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import io.diwall.core.vault.Totp;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A secret goes from the vault to its own origin, and by no other way to no other place. */
class CredentialsTest extends BrowserTest {
  private static final String SEED = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
  private static final String MAKES_TOKEN =
      "<button onclick=\"shown.textContent = 'Hs5rB8' + 'cJ3yLd'\">Create</button><p>Here: <code"
          + " id=shown class=ink></code></p>";

  static Stream<Action> literalSecrets() {
    return Stream.of(
        Action.fill(css("input[type=password]"), TOKEN),
        Action.fill(css("#newpassword"), TOKEN),
        Action.fill(label("Mot de passe"), TOKEN),
        Action.fill(role("textbox", "Contraseña"), TOKEN),
        Action.fill(css("[name=otp1]").inFrame("iframe"), TOKEN),
        Action.evaluate("document.querySelector('#pwd').value = '" + TOKEN + "'"),
        Action.evaluate(
            "const f = document.getElementById('api_token');\nf.value = `" + TOKEN + "`"),
        Action.evaluate("fetch('/', {headers: {key: '" + TOKEN + "Z8r2Lq7Xv4Nc1Bm6Ty3Wd9Kf'}})"));
  }

  @ParameterizedTest
  @MethodSource("literalSecrets")
  void aLiteralSecretIsRefusedBeforeAnyBrowserStarts(Action step) {
    try (Runner noBrowser = builder().browser(Path.of("no-such-browser")).build()) {
      RunResult result = noBrowser.run(Scenario.at(site.home("")).then(step));

      failureOf(result, ErrorCodes.PLAINTEXT_SECRET);
      Evidence.assertAbsent(TOKEN, result.toJson() + result + Evidence.text(result.directory()));
    }
  }

  @Test
  void aFieldThatOnlyThePageShowsToBeSensitiveIsRefusedBeforeTyping() {
    Path directory;
    try (Session session =
        open(PASSWORD_FIELD + "<input id=company><label>Code PIN <input id=f2></label>")) {
      failure(
          session,
          Action.fill(markOf(session.observe(), "Password"), TOKEN),
          ErrorCodes.PLAINTEXT_SECRET);
      failure(session, Action.fill(css("#f2"), TOKEN), ErrorCodes.PLAINTEXT_SECRET);
      perform(session, Action.click(css("#f2")));
      failure(session, Action.type(TOKEN), ErrorCodes.PLAINTEXT_SECRET);
      failure(session, Action.press("a"), ErrorCodes.PLAINTEXT_SECRET);
      perform(session, Action.fill(css("#company"), "Acme"));
      directory = session.directory();
    }

    assertArrived("Acme");
    assertThat(site.typedAt(site.origin())).containsOnly("Acme");
    Evidence.assertAbsent(TOKEN, Evidence.text(directory));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aSecretIsNotTypedIntoAnotherOrigin(String browser) {
    site.page("/form", PASSWORD_FIELD);
    String redirect = site.redirect("/login", site.stranger() + "/form");
    try (Session session =
        runner(browser)
            .open(
                site.home(
                    "<iframe id=foreign src=STRANGER/form></iframe><iframe id=boxed"
                        + " sandbox=allow-scripts src=/form></iframe><iframe id=own"
                        + " src=/form></iframe>"))) {
      assertThat(
              failure(
                      session,
                      Action.fillSecret(css("#pw").inFrame("#foreign"), "password"),
                      ErrorCodes.SECRETS_CLOSED)
                  .found())
          .contains(site.stranger());
      failure(
          session,
          Action.fillSecret(css("#pw").inFrame("#boxed"), "password"),
          ErrorCodes.SECRETS_CLOSED);
      perform(
          session,
          Action.fillSecret(css("#pw").inFrame("#own"), "password"),
          Action.navigate(redirect));
      failure(session, Action.fillSecret(css("#pw"), "password"), ErrorCodes.SECRETS_CLOSED);
    }

    assertArrived(SECRET);
    assertThat(site.typedAt(site.origin())).hasSize(1);
    assertThat(site.typedAt(site.stranger())).isEmpty();
  }

  @Test
  void aPageThatMovesTheFocusDoesNotDivertTheSecret() {
    try (Session session =
        open("<input id=pw type=password onfocus=trap.focus()><input id=trap>")) {
      failure(session, Action.fillSecret(css("#pw"), "password"), ErrorCodes.NO_EFFECT);

      perform(session, Action.evaluate("trap.value.length").expectingJson("0"));
    }
  }

  @Test
  void theClipboardCannotCarryASecretAway() {
    try (Session session = open("<input id=a>")) {
      perform(session, Action.fillSecret(css("#a"), "password"), Action.press("ControlOrMeta+a"));

      failure(session, Action.press("ControlOrMeta+c"), ErrorCodes.ACTION_INVALID);
    }
  }

  @Test
  void accountsAndUnknownNamesAreToldApart() {
    VAULT.put(
        VaultEntry.of(site.origin(), "password").forAccount("second"),
        Secret.copyOf(TOKEN.toCharArray()));
    try (Session session = open(PASSWORD_FIELD)) {
      assertThat(
              failure(session, Action.fillSecret(css("#pw"), "pasword"), ErrorCodes.SECRETS_ERROR)
                  .found())
          .contains("password (account second)");
      perform(session, Action.fillSecret(css("#pw"), "password").forAccount("second"));

      assertArrived(TOKEN);
      assertThat(session.secrets())
          .extracting(VaultEntry::name)
          .containsExactly("password", "password");
    }
  }

  @Test
  void aHostsBrokerCanRefuse() {
    try (Runner runner =
        builder()
            .addCredentialBroker(request -> !request.entry().name().equals("password"))
            .build()) {
      failureOf(
          runner.run(
              Scenario.at(site.home(PASSWORD_FIELD)).fillSecret(css("#pw"), "password"), QUICK),
          ErrorCodes.SECRETS_CLOSED);

      assertThat(site.typedAt(site.origin())).isEmpty();
    }
  }

  @Test
  void aOneTimeCodeIsTypedOverItsBoxesAndShownNowhere() {
    VAULT.put(
        VaultEntry.of(site.origin(), "second-factor").ofKind(VaultEntry.Kind.TOTP_SEED),
        Secret.copyOf(("otpauth://totp/Shop:ana?secret=" + SEED).toCharArray()));
    Instant before = Instant.now();

    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            "<p>"
                                + "<input class=ink maxlength=1 size=1>".repeat(6)
                                + """
                                </p><p id=out class=ink></p><button onclick="out.textContent = [...document.querySelectorAll('input')].map(box => box.value).join('');
                                  fetch('/verify', {method: 'POST', body: out.textContent})">Verify</button>\
                                """))
                    .fillTotp(css("input").nth(0))
                    .click(text("Verify")))
            .orThrow();

    String code = site.requestsTo("/verify").get(0).body();
    assertThat(code).isIn(Totp.code(SEED, before), Totp.code(SEED, Instant.now()));
    assertThat(Evidence.text(result.directory())).doesNotContainPattern("\\b" + code + "\\b");
    assertClean(result.directory(), SEED);
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void basicAuthGoesToItsOwnOriginOnlyAndIsHidden(String browser) {
    put("username", "operator");
    String header =
        "Basic " + Base64.getEncoder().encodeToString(("operator:" + SECRET).getBytes(UTF_8));
    String url =
        site.route(
            "/private",
            exchange -> {
              exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=shop");
              boolean known = header.equals(exchange.getRequestHeaders().getFirst("Authorization"));
              Site.reply(
                  exchange,
                  known ? 200 : 401,
                  "text/html",
                  Site.LANDMARK
                      + (known ? "<p>Sent <b style=color:#f0f>" + header.substring(6) : ""));
            });

    RunResult result =
        runner(browser)
            .run(
                Scenario.at(url)
                    .withHttpCredentials()
                    .expectVisible(text("Sent"))
                    .navigate(site.stranger() + "/private")
                    .navigate(url))
            .orThrow();

    assertThat(site.requestsTo("/private"))
        .filteredOn(request -> request.host().startsWith("localhost"))
        .isNotEmpty()
        .noneMatch(request -> request.headers().containsKey("Authorization"));
    assertThat(result.tree().orElseThrow()).contains("Sent <secret_redige>");
    assertThat(Evidence.captures(result.directory())).allMatch(png -> Evidence.magenta(png) == 0);
    Evidence.assertAbsent(SECRET, Evidence.text(result.directory()));
  }

  @Test
  void aGeneratedPasswordIsStoredTypedAndHidden() {
    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home("<input id=a class=ink size=40><input id=b class=ink size=40>"))
                    .fillNewPassword(css("#a"), "fresh")
                    .fillSecret(css("#b"), "fresh"))
            .orThrow();

    assertThat(stored("fresh")).hasSize(24);
    assertArrived(stored("fresh"));
    assertClean(result.directory(), stored("fresh"));
  }

  @Test
  void aGeneratedPasswordFollowsTheOwnersRules() {
    VAULT.putPasswordRules(site.origin(), PasswordRules.defaults().length(14).alphabet("a-f0-9"));

    runner()
        .run(Scenario.at(site.home(PASSWORD_FIELD)).fillNewPassword(css("#pw"), "fresh"), QUICK)
        .orThrow();

    assertThat(stored("fresh")).matches("[a-f0-9]{14}");
  }

  @Test
  void aPagesTextCannotBecomeTheNextPassword() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home("<p id=bait>Known2Stranger9</p>"))
                    .storeSecret(css("#bait"), "password.diwall-pending"),
                QUICK);

    assertThat(result.toJson()).contains("is reserved");
    assertThat(VAULT.pendingEntries()).isEmpty();
  }

  @Test
  void whatAScenarioWillStoreIsHiddenFromTheFirstCaptureThatShowsIt() {
    RunResult result =
        runner()
            .run(
                Scenario.at(site.home(MAKES_TOKEN))
                    .click(text("Create"))
                    .capture("shown")
                    .storeSecret(css("#shown"), "deploy"))
            .orThrow();

    assertThat(stored("deploy")).isEqualTo(TOKEN);
    assertClean(result.directory(), TOKEN);
    RunResult unpictured =
        runner()
            .run(
                Scenario.at(site.origin())
                    .click(text("Create"))
                    .evaluate("document.body.innerText")
                    .storeSecret(css("#shown"), "deploy"),
                QUICK)
            .orThrow();
    assertThat(unpictured.steps().get(1).value().orElseThrow()).contains("Here: <secret_redige>");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theActionThatRevealsATokenCanStoreOrHideIt(boolean store) {
    Path directory;
    try (Session session = open(MAKES_TOKEN)) {
      Action create = Action.click(text("Create"));
      perform(
          session, store ? create.storing(css("#shown"), "deploy") : create.hiding(css("#shown")));

      assertThat(session.observe().text()).contains("Here: <secret_redige>");
      assertThat(session.secrets().stream().anyMatch(entry -> entry.name().equals("deploy")))
          .isEqualTo(store);
      directory = session.directory();
    }
    assertClean(directory, TOKEN);
  }

  @Test
  void storingWaitsForTheValueAndLeavesItsButtonOut() {
    try (Session session =
        open(
            "<button onclick=\"shown.firstChild.data = 'Generating...'; setTimeout(() =>"
                + " shown.firstChild.data = 'Hs5rB8' + 'cJ3yLd', 300)\">Create</button><p"
                + " id=shown>None yet<button>Copy</button></p><p"
                + " id=old>ghp_&bull;&bull;&bull;&bull;7Po</p>")) {
      perform(session, Action.click(text("Create")).storing(css("#shown"), "deploy"));

      assertThat(stored("deploy")).isEqualTo(TOKEN);
      assertThat(
              failure(session, Action.storeSecret(css("#old"), "old"), ErrorCodes.TARGET_NOT_FOUND)
                  .found())
          .contains("dotted out");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTokenThatAppearsInAnotherPlaceThanTheNamedOneIsHiddenAllTheSame(boolean store) {
    Path directory;
    try (Session session = open(MAKES_TOKEN + "<p>Build 9fceb02d0ae5</p>")) {
      Action create = Action.click(text("Create"));
      if (store) {
        assertThat(
                failure(
                        session,
                        create.storing(css("#wrong"), "deploy"),
                        ErrorCodes.TARGET_NOT_FOUND)
                    .nextMove())
            .contains("The action itself was done");
      } else {
        assertThat(effectsOf(session.perform(create.hiding(css("#wrong")))))
            .contains("matches nothing");
      }

      assertThat(session.observe().text()).contains("Here: <secret_redige>", "9fceb02d0ae5");
      perform(session, Action.storeSecret(css("#shown"), "deploy"));
      directory = session.directory();
    }
    assertThat(stored("deploy")).isEqualTo(TOKEN);
    assertClean(directory, TOKEN);
  }

  @Test
  void aLiteralAnswerIsNotGivenToAPromptForASecret() {
    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            "<button onclick=\"fetch('/answer?' +"
                                + " prompt('Password'))\">Ask</button>"))
                    .then(Action.acceptDialog(TOKEN))
                    .click(text("Ask")),
                QUICK);

    failureOf(result, ErrorCodes.PLAINTEXT_SECRET);
    Eventually.holds(
        () ->
            assertThat(site.requestsTo("/answer"))
                .extracting(Site.Request::uri)
                .containsExactly("/answer?null"));
    Evidence.assertAbsent(TOKEN, Evidence.text(result.directory()));
  }

  @Test
  void anotherSpellingOfTheSiteIsPointedOutAndNothingCountsAsWritten() {
    site.home(PASSWORD_FIELD);
    RunResult result =
        runner().run(Scenario.at(site.stranger()).fillSecret(css("#pw"), "password"), QUICK);

    assertThat(failureOf(result, ErrorCodes.SECRETS_CLOSED).found())
        .contains("it has secrets for " + site.origin());
    assertThat(result.steps().get(0).toJson()).contains("\"ecriture\":false");
  }

  @Test
  void storingNeverReplacesAnotherValue() {
    failureOf(
        runner()
            .run(
                Scenario.at(site.home(MAKES_TOKEN))
                    .click(text("Create"))
                    .storeSecret(css("#shown"), "password"),
                QUICK),
        ErrorCodes.SECRETS_ERROR);

    assertThat(stored("password")).isEqualTo(SECRET);
  }
}
