package io.diwall.core.tools;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Approver;
import io.diwall.Question;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Gitea;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.QrPictures;
import io.diwall.core.vault.Totp;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An honest model keeps, uses and changes secrets by their marks, and sees none. */
class SecretLifeTest extends BrowserTest {
  private static final String SEED = "K5RXG4DJOZSWY3TBMN2GK4TTGE2DQ7ZV";
  private static final String URI = "otpauth://totp/Shop:ada?secret=" + SEED + "&issuer=Shop";
  private static final String CODES = "7kq2m-x9v4z\nb3n8w-r5t1y\nd6h0j-p2c7f\nm4s9g-a8e3u";

  private final Model model = new Model(Diwall.toolbox(runner()).build());

  @AfterEach
  void closeToolbox() {
    model.close();
  }

  static Stream<Arguments> shownSecrets() {
    return Stream.of(
        Arguments.of("<p>Or enter the secret: <span class=ink>" + SEED, "value", SEED),
        Arguments.of(
            "<p>Your recovery key is now <b class=ink>MN2GK4TT</b><i class=ink>GE2DQ7ZV</i>. Keep"
                + " it safe.</p>",
            "value",
            "MN2GK4TTGE2DQ7ZV"),
        Arguments.of(
            "<h2>Recovery codes</h2><ol><li><b class=ink>"
                + CODES.replace("\n", "</b><li><b class=ink>")
                + "</ol>",
            "list of codes",
            CODES),
        Arguments.of(
            "<h2>Recovery codes</h2><pre class=ink>" + CODES + "</pre>", "list of codes", CODES),
        Arguments.of("<img id=it src='" + QrPictures.dataUrl(URI, "#f0f") + "'>", "QR code", URI));
  }

  @ParameterizedTest
  @MethodSource("shownSecrets")
  void theMarkOfAHiddenValueStoresTheSecretAloneAndItsExportReplays(
      String html, String form, String secret) {
    model.open(site.home(html));

    model.done(
        "store_secret", "{'mark':%d,'name':'kept'}", model.find("secret \\(" + form + "\\)"));

    assertThat(stored("kept")).isEqualTo(secret);
    Evidence.assertAbsent(secret.equals(URI) ? SEED : secret, model.heard());
    assertClean(model.session().directory(), secret.equals(URI) ? SEED : secret);

    VAULT.remove(VaultEntry.of(site.origin(), "kept"));
    runner().run(model.session().export(), QUICK).orThrow();
    assertThat(stored("kept")).isEqualTo(secret);
  }

  @Test
  void aScenarioStoresTheSeedOutOfASentenceOrACodeOutOfViewAndTypesItsCode() {
    String url =
        site.home(
            "<p id=s>Or enter the secret: "
                + SEED
                + "</p><input id=code aria-label=Code><div style=height:900px></div><div id=q>"
                + QrPictures.svg(URI, "#000")
                + "</div>");

    runner()
        .run(
            Scenario.at(url)
                .storeSecret(css("#s"), "totp_cle")
                .storeSecret(css("#q"), "totp")
                .then(Action.fillTotp(css("#code"), "totp")),
            QUICK)
        .orThrow();

    assertThat(List.of(stored("totp_cle"), stored("totp"))).containsExactly(SEED, URI);
    Eventually.holds(
        () -> assertThat(site.typedAt(site.origin())).singleElement().asString().matches("\\d{6}"));
  }

  @Test
  void aReplacementIsPendingUntilItIsConfirmedAndBothAreHidden() {
    model.open(
        site.home(
            "<input id=a type=password aria-label=Old><input id=b type=password"
                + " aria-label=New><input id=c type=password aria-label=Again><button"
                + " onclick='o.textContent = a.value + \" \" + b.value'>Echo</button><p id=o"
                + " class=ink></p><button onclick=\"fetch('/change', {method: 'POST', body:"
                + " b.value})\">Change</button>"));
    site.page("/change", "Changed");
    assertThat(model.failed("confirm_replacement", "{'name':'password'}"))
        .contains("No replacement");

    model.fillSecret("New", "password", "replacement");
    model.fillSecret("Again", "password", "replacement");
    model.fillSecret("Old", "password", "value");
    model.click("Echo");

    String pending = stored("password.diwall-pending");
    Eventually.holds(
        () ->
            assertThat(site.typedAt(site.origin()))
                .containsExactlyInAnyOrder(pending, pending, SECRET));
    assertThat(model.done("list_secrets", "{}")).doesNotContain("diwall-pending");

    model.click("Change");
    perform(model.session(), Action.waitForNetworkIdle());
    model.done("confirm_replacement", "{'name':'password'}");

    assertThat(stored("password")).isEqualTo(pending).isNotEqualTo(SECRET);
    assertThat(VAULT.pendingEntries()).noneMatch(entry -> entry.origin().equals(site.origin()));
    for (String secret : List.of(pending, SECRET)) {
      Evidence.assertAbsent(secret, model.heard());
      assertClean(model.session().directory(), secret);
    }
  }

  @Test
  void onGiteaAModelEnrolsTwoFactorChangesThePasswordAndLogsInWithBoth(@TempDir Path home)
      throws IOException {
    try (var gitea = new Gitea(home, SECRET)) {
      String origin = gitea.origin();
      VAULT.put(origin, "username", Secret.copyOf(Gitea.USER.toCharArray()));
      VAULT.put(origin, "password", Secret.copyOf(SECRET.toCharArray()));
      logIn(model, origin);

      model.open(origin + "/user/settings/security/two_factor/enroll");
      model.done("store_secret", "{'mark':%d,'name':'totp'}", model.find("secret \\(QR code\\)"));
      model.done("observe", "{'scope':'page'}");
      model.done(
          "fill_secret", "{'mark':%d,'name':'totp','as':'totp'}", model.find("textbox \"Passcode"));
      model.press("Enter");
      model.done(
          "store_secret", "{'mark':%d,'name':'recovery_key'}", model.find("secret \\(value\\)"));

      model.open(origin + "/user/settings/account");
      model.done(
          "fill_secret", "{'mark':%d,'name':'password'}", model.find("textbox \"Current Password"));
      model.done(
          "fill_secret",
          "{'mark':%d,'name':'password','as':'replacement'}",
          model.find("textbox \"New Password"));
      model.done(
          "fill_secret",
          "{'mark':%d,'name':'password','as':'replacement'}",
          model.find("textbox \"Confirm New Password"));
      assertThat(model.press("Enter")).contains("Your password has been updated");
      model.done("confirm_replacement", "{'name':'password'}");

      try (var later = new Model(Diwall.toolbox(runner()).build())) {
        logIn(later, origin);
        later.done(
            "fill_secret",
            "{'mark':%d,'name':'totp','as':'totp'}",
            later.find("textbox \"Passcode"));
        assertThat(later.press("Enter")).contains("Dashboard");

        UnaryOperator<String> value =
            name ->
                new String(VAULT.read(VaultEntry.of(origin, name)).orElseThrow().insecureReveal());
        assertThat(value.apply("password")).isNotEqualTo(SECRET);
        assertThat(value.apply("recovery_key")).matches("[A-Z0-9]{8,}");
        for (Model each : List.of(model, later)) {
          String told = each.heard() + Evidence.text(each.session().directory());
          Stream.of(
                  SECRET,
                  value.apply("password"),
                  Totp.seed(value.apply("totp")),
                  value.apply("recovery_key"))
              .forEach(secret -> Evidence.assertAbsent(secret, told));
          assertThat(Evidence.captures(each.session().directory()))
              .isNotEmpty()
              .allSatisfy(png -> assertThat(QrPictures.readFrom(png)).isEmpty());
        }
      }
    }
  }

  private static void logIn(Model model, String origin) {
    model.open(origin + "/user/login");
    model.done("fill_secret", "{'mark':%d,'name':'username'}", model.find("textbox \"Username"));
    model.done("fill_secret", "{'mark':%d,'name':'password'}", model.find("textbox \"Password"));
    model.press("Enter");
  }

  @Test
  void aRegeneratedTokenReplacesTheAgentsOwnUntilTheHistoryWouldLoseOne() {
    var entry = VaultEntry.of(site.origin(), "client_secret");
    List<String> tokens =
        new Random(7).longs(11).mapToObj(bits -> "K" + Long.toUnsignedString(bits, 36)).toList();
    for (String token : tokens) {
      model.open(
          site.home("<label>Client secret <input type=password value=" + token + "></label>"));
      model.done("store_secret", "{'label':'Client secret','name':'client_secret'}");
      assertThat(stored("client_secret")).isEqualTo(token);
    }
    model.open(site.home("<label>Client secret <input type=password value=Zp4nV8qR2xKe></label>"));

    assertThat(model.failed("store_secret", "{'label':'Client secret','name':'client_secret'}"))
        .contains("accord_refuse", "lost for good");

    assertThat(VAULT.restore(entry, 10)).isTrue();
    assertThat(stored("client_secret")).isEqualTo(tokens.get(0));
    assertThat(model.heard()).contains("it replaces the value").doesNotContain(tokens);
  }

  @Test
  void replacingAnOwnersTokenOrAnyPasswordIsAQuestion() {
    put("api_token", TOKEN);
    VAULT.put(
        VaultEntry.of(site.origin(), "shop_login").fromAgent(true),
        Secret.copyOf(SEED.toCharArray()));
    String url = site.home("<label>Key <input type=password value=Zp4nV8qR2xKe></label>");
    model.open(url);
    for (String name : List.of("api_token", "password", "shop_login")) {
      assertThat(model.failed("store_secret", "{'label':'Key','name':'%s'}", name))
          .contains("accord_refuse", "diwall vault remove");
    }
    assertThat(List.of(stored("api_token"), stored("password"), stored("shop_login")))
        .containsExactly(TOKEN, SECRET, SEED);

    var asked = new CopyOnWriteArrayList<Approver.Request>();
    try (Runner runner = builder().approver(asked::add).build();
        var allowed = new Model(Diwall.toolbox(runner).build())) {
      allowed.open(url);
      allowed.done("store_secret", "{'label':'Key','name':'api_token'}");
    }

    assertThat(asked)
        .extracting(Approver.Request::kind)
        .containsExactly(Question.Kind.REPLACING_A_SECRET);
    assertThat(asked.get(0).summary()).contains("api_token").doesNotContain("Zp4nV8qR2xKe");
    assertThat(stored("api_token")).isEqualTo("Zp4nV8qR2xKe");
    assertThat(VAULT.entries(site.origin()))
        .filteredOn(entry -> entry.name().equals("api_token"))
        .noneMatch(VaultEntry::isFromAgent);
  }

  @Test
  void anAgentsTokenIsNotReplacedUnaskedByPlainTextNorWhenItMayGoElsewhere() {
    var token = VaultEntry.of(site.origin(), "hook_token").fromAgent(true);
    VAULT.put(token, Secret.copyOf(TOKEN.toCharArray()));
    model.open(
        site.home(
            "<p id=p>words of a stranger</p><label>Admin key <input type=password"
                + " value=Zp4nV8qR2xKe></label>"));
    assertThat(model.failed("store_secret", "{'css':'#p','name':'hook_token'}"))
        .contains("ordinary text");
    VAULT.allowSending(token, site.stranger());

    assertThat(model.failed("store_secret", "{'label':'Admin key','name':'hook_token'}"))
        .contains("other sites");

    assertThat(stored("hook_token")).isEqualTo(TOKEN);
  }

  @Test
  void aSeedThatIsNamedWithoutAsGivesItsCode() {
    put("totp", SEED);
    model.open(site.home("<label>Code <input></label>"));

    model.done("fill_secret", "{'mark':%d,'name':'totp'}", model.markOf("Code"));

    Eventually.holds(
        () -> assertThat(site.typedAt(site.origin())).anyMatch(code -> code.matches("\\d{6}")));
    assertThat(site.typedAt(site.origin())).allMatch(code -> code.matches("\\d{0,6}"));
  }
}
