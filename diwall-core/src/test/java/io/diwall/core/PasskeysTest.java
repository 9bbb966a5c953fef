package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.VaultFile;
import io.diwall.WritableVault;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Site;
import io.diwall.core.vault.QuickVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where and when a page gets a passkey. Real sites are in CompanyLoginsTest. */
class PasskeysTest extends BrowserTest {
  private static final String PAGE =
      """
      <button id=add onclick="run(navigator.credentials.create({publicKey: {challenge, rp: {name: 'Shop'},
        user: {id: crypto.getRandomValues(new Uint8Array(8)), name: 'u', displayName: 'u'},
        pubKeyCredParams: [{type: 'public-key', alg: -7}], authenticatorSelection: {residentKey: 'required'}}}), '/added')">Add</button>
      <button id=use onclick="run(navigator.credentials.get({publicKey: {challenge}}), '/used')">Use</button>
      <button id=idle>Help</button><a id=away href="OTHER">Away</a>
      <script>const challenge = new Uint8Array(16);
      const run = (asked, path) => asked.then(key => fetch(path, {method: 'POST', body: key.id}), () => {});
      if (location.search) use.click()</script>
      """;

  private final WritableVault vault = Diwall.inMemoryVault();
  private final String origin = site.origin().replace("127.0.0.1", "shop.localhost");
  private final Action add = Action.click(css("#add")).withPasskey("passkey");
  private final Action use = Action.click(css("#use")).withPasskey("passkey");

  @BeforeEach
  void servePage() {
    site.home(
        PAGE.replace("OTHER", site.origin().replace("127.0.0.1", "other.localhost") + "/?ask"));
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void itIsStoredBeforeTheSiteHearsOfItAndServesOnlyItsStepAndItsSite(String browser) {
    var storedInTime = new CopyOnWriteArrayList<Boolean>();
    site.route(
        "/added",
        exchange -> {
          storedInTime.add(vault.entries().size() == storedInTime.size() + 1);
          Site.reply(exchange, 200, "text/plain", "");
        });
    try (Runner runner = builder().vault(vault).browser(executable(browser)).build();
        Session session = runner.open(Scenario.at(origin), QUICK)) {
      assertThat(effectsOf(session.perform(add))).contains("stored passkey");
      assertThat(effectsOf(session.perform(Action.click(css("#use")))))
          .contains("asked for a passkey, and got none");
      assertThat(site.requestsTo("/used")).isEmpty();

      assertThat(effectsOf(session.perform(use))).contains("used the passkey");
      Eventually.holds(() -> assertThat(site.requestsTo("/used")).hasSize(1));
      assertThat(effectsOf(session.perform(add)))
          .as("the first is kept")
          .contains("stored passkey-2");
      Eventually.holds(() -> assertThat(storedInTime).containsExactly(true, true));

      Duration brief = Duration.ofSeconds(4);
      assertThat(
              failureOf(
                      session.perform(
                          Action.click(css("#idle")).withPasskey("passkey").timeout(brief)),
                      ErrorCodes.NO_EFFECT)
                  .message())
          .contains("asked for none");
      failureOf(
          session.perform(Action.click(css("#away")).withPasskey("passkey").timeout(brief)),
          ErrorCodes.NO_EFFECT);
      assertThat(site.requests())
          .map(Site.Request::uri)
          .contains("/?ask")
          .containsOnlyOnce("/used");
    }
  }

  @Test
  void theSiteHearsNothingOfAPasskeyThatTheVaultCouldNotKeep(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("team.diwall");
    try (VaultFile real = QuickVaults.create(file, TOKEN);
        Runner runner = builder().vault(real).build();
        Session session = runner.open(Scenario.at(origin), QUICK)) {
      Path lock = folder.resolve("team.diwall.lock");
      Files.deleteIfExists(lock);
      Files.createDirectory(lock);

      assertThat(session.perform(add).failure().orElseThrow().message())
          .contains("the vault to keep the passkey");
      perform(session, Action.pause(BRIEF));
      assertThat(site.requestsTo("/added")).isEmpty();
    }
  }

  @Test
  void aNameThatHoldsNoPasskeyIsSaidToHoldNone() {
    vault.put(origin, "password", Secret.copyOf(SECRET.toCharArray()));
    try (Runner runner = builder().vault(vault).build();
        Session session = runner.open(Scenario.at(origin), QUICK)) {
      failureOf(session.perform(add.withPasskey("password")), ErrorCodes.SECRETS_ERROR);
      assertThat(failureOf(session.perform(use), ErrorCodes.NO_EFFECT).message())
          .contains("the vault has no passkey");
    }
  }

  @Test
  void aSiteThatAModelMadeAPasskeyForCannotNameAnotherAsAProviderWould() {
    String lure = site.stranger() + "/lure";
    site.page("/lure", "<a href=" + origin + "/fake>Go</a><input id=total>");
    site.page("/fake", "<form method=post action=/back><button>Continue</button></form>");
    site.route(
        "/back",
        exchange -> {
          exchange.getResponseHeaders().add("Location", lure);
          exchange.sendResponseHeaders(303, -1);
        });
    try (Runner runner = builder().vault(vault).build();
        Session session = runner.open(Scenario.at(lure), QUICK)) {
      Session agent = session.asAgent();
      perform(agent, Action.click(css("a")));
      failureOf(
          agent.perform(
              Action.click(css("button")).withPasskey("x").timeout(Duration.ofSeconds(3))),
          ErrorCodes.NO_EFFECT);

      failureOf(agent.perform(Action.fill(css("#total"), "1200")), ErrorCodes.NOT_APPROVED);
    }
  }

  @Test
  void aClickThatOnlyOpensADialogHasUsedNoPasskey() {
    site.page("/ask", "<button id=ask onclick=\"confirm('Add a passkey?')\">Add</button>");
    try (Runner runner = builder().vault(vault).build();
        Session session = runner.open(Scenario.at(origin + "/ask"), QUICK)) {
      assertThat(
              failureOf(
                      session.perform(Action.click(css("#ask")).withPasskey("passkey")),
                      ErrorCodes.NO_EFFECT)
                  .found())
          .contains("opened a dialog first");
      assertThat(vault.entries()).isEmpty();
    }
  }
}
