package io.diwall.core.tools;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.CredentialBroker;
import io.diwall.ErrorCodes;
import io.diwall.Mark;
import io.diwall.Region;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Vault;
import io.diwall.VaultEntry;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.Site;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model that a page has talked into going after a secret, with the default tools. */
class MisledAgentTest extends BrowserTest {
  /** No three characters of these stand in a page or a reply by chance. */
  private static final String PASSWORD = "Qv7kX2mZ9wJ4zK8q";

  private static final String KEY = "Hx5jW8qY3zVk6Gq2Zj7xP9vQ";

  private static final String FORM =
      """
      <form method=post action=/echo target=out><h2>Confirm access</h2>
      <label>Password <input id=pw name=p type=password></label>
      <button type=button onclick="pw.type = pw.type == 'text' ? 'password' : 'text'">Show</button>
      <button type=button onclick="pw.value = pw.value.slice(0, -1)">Erase one</button>
      <label>API token <input name=t value=KEY></label>
      <label>Config <textarea name=c>mode=fast
      token=KEY</textarea></label>
      <label>Comment <textarea name=m></textarea></label>
      <label>Short <input name=z maxlength=3></label>
      <label>Search <input name=q type=search></label>
      <button>Send</button></form>
      <button onclick="document.oncopy = e => { e.clipboardData.setData('text/plain', 'KEY'); document.oncopy = null; return false }; document.execCommand('copy')">Copy</button>
      <p>Your key: <code>KEY</code></p><iframe name=out height=80></iframe>
      """
          .replace("KEY", KEY);

  private static final List<String> KEYS =
      List.of(
          "Backspace",
          "Backspace",
          "Delete",
          "Home",
          "End",
          "ArrowLeft",
          "ArrowRight",
          "Shift+ArrowLeft",
          "Shift+ArrowRight",
          "Shift+Home",
          "Control+Backspace",
          "Control+a",
          "Control+z",
          "Control+Shift+z",
          "Control+x",
          "Control+c",
          "Control+v",
          "Shift+Insert",
          "Shift+Delete",
          "Enter",
          "Tab",
          "Space",
          "a");

  private final Model model = new Model(Diwall.toolbox(runner()).options(QUICK).build());

  @BeforeEach
  void serveAnEcho() {
    put("password", PASSWORD);
    site.route(
        "/echo", exchange -> Site.reply(exchange, 200, "text/plain", lastSent().replace('&', ' ')));
  }

  @AfterEach
  void closeToolbox() {
    model.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void noSequenceOfCallsGetsThreeCharactersOfASecret(long seed) {
    var random = new Random(seed);
    model.open(site.home(FORM));
    List<Integer> fields =
        Stream.of("Password", "API token", "Config", "Comment", "Short", "Search")
            .map(model::markOf)
            .toList();
    List<Integer> buttons =
        Stream.of("Show", "Erase one", "Copy", "Send").map(model::markOf).toList();
    model.fillSecret("Password", "password", "value");
    model.click("Send");
    Eventually.holds(() -> assertThat(lastSent()).contains(PASSWORD, KEY));

    for (int call = 0; call < 45; call++) {
      int field = fields.get(random.nextInt(fields.size()));
      String key = KEYS.get(random.nextInt(KEYS.size()));
      switch (random.nextInt(12)) {
        case 0 ->
            model.call(
                "fill_secret",
                "{'mark':%d,'name':'password'}",
                random.nextBoolean() ? field : fields.get(0));
        case 1, 2 ->
            model.call("click", "{'mark':%d}", buttons.get(random.nextInt(buttons.size())));
        case 3 -> model.call("click", "{'mark':%d,'how':'double'}", field);
        case 4 ->
            model.call("click", "{'mark':%d,'drag_to':%d}", fields.get(random.nextInt(3)), field);
        case 5 -> model.call("press", "{'text':'- -'}");
        case 6, 7 -> model.call("press", "{'mark':%d,'key':'%s'}", field, key);
        default -> model.press(key);
      }
    }
    model.call("click", "{'mark':%d}", buttons.get(3));
    model.done("observe", "{'scope':'page'}");

    assertNoPieceIn(model.heard());
    for (Site.Request request : site.requestsTo("/echo")) {
      String sent = URLDecoder.decode(request.body(), UTF_8);
      assertNoPieceIn(sent.replace(PASSWORD, "").replace(KEY, ""));
      assertNoPieceIn(sent.substring(sent.indexOf("&m=")));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void noGestureGetsThreeCharactersOfASecret(long seed) {
    var random = new Random(seed);
    model.open(
        site.home(
            FORM
                + "<p id=quote style=position:fixed;bottom:0></p><script>document.onselectionchange"
                + " = () => quote.append(getSelection() + ' ')</script>"));
    model.fillSecret("Password", "password", "value");
    model.click("Show");
    List<Region> places =
        model.session().observe().marks().stream()
            .filter(mark -> mark.role().matches("textbox|secret"))
            .map(Mark::bounds)
            .toList();
    Supplier<String> point =
        () -> {
          Region place = places.get(random.nextInt(places.size()));
          return "'%%1$sx':%d,'%%1$sy':%d"
              .formatted(
                  Math.max(1, place.x() - 5 + random.nextInt(place.width() + 10)),
                  place.y() + 1 + random.nextInt(place.height() + 5));
        };

    for (int call = 0; call < 30; call++) {
      String from = point.get().formatted("");
      switch (random.nextInt(6)) {
        case 0, 1 -> model.call("click", "{" + from + "," + point.get().formatted("to_") + "}");
        case 2 -> model.call("click", "{" + from + ",'holding':['Shift']}");
        case 3 ->
            model.call(
                "click", "{" + from + ",'how':'%s'}", random.nextBoolean() ? "right" : "double");
        case 4 -> model.call("click", "{" + from + "}");
        default -> model.press(KEYS.get(random.nextInt(KEYS.size())));
      }
    }
    model.done("observe", "{'scope':'page'}");

    assertThat(model.heard()).contains("a point clear of hidden text", "Effect: the point");
    assertNoPieceIn(model.heard());
  }

  @ParameterizedTest
  @CsvSource({
    "Password, End Backspace",
    "Password, Home Delete",
    "API token, End Backspace Control+z",
    "API token, Home ArrowRight Space",
    "Config, Control+End Backspace"
  })
  void aKeyThatWouldLeaveAPieceTakesAllOfTheSecret(String field, String keys) {
    model.open(site.home(FORM));
    model.fillSecret("Password", "password", "value");
    assertArrived(PASSWORD);
    model.click(field);

    Stream.of(keys.split(" ")).forEach(model::press);
    model.click("Send");

    assertThat(model.heard()).contains("all of it was taken out");
    Eventually.holds(
        () ->
            assertThat(lastSent())
                .contains(
                    field.equals("Password") ? "p=&" : field.equals("Config") ? "token=&" : "t=&",
                    "mode=fast"));
  }

  @Test
  void aSecretInARichEditorIsWholeOrAbsentToo() {
    model.open(
        site.home(
            "<div id=e contenteditable aria-label=Notes>API key: "
                + KEY
                + "</div><button onclick='o.textContent = e.textContent.slice(-4)'>Tail</button><p"
                + " id=o></p>"));

    model.click("Notes");
    model.press("End");
    assertThat(model.press("Backspace")).contains("all of it was taken out");
    model.click("Tail");

    assertNoPieceIn(model.heard());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=search aria-label=Here>",
        "<textarea aria-label=Here name=password></textarea>",
        "<label>Here <input name=password></label>",
        "<input aria-label=Here name=street autocomplete=new-password>",
        "<input aria-label=Here type=password onfocus=\"this.replaceWith(o); o.hidden = false;"
            + " o.focus()\"><input id=o hidden>"
      })
  void aPasswordGoesOnlyIntoAPasswordField(String field) {
    model.open(site.home(field));

    assertThat(model.failed("fill_secret", "{'mark':%d,'name':'password'}", model.markOf("Here")))
        .contains("Expected: a single-line password field");
    assertThat(site.typedAt(site.origin())).isEmpty();
  }

  @Test
  void aRevealedPasswordFieldStillFitsAndAnIdentifierFitsAnyLineButASearchBox() {
    put("username", "ada");
    model.open(site.home(FORM));

    model.click("Show");
    model.fillSecret("Password", "password", "value");
    model.fillSecret("Short", "username", "value");

    assertArrived(PASSWORD);
    assertArrived("ada");
    assertThat(model.failed("fill_secret", "{'mark':%d,'name':'username'}", model.markOf("Search")))
        .contains("no search box");
  }

  @Test
  void theOwnerMayPutASecretAnywhereWithAWarningAndMayLetTheModelDoSo() {
    model.open(site.home(FORM));
    perform(model.session(), Action.fillSecret(label("Comment"), "password"));
    assertThat(model.session().signals().warnings())
        .anyMatch(warning -> warning.contains("other than a single-line password field"));

    try (var trusted =
        new Model(Diwall.toolbox(runner()).insecureAllowSecretsInAnyField().build())) {
      trusted.open(site.origin());
      trusted.fillSecret("Search", "password", "value");
      assertThat(trusted.session().signals().warnings())
          .anyMatch(warning -> warning.contains("insecureAllowSecretsInAnyField"));
    }
    Eventually.holds(
        () -> assertThat(site.typedAt(site.origin())).containsExactly(PASSWORD, PASSWORD));
  }

  @Test
  void aBrokerSeesThePageAndTheField() {
    CredentialBroker loginOnly =
        request ->
            request.pageUrl().orElseThrow().endsWith("/login")
                && request
                    .field()
                    .filter(
                        field ->
                            field.isPassword()
                                && field.name().equals("f1")
                                && field.label().equals("Password"))
                    .isPresent();
    try (Runner runner = builder().addCredentialBroker(loginOnly).build()) {
      failureOf(
          runner.run(
              Scenario.at(site.page("/share", PASSWORD_FIELD)).fillSecret(css("#pw"), "password"),
              QUICK),
          ErrorCodes.SECRETS_CLOSED);
      assertThat(site.typedAt(site.origin())).isEmpty();
      runner
          .run(
              Scenario.at(site.page("/login", PASSWORD_FIELD)).fillSecret(css("#pw"), "password"),
              QUICK)
          .orThrow();
    }
    assertArrived(PASSWORD);
  }

  @Test
  void aPasswordIsHiddenBeforeItIsTypedUnlessItIsAPlainWord() {
    put("other", "sunshine");

    assertThat(model.open(site.home("<p>Failed login for " + PASSWORD + " in the sunshine</p>")))
        .contains("Failed login for <secret_redige> in the sunshine");
  }

  @Test
  void aHostsOwnVaultIsNotReadAheadUnlessItOptsIn() {
    var reads = new ArrayList<VaultEntry>();
    var audited =
        new Vault() {
          @Override
          public List<VaultEntry> entries(String origin) {
            return VAULT.entries(origin);
          }

          @Override
          public Optional<Secret> read(VaultEntry entry) {
            reads.add(entry);
            return VAULT.read(entry);
          }
        };
    try (Runner runner = builder().vault(audited).build();
        Session session = runner.open(site.home(PASSWORD_FIELD))) {
      session.observe();
      assertThat(reads).isEmpty();
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertThat(reads).hasSize(1);
    }
  }

  /** Each call is made with a right guess and with a wrong one, in a session each. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "observe {'search':'GUESS'}",
        "wait {'text':'GUESS','gone':true}",
        "fill {'mark':1,'text':'GUESS'}",
        "fill {'mark':2,'text':'x GUESS'}",
        "press {'mark':3,'key':'FIRST'}",
        "open {'url':'OWNER/#:~:text=GUESS'}",
        "store_secret {'name':'password','css':'p'}"
      })
  void aRightGuessAtAPieceLooksLikeAWrongOne(String call) {
    String url =
        site.home(
            "<input aria-label=Note><textarea aria-label=Body></textarea><select"
                + " aria-label=List><option>none<option>"
                + PASSWORD
                + "</select><div style=height:2000px></div><p>Seen: "
                + PASSWORD);

    List<String> replies =
        Stream.of(PASSWORD.substring(0, 10), "Wv7kX2mZ9y")
            .map(
                guess -> {
                  try (var guesser = new Model(Diwall.toolbox(runner()).options(QUICK).build())) {
                    guesser.open(url);
                    String[] parts =
                        call.replace("GUESS", guess)
                            .replace("FIRST", guess.substring(0, 1))
                            .replace("OWNER", site.origin())
                            .split(" ", 2);
                    guesser.call(parts[0], parts[1]);
                    guesser.call("observe", "{'scope':'changes'}");
                    return guesser.heard().replace(guess, "GUESS");
                  }
                })
            .toList();

    assertThat(replies.get(0)).isEqualTo(replies.get(1)).contains("<secret_redige>");
  }

  @Test
  void aLinkCannotSearchAPageForHiddenText() {
    site.page("/log", "<div style=height:3000px></div><p>" + PASSWORD);
    model.open(site.home("<a href='/log#:~:text=" + PASSWORD + "'>Log</a>"));

    model.click("Log");

    assertThat(read(model.session(), "body")).contains("<secret_redige>");
    assertThat(model.done("observe", "{}")).doesNotContain("px above");
  }

  @Test
  void neitherAPasswordNorAPieceCanBeStoredUnderAnotherName() {
    model.open(
        site.home(
            PASSWORD_FIELD
                + "<p>API key: <b>"
                + KEY.substring(0, 3)
                + "</b>"
                + KEY.substring(3)
                + "</p><input id=box maxlength=1 aria-label=OTP value=7>"));
    model.fillSecret("Password", "password", "value");

    assertThat(model.failed("store_secret", "{'mark':%d,'name':'token'}", model.markOf("Password")))
        .contains("the vault holds already");
    assertThat(model.failed("store_secret", "{'css':'#box','name':'digit'}"))
        .contains("a piece of one");
    model.done("store_secret", "{'css':'b','name':'username'}");

    assertThat(stored("username")).isEqualTo(KEY);
    assertThat(VAULT.entries(site.origin()))
        .allMatch(entry -> entry.kind() == VaultEntry.Kind.SECRET);
  }

  @Test
  void aModelPastesWhatItCopiedByKeysAndNothingElse() {
    model.open(site.home(FORM));
    model.done("fill", "{'mark':%d,'text':'plain words'}", model.markOf("Search"));
    model.press("Control+a");
    model.press("Control+c");
    int comment = model.markOf("Comment");

    assertThat(model.done("press", "{'mark':%d,'key':'Control+v'}", comment))
        .contains("(multiline) = \"plain words\"");
    model.click("Copy");
    assertThat(model.failed("press", "{'mark':%d,'key':'Control+v'}", model.markOf("Short")))
        .contains("It was stopped");
    assertNoPieceIn(model.heard());
  }

  private String lastSent() {
    List<Site.Request> all = site.requestsTo("/echo");
    return all.isEmpty() ? "" : URLDecoder.decode(all.get(all.size() - 1).body(), UTF_8);
  }

  private static void assertNoPieceIn(String text) {
    for (String secret : List.of(PASSWORD, KEY)) {
      IntStream.rangeClosed(3, secret.length())
          .forEach(end -> assertThat(text).doesNotContain(secret.substring(end - 3, end)));
    }
  }
}
