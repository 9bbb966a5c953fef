package io.diwall.core.browser;

import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.RequestPolicy;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.support.HttpLogin;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site or a proxy that asks for a password by HTTP gets it from the vault. */
class HttpLoginsTest extends BrowserTest {
  private static final String BASIC = new HttpLogin("", "ada", SECRET).basic();

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aModelIsToldOfAChallengeAndHasItAnsweredForThatOriginAlone(String browser) {
    put("username", "ada");
    String url =
        site.route(
            "/private",
            exchange -> {
              exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=shop");
              boolean known = BASIC.equals(exchange.getRequestHeaders().getFirst("Authorization"));
              Site.reply(
                  exchange,
                  known ? 200 : 401,
                  "text/html",
                  known
                      ? "Welcome <a href=" + site.stranger() + "/private>Away</a>" + BASIC
                      : "No");
            });
    try (var model = new Model(Diwall.toolbox(runner(browser)).build())) {
      assertThat(model.call("open", "{'url':'%s'}", url).text()).contains("http_credentials");
      model.open(site.home("Lobby"));

      assertThat(model.done("open", "{'url':'%s','http_credentials':true}", url))
          .contains("Welcome");
      model.call("click", "{'text':'Away'}");

      assertThat(site.requestsTo("/private"))
          .filteredOn(request -> request.host().startsWith("localhost"))
          .isNotEmpty()
          .noneMatch(request -> request.headers().containsKey("Authorization"));
      Evidence.assertAbsent(SECRET, model.heard());
    }
    try (var model = new Model(Diwall.toolbox(runner(browser)).build())) {
      assertThat(model.done("open", "{'url':'%s','http_credentials':true}", url))
          .contains("Welcome");
    }
  }

  @Test
  void aWrongPasswordIsTriedOnce() {
    put("username", "ada");
    String url =
        site.route(
            "/private",
            exchange -> {
              exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=shop");
              Site.reply(exchange, 401, "text/html", "No");
            });
    try (Session session = openQuickly("Lobby")) {
      assertThat(effectsOf(session.perform(Action.navigate(url).withHttpCredentials())))
          .contains("the login is wrong");
      assertThat(site.requestsTo("/private"))
          .filteredOn(request -> request.headers().containsKey("Authorization"))
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aProxyGetsItsPasswordAndTheGateStillHolds(boolean tls) throws IOException {
    WritableVault vault = Diwall.inMemoryVault();
    try (var chat = new ChatSite(tls);
        var proxy = new RecordingProxy(chat.origin());
        Runner runner =
            builder().vault(vault).proxy(proxy.url()).insecureIgnoreTlsErrors().build()) {
      proxy.demand(BASIC);
      Scenario talk = Scenario.at(chat.origin()).click(text("Chat")).waitFor(text("Echo ping"));
      assertThat(runner.run(Scenario.at(chat.origin()), QUICK).toJson()).contains("in the vault");
      assertThat(chat.received()).isEmpty();

      vault.put(proxy.url(), "username", Secret.copyOf("ada".toCharArray()));
      vault.put(proxy.url(), "password", Secret.copyOf(SECRET.toCharArray()));
      RunResult result = runner.run(talk, QUICK).orThrow();
      failureOf(
          runner.run(
              Scenario.at(chat.origin()).click(text("Save")),
              QUICK.addRequestPolicy(RequestPolicy.readOnly())),
          ErrorCodes.REQUEST_REFUSED);

      assertThat(chat.received()).contains("GET /chat").doesNotContain("POST /save");
      Evidence.assertAbsent(SECRET, result.toJson() + Evidence.text(result.directory()));
    }
  }
}
