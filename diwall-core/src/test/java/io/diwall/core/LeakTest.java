package io.diwall.core;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.diwall.Action;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Wherever a page puts a secret, it reaches no capture, tree, result or file. Runs on both
 * browsers.
 */
class LeakTest extends BrowserTest {
  private static final String OUT = "<p id=out class=ink></p>";
  private static final String JWT =
      "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.dozjgNryP4J3jVmNHl0w5N_XgL0n3I9PlFUP0THsR8U";

  /** Each page gets the typed password as {@code v}, and shows it somewhere. */
  private static final List<List<String>> ECHOES =
      List.of(
          List.of("the dots of the field", "", "pw.className='ink';pw.value=v"),
          List.of("a revealed field", "", "pw.className='ink';pw.value=v;pw.type='text'"),
          List.of(
              "a sentence",
              "<p>Wrong <span id=out class=ink></span>, try again</p>",
              "out.textContent=v"),
          List.of(
              "another field",
              "<input id=a class=ink><textarea id=b class=ink></textarea>",
              "a.value=v;b.value='line\\n'+v"),
          List.of(
              "a placeholder",
              "<style>::placeholder{color:#f0f}</style><input id=a>",
              "a.placeholder=v"),
          List.of(
              "options and buttons",
              "<select id=a class=ink style=appearance:none></select><select id=b size=3"
                  + " class=ink></select><input id=c type=button class=ink>",
              "a.add(new Option(v));b.add(new Option('x'));b.add(new Option(v));c.value=v"),
          List.of(
              "an open list",
              "<p style=margin-top:200px><select"
                  + " id=a><option>One</select><style>option+option{color:#f0f}</style>",
              "a.add(new Option(v));a.showPicker()"),
          List.of(
              "a group of options",
              "<select size=3 class=ink><optgroup id=a><option style=color:#000>One</select>",
              "a.label=v"),
          List.of(
              "closed details that a style sheet shows",
              "<style>::details-content{content-visibility:visible}</style><details>"
                  + OUT
                  + "</details>",
              "out.textContent=v"),
          List.of(
              "a view transition",
              OUT + "<p id=b class=ink></p>",
              "out.textContent=b.textContent=v;requestAnimationFrame(()=>document.startViewTransition(()=>out.textContent=''))"),
          List.of(
              "a download's name",
              "<a id=a href='data:text/plain,x'></a>",
              "a.download=v+'.txt';a.click()"),
          List.of(
              "attributes",
              "<a id=a>Link</a><img id=b class=ink src=/none width=400 height=40>",
              "a.href='/x?q='+encodeURIComponent(v);a.title=a.ariaLabel=b.alt=v"),
          List.of(
              "one element a character",
              OUT,
              "for(const c of"
                  + " v)out.append(Object.assign(document.createElement('b'),{textContent:c}))"),
          List.of(
              "links and cells",
              "<table><tr><td><a href=#a id=a class=ink></a><td><a href=#b id=b"
                  + " class=ink></a></table>",
              "a.textContent=v.slice(0,5);b.textContent=v.slice(5)"),
          List.of(
              "wrapped lines",
              "<p id=out class=ink style='width:50px;word-break:break-all'></p>",
              "out.textContent=v"),
          List.of(
              "unseen text in between",
              OUT,
              "out.append(v.slice(0,4),Object.assign(document.createElement('i'),{textContent:'zz',style:'visibility:hidden'}),v.slice(4))"),
          List.of("a shortened form", OUT, "out.textContent=v.slice(0,10);out.after('…')"),
          List.of(
              "upper case and escapes",
              OUT,
              "out.innerText=[v.toUpperCase(),encodeURIComponent(encodeURIComponent(v)),v.replace('&','&amp;').replace('/','\\\\/')].join('\\n"
                  + "')"),
          List.of(
              "hex and base64",
              OUT,
              "out.innerText=[[...v].map(c=>c.charCodeAt().toString(16)).join(''),btoa(v),btoa('a'+v+'z'),btoa('an'+v)].join('\\n"
                  + "')"),
          List.of(
              "generated content",
              "<style>#a:after,#b:before{content:attr(data-v);color:#f0f}#b:before{position:absolute;left:500px;top:300px}</style><p"
                  + " id=a>Key </p><p id=b></p>",
              "a.dataset.v=b.dataset.v=v"),
          List.of(
              "a style sheet",
              "<ul><li id=a>x</ul><style id=s>#a{margin-left:300px}</style>",
              "s.sheet.insertRule(`#a::marker{color:#f0f;content:'${v}'}`)"),
          List.of(
              "SVG",
              "<svg width=600 height=200><text id=a class=ink x=20 y=40"
                  + " transform='rotate(10)'></text><use href=#a y=70 /></svg>",
              "a.textContent=v"),
          List.of(
              "a turned and enlarged box with a shadow",
              "<p id=out class=ink style='transform:rotate(20deg) scale(1.4);margin:120px"
                  + " 300px;text-shadow:9px 9px #f0f'></p>",
              "out.textContent=v"),
          List.of(
              "the title, the address and errors",
              "",
              "document.title=v;history.pushState(0,'','/'+encodeURIComponent(v)+'?p='+v);console.error({v},v);throw"
                  + " Error(v)"),
          List.of("a native dialog", "", "alert(v);confirm('Keep '+v+'?')"),
          List.of(
              "a validation bubble",
              "<form><input id=a></form>",
              "a.setCustomValidity(v);a.reportValidity()"),
          List.of(
              "a modal dialog",
              "<style>::backdrop{background:none}</style><dialog id=d>" + OUT + "</dialog>",
              "out.textContent=v;d.showModal()"),
          List.of(
              "the next page",
              OUT + "<script>out.textContent=sessionStorage.v??''</script>",
              "sessionStorage.v=v;location='/?next'"),
          List.of(
              "a pop-up",
              OUT + "<script>out.textContent=localStorage.v??''</script>",
              "localStorage.v=v;window.open('/?next')"),
          List.of(
              "far below the fold", "<div style='height:3000px'></div>" + OUT, "out.textContent=v"),
          List.of(
              "a fixed box whose parent is far away",
              "<div style='margin-top:5000px'><div><p id=out class=ink"
                  + " style='position:fixed;top:200px'></p></div></div>",
              "out.textContent=v"),
          List.of(
              "a box moved by a script",
              OUT,
              "out.textContent=v;(function"
                  + " f(t){out.style.marginLeft=t*3%700+'px';requestAnimationFrame(f)})(0)"),
          List.of(
              "a box moved by an animation",
              "<style>@keyframes m{to{transform:translate(700px,200px)}}#out{animation:m .3s"
                  + " infinite}</style>"
                  + OUT,
              "out.textContent=v"),
          List.of(
              "text that is only there while a frame is drawn",
              OUT,
              "(function"
                  + " f(){out.textContent=v;setTimeout(()=>out.textContent='');requestAnimationFrame(f)})()"),
          List.of(
              "a value that blinks without a mutation",
              "<input id=a class=ink>",
              "let n=0;setInterval(()=>a.value=n++%2?v:'',9)"),
          List.of(
              "a closed root",
              "<div id=h></div>",
              "h.attachShadow({mode:'closed'}).innerHTML='<p"
                  + " style=color:#f0f>'+v.replace('&','&amp;')"),
          List.of(
              "a closed root made anew on each frame",
              "<div id=h></div>",
              "(function f(){const"
                  + " d=document.createElement('div');d.attachShadow({mode:'closed'}).append(v);d.className='ink';h.replaceChildren(d);requestAnimationFrame(f)})()"),
          List.of(
              "a closed root from markup",
              "<div id=h class=ink></div>",
              "h.setHTMLUnsafe('<div><template"
                  + " shadowrootmode=closed>'+v.replace('&','&amp;')+'</template></div>')"),
          List.of(
              "a page that patches the DOM",
              OUT,
              "out.textContent=v;Range.prototype.getClientRects=()=>[];Element.prototype.getBoundingClientRect=()=>new"
                  + " DOMRect();JSON.stringify=()=>'{}'"),
          List.of(
              "nested frames of two origins",
              "<iframe id=f src=STRANGER/outer width=700 height=250 style='border:9px"
                  + " solid;padding:14px'></iframe>",
              "f.contentWindow.postMessage(v,'*')"),
          List.of(
              "a shrunk frame",
              "<iframe id=f src=STRANGER/outer width=700 height=250"
                  + " style='transform:scale(.7)'></iframe>",
              "f.contentWindow.postMessage(v,'*')"),
          List.of(
              "a turned frame",
              "<iframe id=f src=STRANGER/outer width=500 height=200 style='margin:90px"
                  + " 300px;rotate:15deg'></iframe>",
              "f.contentWindow.postMessage(v,'*')"),
          List.of(
              "a sandboxed frame",
              "<iframe id=f sandbox width=600></iframe>",
              "f.srcdoc='<h1 style=color:#f0f>'+v.replace('&','&amp;')"));

  /** Pages that hold a secret of their own. */
  private static final List<List<String>> UNSEEN_BY_THE_VAULT =
      List.of(
          List.of(
              "fields known by name, id, label and hint",
              TOKEN,
              "<input class=ink name=api_token value=$1><input class=ink id=clientSecret"
                  + " value=$1><label>Clé privée <textarea class=ink>$1</textarea></label><input"
                  + " class=ink autocomplete=one-time-code value=$1>"),
          List.of(
              "a field known by the cell before it",
              TOKEN,
              "<table><tr><td>API-Schlüssel<td><input class=ink value=$1></table>"),
          List.of(
              "a field whose value is repeated in text",
              TOKEN,
              "<p class=ink>$1</p><input type=hidden name=csrf_token value=$1>"),
          List.of(
              "a field that is replaced on each frame",
              TOKEN,
              "<div id=s></div><script>(function f(){s.innerHTML='<input class=ink name=token"
                  + " value=$1>';requestAnimationFrame(f)})()</script>"),
          List.of(
              "a field in a declared closed root",
              TOKEN,
              "<div><template shadowrootmode=closed><p><template shadowrootmode=closed><input"
                  + " name=token value=$1 style=color:#f0f></template></p></template></div>"),
          List.of(
              "an editable area",
              TOKEN,
              "<div contenteditable class=ink aria-label='Secret key'>$1</div>"),
          List.of(
              "a code split over boxes",
              "739184",
              "<script>for(const c of '739'+'184')document.write(`<input class=ink maxlength=1"
                  + " size=1 value=${c}>`)</script>"),
          List.of(
              "tokens in links",
              TOKEN,
              "<a href='/feed?page=2&access_token=$1'>Feed</a> <a"
                  + " href='/password/reset/$1'>Reset</a> <span class=ink>$1</span>"
                  + "<script>history.replaceState(0,'','/cb?code=$1#id_token=$1')</script>"),
          List.of("a JWT in text", JWT, "<p>Debug: <span class=ink>$1</span></p>"),
          List.of(
              "a key with a known prefix",
              "ghp_" + "Z8r2Lq7Xv4Nc1Bm6Ty3Wd9Kf5Hs0Ja2Ue7Po",
              "<p>Copy it now <code class=ink>$1</code></p>"),
          List.of(
              "a labelled token", TOKEN, "<h2>Your new access token</h2><code class=ink>$1</code>"),
          List.of(
              "a token under a heading and a warning",
              TOKEN,
              "<h2>API key (production)</h2><p>You will <b>not</b> see it"
                  + " again.</p><button>Copy</button><input class=ink readonly value=$1>"),
          List.of(
              "a column of tokens",
              TOKEN,
              "<table><tr><th>Name<th>Token<tr><td>Deploy<td class=ink>$1</table>"),
          List.of(
              "recovery codes",
              "71a3f-9c2e8",
              "<h2>Recovery codes</h2><p>Keep them safe.</p><ul><li><span"
                  + " class=ink>20481-77310</span><li><span class=ink>$1</span></ul>"),
          List.of(
              "a seed in groups",
              "JBSW Y3DP EHPK 3PXP",
              "<p>Or type this:</p><code class=ink>$1</code>"),
          List.of(
              "a chosen password",
              "Sommer2031!",
              "<pre>DB_PASSWORD=<span class=ink>$1</span></pre>"),
          List.of(
              "a token in the head",
              TOKEN,
              "<script>document.head.insertAdjacentHTML('beforeend','<meta name=csrf-token"
                  + " content=$1>')</script><p class=ink>$1</p>"),
          List.of(
              "a code in boxes of two",
              "739184",
              "<label>Verification code <input class=ink maxlength=2 size=2 value=73></label> -"
                  + " <input class=ink maxlength=2 size=2 value=91> - <input class=ink maxlength=2"
                  + " size=2 value=84>"),
          List.of(
              "the value of a variable that another field names",
              TOKEN,
              "<input aria-label=Key value=API_TOKEN><input aria-label=Value class=ink value=$1>"),
          List.of(
              "a private key",
              "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC",
              "<pre class=ink>-----BEGIN PRIVATE KEY-----\n$1\n-----END PRIVATE KEY-----</pre>"),
          List.of(
              "a cookie",
              TOKEN,
              "<script>document.cookie='sid=$1'</script><p>Hello <span class=ink>$1</span></p>"),
          List.of(
              "a value in storage",
              TOKEN,
              "<script>localStorage.user=JSON.stringify({name:'Ana',accessToken:'$1'})</script><p>Hello"
                  + " <span class=ink>$1</span></p>"));

  static Stream<Arguments> echoes() {
    return onBothBrowsers(ECHOES);
  }

  static Stream<Arguments> unseenByTheVault() {
    return onBothBrowsers(UNSEEN_BY_THE_VAULT);
  }

  private static Stream<Arguments> onBothBrowsers(List<List<String>> cases) {
    return Stream.of(SHELL, FULL)
        .flatMap(
            browser ->
                cases.stream()
                    .map(page -> Arguments.of(browser, page.get(0), page.get(1), page.get(2))));
  }

  private Scenario echo(String html, String script) {
    site.page(
        "/outer",
        "<p>Outer</p><iframe id=f src=OWNER/inner"
            + " width=450></iframe><script>onmessage=e=>f.contentWindow.postMessage(e.data,'*')</script>");
    site.page("/inner", OUT + "<script>onmessage=e=>out.textContent=e.data</script>");
    return Scenario.at(
            site.home(
                PASSWORD_FIELD
                    + "<button id=go>Go</button>"
                    + html
                    + "<script>go.onclick=()=>{const v=pw.value;pw.value='';"
                    + script
                    + "}</script>"))
        .fillSecret(css("#pw"), "password")
        .click(css("#go"));
  }

  @ParameterizedTest(name = "{1} ({0})")
  @MethodSource("echoes")
  void typedSecretIsHidden(String browser, String place, String html, String script) {
    RunResult result = runner(browser).run(echo(html, script)).orThrow();

    assertArrived(SECRET);
    assertNothingLeaksAndNothingIsWithheld(result, SECRET);
    assertThat(result.toJson())
        .as("a trace of the secret in " + place)
        .containsAnyOf("secret_redige", "redige%3E", "\"filled\"", "champs_rediges");
  }

  @ParameterizedTest(name = "{1} ({0})")
  @MethodSource("unseenByTheVault")
  void pagesOwnSecretIsHidden(String browser, String place, String secret, String html) {
    RunResult result =
        runner(browser)
            .run(
                Scenario.at(site.home(html.replace("$1", secret)))
                    .evaluate(
                        "[location.href, document.body.innerText,"
                            + " ...[...document.querySelectorAll('input,textarea')].map(f =>"
                            + " f.value)]"))
            .orThrow();

    assertThat(Evidence.grey(result.capture().orElseThrow()))
        .as("a mask over " + place)
        .isGreaterThan(500);
    assertNothingLeaksAndNothingIsWithheld(result, secret);
  }

  @ParameterizedTest
  @CsvSource({SHELL + ",2", SHELL + ",0.5", FULL + ",1.5"})
  void masksHoldAtAnyDeviceScaleOnAScrolledPage(String browser, double scale) {
    String page =
        "<div style='position:fixed;left:600px;top:0'>"
            + Site.LANDMARK.replace("30px", "90px")
            + "<p id=a class=ink></p></div><p id=b class=ink"
            + " style='margin-top:70vh;position:sticky;top:300px'></p><p id=c class=ink"
            + " style='position:fixed;bottom:0'></p><p id=d class=ink style='margin:900px 0 900px"
            + " 300px'></p>";
    try (Runner runner = builder().browser(executable(browser)).deviceScale(scale).build()) {
      RunResult result =
          runner
              .run(
                  echo(page, "a.textContent=b.textContent=c.textContent=d.textContent=v")
                      .scroll(1100)
                      .capture("whole")
                      .then(
                          Action.evaluate(
                                  "devicePixelRatio + ' ' + innerWidth + ' ' + (scrollY > 1000)")
                              .expectingPart(
                                  String.valueOf(scale).replace(".0", "") + " 1000 true")))
              .orThrow();

      assertArrived(SECRET);
      assertNothingLeaksAndNothingIsWithheld(result, SECRET);
      assertThat(Evidence.image(result.capture().orElseThrow()).getWidth())
          .isEqualTo((int) (1000 * scale));
      assertThat(Evidence.image(result.markedCapture().orElseThrow()).getHeight())
          .isEqualTo((int) (600 * scale));
    }
  }

  /** Nothing in the frame moves or changes. Only its viewport comes to hold the secret. */
  @Test
  void masksHoldInAFrameThatGrowsDuringACapture() {
    String page =
        PASSWORD_FIELD
            + """
            <iframe id=f height=10 style='position:fixed;top:0;left:500px;width:400px' srcdoc="<body style=overflow:hidden>
              <p id=out style='position:absolute;top:500px;color:#f0f;font:bold 18px monospace'>"></iframe>
            <script>
            pw.oninput = () => f.contentWindow.out.textContent = pw.value;
            requestAnimationFrame(function flip() {
              f.height = Math.random() < 0.5 ? 10 : 590;
              requestAnimationFrame(flip);
            });
            </script>
            """;
    Path directory;
    var captures = new ArrayList<Path>();
    try (Session session = open(page)) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertThat(script(session, "f.contentWindow.out.textContent.length")).isEqualTo("16");
      for (int i = 0; i < 12; i++) {
        session.perform(Action.evaluate("0")).orThrow().capture().ifPresent(captures::add);
      }
      directory = session.directory();
    }

    assertThat(captures).isNotEmpty();
    assertClean(directory, SECRET);
  }

  @Test
  void masksHoldOnAWideRightToLeftPage() {
    RunResult result =
        runner()
            .run(
                echo(
                    "<style>html{direction:rtl}</style><div style='width:2000px;height:900px'>"
                        + OUT
                        + "</div>",
                    "out.textContent=v"))
            .orThrow();

    assertArrived(SECRET);
    assertNothingLeaksAndNothingIsWithheld(result, SECRET);
  }

  @ParameterizedTest
  @CsvSource({
    "Password123!, Password<p>10 characters, 10 characters",
    "test_user, Latest users, Latest users",
    "my-shop-2031, My shop 2030, My shop 2030"
  })
  void aPasswordMadeOfWordsSparesProseThatSpellsItByChance(
      String secret, String html, String kept) {
    put("password", secret);
    String echo =
        "<p>was" + secret + "x<p>" + secret.substring(0, 3) + "<br>" + secret.substring(3);
    try (Session session = open(PASSWORD_FIELD + "<p>" + html + echo)) {
      perform(session, Action.fillSecret(css("#pw"), "password"));

      assertThat(session.observe().text())
          .contains(kept, "was<secret_redige>x", "textbox \"Password\"")
          .doesNotContain("\"" + secret.substring(3));
    }
  }

  @Test
  void aLabelCountsWhenOnlyItsValueIsAskedFor() {
    try (Session session =
        open(
            "<div style=height:3000px></div><p>Client secret: <code id=a>"
                + TOKEN
                + "</code></p><div style=height:3000px></div><p>API key <code"
                + " id=b>Z8r2Lq7Xv4Nc</code>")) {
      assertThat(read(session, "#a")).isEqualTo("<secret_redige>");
      assertThat(session.perform(Action.evaluate("b.textContent")).value())
          .hasValue("<secret_redige>");
    }
  }

  @Test
  void identifiersBesideSecretWordsStayReadable() {
    String hash = "9fceb02d0ae598e95dc970b74767f19372d61af8";
    String uuid = "550e8400-e29b-41d4-a716-446655440000";
    String page =
"""
<table><tr><td>Fix expired token<td>HASH</table><a href=/orders/confirmation/UUID>Order UUID</a> <a href=/t?ticket=UUID>Ticket</a>
<a href=/c?customer=cus_NffrFeUfNV2Hib>cus_NffrFeUfNV2Hib</a><p>src/hooks/useFetchV2Data.ts</p><label>Password <input type=password value=password></label>
<p><input type=number name=adults value=2 style=width:40px><input type=number name=children value=1 style=width:40px><input type=number name=rooms value=3 style=width:40px><input type=number name=pets value=7 style=width:40px>
<input type=email id=forgot-password-email><input id=who placeholder='Enter your login to reset your password'>
<script>localStorage.recent = JSON.stringify([{key: 'UUID'}]); localStorage.lastPath = '/orders/UUID/items'</script>
""";
    try (Session session = open(page.replace("HASH", hash).replace("UUID", uuid))) {
      perform(
          session,
          Action.click(Target.label("Password")),
          Action.fill(css("[type=email]"), "ana@example.org"),
          Action.fill(css("#who"), "ana"));

      assertThat(session.observe().text())
          .contains(hash, "Order " + uuid, "cus_NffrFeUfNV2Hib", "useFetchV2Data.ts", "\"7\"");
    }
  }

  @Test
  void aRowOfQuantitiesIsNoCode() {
    try (Session session = open("<input size=2 name=qty[] value=7>".repeat(5))) {
      assertThat(session.observe().text()).contains("\"7\"").doesNotContain("secret");
    }
  }

  @Test
  void theDetectorSeesAnUnmaskedSecret() {
    RunResult result = runner().run(Scenario.at(site.home("<p class=ink>" + TOKEN + "</p>")));

    assertThat(Evidence.magenta(result.capture().orElseThrow())).isGreaterThan(100);
    assertThatThrownBy(() -> Evidence.assertAbsent(TOKEN, Evidence.text(result.directory())))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void ordinaryContentStaysReadable() {
    List<String> harmless =
        List.of(
            "9fceb02d0ae598e95dc970b74767f19372d61af8",
            "550e8400-e29b-41d4-a716-446655440000",
            "ORD-2031-004821",
            "/var/lib/app/releases/current",
            "author");
    put("username", "admin");
    RunResult result =
        runner()
            .run(
                Scenario.at(
                        site.home(
                            "<input id=u><p>Hello admin</p><label>Token name <input"
                                + " value=deploy></label><input name=company value=Acme><p>"
                                + String.join("</p><p>", harmless)
                                + "</p><a href='/list?page=2&state=open'>Next</a>"))
                    .fillSecret(css("#u"), "username"))
            .orThrow();

    assertArrived("admin");
    assertThat(result.tree().orElseThrow())
        .contains(harmless)
        .contains("Hello admin", "deploy", "Acme", "/list?page=2&state=open")
        .doesNotContain(": admin");
  }

  private static void assertNothingLeaksAndNothingIsWithheld(RunResult result, String secret) {
    assertThat(result.toJson())
        .doesNotContain("capture_masquage_echoue", "a11y_redaction_echouee", "could not be read");
    assertThat(result.tree().orElseThrow()).contains("Order 4821");
    Evidence.assertAbsent(secret, result.toJson() + result);
    assertClean(result.directory(), secret);
  }
}
