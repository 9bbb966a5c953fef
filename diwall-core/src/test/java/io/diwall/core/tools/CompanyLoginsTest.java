package io.diwall.core.tools;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Toolbox;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.VaultFile;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Gitea;
import io.diwall.core.testing.Jvm;
import io.diwall.core.testing.Keycloak;
import io.diwall.core.testing.Model;
import io.diwall.core.vault.Passkey;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.bouncycastle.util.encoders.Base32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Single sign-on and passkeys on Keycloak and Gitea. There is no approver, so a question would fail
 * a step.
 */
class CompanyLoginsTest extends BrowserTest {
  private static final String SEED = "a seed of 20 letters";

  /** The name and the password are on pages of their own. */
  private static final String REALM =
      """
      {'realm': '%s', 'enabled': true, 'browserFlow': 'staged', 'otpPolicyCodeReusable': true,
       'users': [{'username': 'grace', 'enabled': true, 'email': 'grace@corp.example', 'firstName': 'Grace', 'lastName': 'Example',
         'requiredActions': [%s], 'credentials': [{'type': 'password', 'value': '%s'}%s]}],
       'clients': [{'clientId': 'app', 'secret': 'client-words', 'consentRequired': %s, 'redirectUris': ['*']}],
       'authenticationFlows': [
         {'alias': 'staged', 'providerId': 'basic-flow', 'topLevel': true, 'authenticationExecutions': [
           {'authenticator': 'auth-username-form', 'requirement': 'REQUIRED', 'priority': 1},
           {'flowAlias': 'proof', 'authenticatorFlow': true, 'requirement': 'REQUIRED', 'priority': 2}%s]},
         {'alias': 'proof', 'providerId': 'basic-flow', 'authenticationExecutions': [
           {'authenticator': 'webauthn-authenticator-passwordless', 'requirement': 'ALTERNATIVE', 'priority': 1},
           {'authenticator': 'auth-password-form', 'requirement': 'ALTERNATIVE', 'priority': 2}]}]}
      """;

  private static Keycloak keycloak;

  @TempDir Path home;

  @BeforeAll
  static void startKeycloak(@TempDir Path folder) {
    keycloak = new Keycloak(folder, SECRET);
    keycloak.addRealm(
        REALM.formatted(
            "corp",
            "",
            SECRET,
            ", {'type': 'otp', 'secretData': '{\\'value\\': \\'"
                + SEED
                + "\\'}', 'credentialData': '{\\'subType\\': \\'totp\\', \\'digits\\': 6,"
                + " \\'period\\': 30, \\'algorithm\\': \\'HmacSHA1\\'}'}",
            true,
            ", {'authenticator': 'auth-otp-form', 'requirement': 'REQUIRED', 'priority': 3}"));
    keycloak.addRealm(REALM.formatted("plain", "", SECRET, "", false, ""));
    keycloak.addRealm(
        REALM.formatted("keys", "'webauthn-register-passwordless'", SECRET, "", false, ""));
    store(VAULT, keycloak.origin(), "username", "grace");
    store(VAULT, keycloak.origin(), "password", SECRET);
    store(VAULT, keycloak.origin(), "totp", Base32.toBase32String(SEED.getBytes(UTF_8)));
  }

  @AfterAll
  static void stopKeycloak() {
    keycloak.close();
  }

  @Test
  void aModelSignsInToGiteaAtKeycloakAndWorksOnThere() throws IOException {
    try (var gitea = new Gitea(home, TOKEN);
        var model = model(runner())) {
      gitea.addProvider("Keycloak", keycloak.origin() + "/realms/corp", "app", "client-words");
      model.open(gitea.origin() + "/user/login");
      model.done("click", "{'text':'Sign in with Keycloak'}");
      giveNameAndPassword(model);
      model.done(
          "fill_secret",
          "{'mark':%d,'name':'totp','as':'totp'}",
          model.find("textbox \"One-time code"));
      model.press("Enter");
      assertThat(model.click("Yes")).contains("Grace Example - Dashboard");

      model.open(gitea.origin() + "/repo/create");
      model.done("fill", "{'mark':%d,'text':'notes'}", model.find("textbox \"Repository Name"));
      assertThat(model.press("Enter")).contains("/grace/notes");
      assertThat(model.failed("open", "{'url':'http://other.localhost:1/?n=1'}"))
          .contains("accord_refuse");
      Evidence.assertAbsent(SECRET, model.heard() + Evidence.text(model.session().directory()));
    }
  }

  @Test
  void aModelWorksInTheAdminConsole() {
    WritableVault vault = Diwall.inMemoryVault();
    store(vault, keycloak.origin(), "username", Keycloak.ADMIN);
    store(vault, keycloak.origin(), "password", SECRET);
    try (Runner runner =
            builder().vault(vault).viewport(1280, 800).timeout(Duration.ofMinutes(1)).build();
        var model = model(runner)) {
      model.open(keycloak.origin() + "/admin/master/console/#/plain/clients");
      model.done("fill_secret", "{'mark':%d,'name':'username'}", model.find("textbox \"Username"));
      model.done("fill_secret", "{'mark':%d,'name':'password'}", model.find("textbox \"Password"));
      assertThat(shown(model, model.click("Sign In"), "admin-cli")).contains("Realm settings");
      String client = model.click("app");
      assertThat(client).containsPattern("is now \"[^\"]+#/plain/clients/");
      assertThat(shown(model, client, "Credentials"))
          .doesNotContainPattern("clickable\\n.*checkbox");

      shown(model, model.click("Credentials"), "Regenerate");
      model.done(
          "store_secret",
          "{'mark':%d,'name':'client_secret'}",
          model.find("textbox \"Client Secret"));
      model.click("Regenerate");
      model.done("click", "{'text':'Yes'}");
      model.done("wait", "{'text':'Client secret regenerated'}");
      model.done("observe", "{}");
      model.done(
          "store_secret",
          "{'mark':%d,'name':'client_secret'}",
          model.find("textbox \"Client Secret"));
      var entry = VaultEntry.of(keycloak.origin(), "client_secret");
      assertThat(vault.history(entry)).hasSize(1);
      Evidence.assertAbsent(
          new String(vault.read(entry).orElseThrow().insecureReveal()), model.heard());

      model.done("click", "{'text':'Action'}");
      shown(model, model.done("click", "{'text':'Download adapter config'}"), "Format option");
      assertThat(model.done("observe", "{}")).doesNotContain("Realm roles");
      int format = model.markOf("Format option");
      assertThat(model.failed("fill", "{'mark':%d,'text':'Papyrus'}", format))
          .contains("option_introuvable", "Keycloak OIDC JSON", "Dialog: ");
    }
  }

  @Test
  void aScenarioAndAModelSignInThroughAPopUp() {
    site.page(
        "/back",
        "<script>opener.postMessage(location.search.includes('code='), '*'); close()</script>");
    String url =
        site.home(
            "<button onclick=\"window.open('"
                + loginPage("plain").replace("&", "&amp;")
                + "')\">Company login</button><label>Note <input></label><script>onmessage = event"
                + " => event.data && document.body.append('Signed in')</script>");

    runner()
        .run(
            Scenario.at(url)
                .click(text("Company login"))
                .fillSecret(css("#username"), "username")
                .then(Action.press("Enter"))
                .fillSecret(css("#password"), "password")
                .then(Action.press("Enter"))
                .then(Action.waitFor(text("Signed in"))),
            QUICK)
        .orThrow();

    try (var model = model(runner())) {
      model.open(url);
      model.click("Company login");
      giveNameAndPassword(model);
      model.done("wait", "{'text':'Signed in'}");
      model.done("fill", "{'mark':%d,'text':'Back soon'}", model.markOf("Note"));
    }
  }

  @Test
  void aModelRegistersAPasskeyOnKeycloakAndAnotherProcessSignsInWithIt() throws IOException {
    site.page("/back", "Signed in");
    Path file = home.resolve("team.diwall");
    try (VaultFile vault = QuickVaults.create(file, TOKEN);
        Runner runner = builder().vault(vault).build();
        var model = model(runner)) {
      store(vault, keycloak.origin(), "username", "grace");
      store(vault, keycloak.origin(), "password", SECRET);
      model.open(loginPage("keys"));
      giveNameAndPassword(model);
      assertThat(model.click("Register")).contains("asked to register a passkey, and got none");
      model.click("Try again");
      assertThat(model.done("click", "{'mark':%d,'passkey':'passkey'}", model.markOf("Register")))
          .contains("stored passkey");
      assertThat(model.done("answer_dialog", "{'accept':true}")).contains("Signed in");
      long before = passkey(vault, keycloak.origin()).counter();

      assertThat(
              signInElsewhere(file, loginPage("keys"), "#username", "#authenticateWebAuthnButton"))
          .contains("/back");

      Passkey used = passkey(vault, keycloak.origin());
      assertThat(used.counter()).isGreaterThan(before);
      Evidence.assertAbsent(
          new String(used.privateKey().insecureReveal()),
          model.heard() + Evidence.text(model.session().directory()));
    }
  }

  @Test
  void aModelRegistersAPasskeyOnGiteaAndAnotherProcessSignsInWithIt() throws IOException {
    Path file = home.resolve("team.diwall");
    try (var gitea = new Gitea(home, SECRET, "localhost");
        VaultFile vault = QuickVaults.create(file, TOKEN);
        Runner runner = builder().vault(vault).build();
        var model = model(runner)) {
      store(vault, gitea.origin(), "username", Gitea.USER);
      store(vault, gitea.origin(), "password", SECRET);
      model.open(gitea.origin() + "/user/login?redirect_to=/user/settings/security");
      model.done("fill_secret", "{'mark':%d,'name':'username'}", model.find("textbox \"Username"));
      model.done("fill_secret", "{'mark':%d,'name':'password'}", model.find("textbox \"Password"));
      model.press("Enter");
      model.done("observe", "{'scope':'page'}");
      model.done("fill", "{'mark':%d,'text':'robot'}", model.find("textbox \"Nickname"));
      model.done("click", "{'text':'Add Security Key','passkey':'passkey'}");
      model.done("wait", "{'text':'Added on'}");

      assertThat(signInElsewhere(file, gitea.origin() + "/user/login", "", ".signin-passkey"))
          .contains("Dashboard");
    }
  }

  @Test
  void ordinaryAdminWorkOnKeycloakAsksNothingAndItsAdapterFileGoesIntoTheVault() {
    WritableVault vault = Diwall.inMemoryVault();
    store(vault, keycloak.origin(), "username", Keycloak.ADMIN);
    store(vault, keycloak.origin(), "password", SECRET);
    try (Runner runner =
            builder().vault(vault).viewport(1280, 900).timeout(Duration.ofSeconds(60)).build();
        var model = model(runner)) {
      model.open(keycloak.origin() + "/admin/master/console/#/master/clients/add-client");
      model.done("wait", "{'text':'Sign in to your account'}");
      model.fillSecret("Username or email", "username", "value");
      model.fillSecret("Password", "password", "value");
      model.press("Enter");
      model.done("wait", "{'text':'Client type'}");
      model.done("fill", "{'mark':%d,'text':'shop'}", model.find("textbox \"Client ID"));
      for (String words :
          List.of(
              "Next",
              "Client authentication",
              "Next",
              "Save",
              "Action",
              "Download adapter config")) {
        model.done("click", "{'text':'%s'}", words);
      }
      model.done("wait", "{'text':'keycloak-oidc-keycloak-json'}");

      assertThat(model.done("click", "{'text':'Download','how':'download'}"))
          .contains("went into the vault");

      Secret kept = vault.read(VaultEntry.of(keycloak.origin(), "keycloak.json")).orElseThrow();
      String secret =
          Evidence.json(new String(kept.insecureReveal())).at("/credentials/secret").asText();
      assertThat(secret).hasSizeGreaterThan(20);
      Evidence.assertAbsent(secret, model.heard() + Evidence.text(model.session().directory()));
    }
  }

  private static Model model(Runner runner) {
    return new Model(Diwall.toolbox(runner).replies(Toolbox.Replies.FULL).build());
  }

  private String loginPage(String realm) {
    return keycloak.origin()
        + "/realms/"
        + realm
        + "/protocol/openid-connect/auth?client_id=app&response_type=code&scope=openid&redirect_uri="
        + site.origin()
        + "/back";
  }

  private static void giveNameAndPassword(Model model) {
    model.done("fill_secret", "{'mark':%d,'name':'username'}", model.find("textbox \"Username"));
    model.press("Enter");
    model.fillSecret("Password", "password", "value");
    model.press("Enter");
  }

  private static void store(WritableVault vault, String origin, String name, String value) {
    vault.put(origin, name, Secret.copyOf(value.toCharArray()));
  }

  private static Passkey passkey(Vault vault, String origin) {
    return Passkey.of(vault.read(VaultEntry.of(origin, "passkey")).orElseThrow());
  }

  private static String signInElsewhere(Object... arguments) throws IOException {
    return Jvm.output(Jvm.start(SignIn.class, arguments));
  }

  /**
   * Takes a vault, a page, Keycloak's field for the name if need be, and a button. Prints where
   * that leads.
   */
  static final class SignIn {
    private SignIn() {}

    public static void main(String[] args) {
      try (Vault vault = Diwall.openVault(Path.of(args[0]), TOKEN.toCharArray());
          Runner runner = builder().vault(vault).timeout(Duration.ofSeconds(30)).build();
          Session session = runner.open(args[1])) {
        if (!args[2].isEmpty()) {
          perform(
              session,
              Action.fillSecret(css(args[2]), "username"),
              Action.press("Enter"),
              Action.click(css("#try-another-way")),
              Action.click(text("Passkey").exactly()));
        }
        perform(
            session,
            Action.click(css(args[3])).withPasskey("passkey"),
            Action.waitForAbsence(css(args[3])));
        System.out.println(session.observe().text());
      }
    }
  }

  /** A step's wait is bounded, so on a slow machine its reply may only say that the page loads. */
  private static String shown(Model model, String reply, String words) {
    if (reply.contains(words)) {
      return reply;
    }
    assertThat(reply).containsAnyOf("still loading", "progressbar");
    model.done("wait", "{'text':'%s'}", words);
    return model.done("observe", "{}");
  }
}
