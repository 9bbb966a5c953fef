package io.diwall.core.console;

import static io.diwall.Target.css;
import static io.diwall.Target.role;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.WaitForSelectorState;
import io.diwall.Action;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.OwnerConsole;
import io.diwall.Question;
import io.diwall.RequestPolicy;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.Write;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import io.diwall.core.testing.OwnersBrowser;
import io.diwall.core.testing.OwnersBrowser.Tab;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An owner uses the console in a browser of their own. */
class ConsoleTest extends BrowserTest {
  private static final String TYPED = "Zk4ñ-by hand-77";
  private static final RunOptions ASKS =
      RunOptions.defaults()
          .addRequestPolicy(
              request ->
                  request.method().equals("POST") && !request.url().toString().endsWith("/typed")
                      ? RequestPolicy.Decision.ask("every POST")
                      : RequestPolicy.Decision.allow());

  /** Each control lies in a row of its own, 50 pixels high. */
  private static final String ROWS =
      "<style>.row{position:absolute;left:300px;width:300px;height:40px;box-sizing:border-box}</style>";

  private static final OwnersBrowser BROWSER = new OwnersBrowser();
  private static final OwnerConsole CONSOLE = Diwall.console().start();
  private static final Runner RUNNER =
      builder().browser(executable(SHELL)).console(CONSOLE).build();

  private final Tab owner = BROWSER.open(CONSOLE.link());

  @AfterEach
  void closeTab() {
    owner.close();
  }

  @AfterAll
  static void closeAll() {
    RUNNER.close();
    CONSOLE.close();
    BROWSER.close();
  }

  private static <T> CompletableFuture<T> meanwhile(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  private static String row(int number) {
    return " class=row style=top:" + number * 50 + "px ";
  }

  private void clickRow(int number) {
    owner.click(330, number * 50 + 20);
  }

  /** For a person to look at. */
  private void keepPictures(String name) {
    Page page = owner.page();
    page.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/console", name + ".png")));
    page.setViewportSize(375, 800);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    assertThat(page.evaluate("document.documentElement.scrollWidth"))
        .as("width on a phone")
        .isEqualTo(375);
    page.screenshot(
        new Page.ScreenshotOptions().setPath(Path.of("target/console", name + "-phone.png")));
    page.setViewportSize(1366, 900);
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.LIGHT));
  }

  @Test
  void aLateViewerSeesWhatWentBeforeMaskedAndThenTheReport(@TempDir Path folder)
      throws IOException {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<p class=ink id=echo></p><button"
                + " onclick=\"echo.append(pw.value);fetch('/save',{method:'PUT'});setTimeout(()=>fetch('/later',{method:'PUT'}),1000)\">Save</button>");
    try (Session session = RUNNER.open(url)) {
      perform(
          session, Action.fillSecret(css("#pw"), "password"), Action.click(role("button", "Save")));
      assertArrived(SECRET);
      owner.page().reload();
      owner.sees("click button");
      owner.sees("PUT " + site.origin() + "/save");
      owner.sees("PUT " + site.origin() + "/later");
      String picture = owner.view().getAttribute("src").replaceFirst(".*,", "");
      Files.write(folder.resolve("view.png"), Base64.getDecoder().decode(picture));
      assertClean(folder, SECRET);
      Evidence.assertAbsent(SECRET, owner.page().innerText("body"));
    }
    Page report =
        owner.page().context().waitForPage(() -> owner.page().getByText("Open the report").click());
    report.getByText("/save").first().waitFor();
    assertThat(
            report
                .locator("img")
                .first()
                .evaluate("image => image.decode().then(() => image.naturalWidth > 100)"))
        .isEqualTo(true);
  }

  @Test
  void stopEndsAStepOfASessionOrAScenarioAndTheAgentIsTold() {
    String url = site.home("");
    try (var model = new Model(Diwall.toolbox(RUNNER).build())) {
      model.open(url);
      var waiting = meanwhile(() -> model.failed("wait", "{'text':'Never'}"));
      owner.sees("Under way: wait");
      owner.press("Stop");
      assertThat(waiting.join())
          .contains("the owner stopped the session")
          .doesNotContain("Order 4821");
      owner.sees("Stopped: the owner stopped");
    }
    var run =
        meanwhile(() -> RUNNER.run(Scenario.at(url).then(Action.pause(Duration.ofMinutes(5)))));
    owner.sees("Under way: pause");
    owner.press("Stop");
    failureOf(run.join(), ErrorCodes.STOPPED_BY_OWNER);
  }

  @Test
  void theFirstOfTwoConsolesAnswersAndAPagesMarkupStaysText() {
    String markup = "<img src=x onerror=alert(1)>";
    String url =
        site.home(
            "<title>"
                + markup
                + "</title><form method=post action=/save><input name='"
                + markup
                + "' value='<b>bold</b>'><button>Save</button></form>");
    try (Session session = RUNNER.open(Scenario.at(url), ASKS);
        Tab second = BROWSER.open(CONSOLE.link())) {
      var refused = meanwhile(() -> session.perform(Action.click(role("button", "Save"))));
      second.sees(markup);
      owner.sees("<b>bold</b>");
      owner.page().getByAltText("The page just before").waitFor();
      assertThat(owner.page().title()).startsWith("(1) Waiting");
      assertThat(owner.page().locator("img[src=x], dd b").count()).isZero();
      keepPictures("question");
      owner.write("Not on a Friday");
      owner.press("Refuse");
      assertThat(refused.join().questions())
          .singleElement()
          .returns(Question.Outcome.REFUSED, Question::outcome)
          .returns("Not on a Friday", asked -> asked.note().orElseThrow());
      second.sees("The owner said no.");
      assertThat(second.button("Approve").count()).isZero();
      assertThat(site.requestsTo("/save")).isEmpty();

      var approved = meanwhile(() -> session.perform(Action.click(role("button", "Save"))));
      second.press("Approve");
      approved.join().orThrow();
      assertThat(site.requestsTo("/save")).hasSize(1);
    }
  }

  @Test
  void aQuestionIsNotifiedAndAnAnswerWithdrawsItFromOtherApprovers() {
    var withdrawn = new CompletableFuture<Boolean>();
    Approver silent =
        request -> {
          pause(60_000);
          withdrawn.complete(Thread.currentThread().isInterrupted());
          return false;
        };
    owner
        .page()
        .evaluate(
            "window.notes = []; window.Notification = class { static permission = 'granted';"
                + " constructor(title, {body}) { notes.push(body) } close() { notes.push('closed')"
                + " } }; 0");
    String url = site.home("<form method=post action=/save><button>Save</button></form>");
    try (Runner runner = builder().approver(silent).console(CONSOLE).build()) {
      var run = meanwhile(() -> runner.run(Scenario.at(url).click(role("button", "Save")), ASKS));
      owner.press("Approve");
      run.join().orThrow();
    }
    assertThat(withdrawn.join()).isTrue();
    owner.sees("Open the report");
    assertThat(owner.page().evaluate("notes.join()"))
        .asString()
        .matches("The page wants to send POST .*/save.,closed");
  }

  @Test
  void aStepUnderWayEndsBeforeATakeOverAndItsReplyHasNoPage() {
    var goOn = new CompletableFuture<Boolean>();
    site.route(
        "/slow",
        exchange -> {
          goOn.join();
          Site.reply(exchange, 200, "text/plain", "Ready");
        });
    String url =
        site.home(
            ROWS
                + "<button"
                + row(1)
                + "onclick=\"fetch('/denied',{method:'DELETE'})\">Go</button><script>onload = () =>"
                + " setTimeout(async () => document.body.append(await (await"
                + " fetch('/slow')).text()), 500)</script>");
    RunOptions denies = RunOptions.defaults().addRequestPolicy(RequestPolicy.readOnly());
    try (var model = new Model(Diwall.toolbox(RUNNER).options(denies).build())) {
      model.open(url);
      var waiting = meanwhile(() -> model.done("wait", "{'text':'Ready'}"));
      owner.sees("Under way: wait");
      owner.press("Take over");
      owner.sees("once this step has ended");
      goOn.complete(true);
      assertThat(waiting.join())
          .contains("Done: wait", "paused for its owner")
          .doesNotContain("Address:");
      owner.page().locator("img[src^='data:image/jpeg']").waitFor();
      clickRow(1);
      owner.sees("The request gate refused");
      owner.key("Escape");
      owner.key("Escape");
      assertThat(owner.page().evaluate("document.activeElement.id"))
          .as("the keyboard is not trapped")
          .isEqualTo("secret");
      owner.press("Stop");
      owner.sees("Open the report");
      assertThat(model.failed("observe", "{}"))
          .contains("the owner stopped the session")
          .doesNotContain("Address:");
      assertThat(site.requestsTo("/denied")).isEmpty();
    }
  }

  @Test
  void aFingerAndAPhonesKeyboardWork() {
    try (Session session =
            RUNNER.open(
                site.home("<input id=all style=position:fixed;inset:0;width:100%;height:100%>"));
        Tab phone = BROWSER.openOnAPhone(CONSOLE.link())) {
      phone.takeOver();
      phone.view().tap();
      phone.page().getByLabel("Keyboard for the page").tap();
      phone.page().keyboard().insertText("héllo");
      // Such a keyboard deletes without naming a key.
      phone.page().evaluate("document.execCommand('delete')");
      phone
          .page()
          .screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/console/touch.png")));
      phone.press("Hand back");
      assertThat(script(session, "document.querySelector('#all').value")).isEqualTo("héll");
    }
  }

  @Test
  void alwaysIsOfferedForASecretAndStoredWithIt() {
    String url =
        site.home(
            PASSWORD_FIELD
                + "<button"
                + " onclick=\"fetch('STRANGER/idp',{method:'POST',body:pw.value,mode:'no-cors'})\">Go</button>");
    var run =
        meanwhile(
            () ->
                RUNNER.run(
                    Scenario.at(url)
                        .fillSecret(css("#pw"), "password")
                        .click(role("button", "Go"))));
    owner.press("Always allow");
    run.join().orThrow();
    assertThat(VAULT.entries(site.origin()).get(0).destinations()).containsExactly(site.stranger());
  }

  @Test
  void aLoginByHandStaysSecretAndCanBeStored() {
    String url =
        site.home(
            ROWS
                + "<form method=post action=/login><input name=user"
                + row(1)
                + "><input name=p type=password"
                + row(2)
                + "><button"
                + row(3)
                + ">Log in</button></form>");
    site.page(
        "/login",
        ROWS
            + "<form method=post action=/home><input name=n placeholder=Code"
            + row(1)
            + "oninput='if(value.length==6)form.submit()'></form>");
    site.route(
        "/home",
        exchange ->
            Site.reply(
                exchange,
                200,
                "text/html; charset=utf-8",
                Site.LANDMARK
                    + "<title>"
                    + TYPED
                    + "</title><p>Welcome <b style=color:#f0f>"
                    + TYPED
                    + "</b> and <b style=color:#f0f>739154</b>"));
    Path folder;
    try (var model = new Model(Diwall.toolbox(RUNNER).options(ASKS).allowImages().build())) {
      model.open(url);
      Session session = model.session();
      folder = session.directory();
      var asking = meanwhile(() -> model.done("ask_owner", "{'message':'Please <i>log in</i>'}"));
      // The step shows its words before the card does, which then replaces the button.
      owner.sees("The agent asks for your help");
      owner.sees("Please <i>log in</i>");
      keepPictures("asked");
      owner.takeOver();
      clickRow(1);
      owner.type("ada");
      owner.key("Tab");
      owner.type(TYPED + "x");
      owner.key("Backspace");
      owner.key("Enter");
      owner.sees(site.origin() + "/login");
      keepPictures("driving");
      clickRow(1);
      owner.type("739154");
      owner.sees(site.origin() + "/home");
      owner.write("Done, with " + TYPED);
      owner.press("Hand back");

      assertThat(asking.join()).contains("handed back", "Done, with", "Welcome", "by the owner");
      assertThat(URLDecoder.decode(site.requestsTo("/login").get(0).body(), StandardCharsets.UTF_8))
          .isEqualTo("user=ada&p=" + TYPED);
      assertThat(site.requestsTo("/home").get(0).body()).isEqualTo("n=739154");
      model.done("observe", "{'image':true}");
      assertThat(model.heard() + session.export()).doesNotContain("by hand-77", "739154");
      owner.press("Store in the vault");
      Eventually.holds(() -> assertThat(VAULT.entries(site.origin())).hasSize(2));
      assertThat(List.of(stored("username"), stored("password"))).containsExactly("ada", TYPED);
    }
    assertClean(folder, TYPED);
    assertThat(Evidence.text(folder)).doesNotContain("739154", "hand-77").contains("by the owner");
  }

  @Test
  void codesInBoxesPastedPasswordsAndPromptsAreHiddenToo() {
    String boxes =
        "<input maxlength=1 style=width:30px oninput=nextElementSibling?.focus()>".repeat(6);
    site.page(
        "/frame",
        "<input type=password style=width:200px onchange=\"parent.postMessage(value,'*')\">");
    String url =
        site.home(
            ROWS
                + "<div id=boxes"
                + row(1)
                + ">"
                + boxes
                + "</div><iframe src=STRANGER/frame"
                + row(2)
                + "></iframe><input id=pet"
                + row(3)
                + "><button"
                + row(4)
                + "onclick=\"out.append(' ', prompt('Your PIN'), ' ', [...boxes.children].map(box"
                + " => box.value).join(''), ' ',"
                + " pet.value);boxes.remove();fetch('/out?'+out.textContent)\">Go</button><p id=out"
                + " class=ink></p><script>onmessage = e => out.append(e.data)</script>");
    try (Session session = RUNNER.open(url)) {
      owner.takeOver();
      owner.click(310, 62);
      owner.type("860213");
      clickRow(2);
      owner
          .page()
          .evaluate(
              "() => { const clipboardData = new DataTransfer();"
                  + " clipboardData.setData('text/plain', 'pasted words');"
                  + " document.activeElement.dispatchEvent(new ClipboardEvent('paste',"
                  + " {clipboardData})) }");
      owner.page().getByLabel("Treat all I type as secret").check();
      clickRow(3);
      owner.type("Rexford");
      owner.page().getByLabel("Treat all I type as secret").uncheck();
      clickRow(4);
      owner.page().getByLabel("Your answer").fill("5917");
      owner.press("OK");
      Eventually.holds(
          () ->
              assertThat(site.requestsTo("/out"))
                  .singleElement()
                  .asString()
                  .contains("pasted%20words%205917%20860213%20Rexford"));
      owner.press("Hand back");
      assertThat(session.observe().text())
          .contains("Order 4821")
          .doesNotContain("pasted", "5917", "860213", "Rexford");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void theOwnerCanUseEveryKindOfControlWhileTheAgentGetsNothing(String build) {
    site.page(
        "/popup",
        "<button style=position:fixed;inset:0;width:100%;height:100%"
            + " onclick=\"opener.did.push('popup');window.close()\">Allow</button>");
    String url =
        site.home(
            ROWS
                + "<script>did = []</script><body style=height:3000px><input id=words"
                + row(1)
                + "><select id=list"
                + row(2)
                + "><option>Red<option>&lt;b>Blue</select>"
                + "<input id=slider type=range value=0"
                + row(3)
                + "><button"
                + row(4)
                + "onclick=\"alert('<b>Sure</b>');did.push(confirm('Really?'))\">Ask</button>"
                + "<button"
                + row(5)
                + "onclick=\"window.open('/popup')\">Open</button><input type=file"
                + row(6)
                + ">");
    try (Runner runner = builder().browser(executable(build)).console(CONSOLE).build();
        var model = new Model(Diwall.toolbox(runner).build())) {
      model.open(url);
      Session session = model.session();
      owner.takeOver();
      assertThatThrownBy(() -> session.awaitOwner(Duration.ZERO))
          .isInstanceOfSatisfying(
              DiwallException.class,
              e -> assertThat(e.code()).isEqualTo(ErrorCodes.OWNER_HAS_THE_PAGE));
      var stale = meanwhile(() -> model.failed("click", "{'text':'Ask'}"));
      clickRow(1);
      owner.type("old");
      owner.key("Control+a");
      owner.page().keyboard().insertText("日本語 é 🙂");
      clickRow(2);
      owner.press("<b>Blue");
      // The list of options covers the view until the choice has been made.
      owner
          .button("<b>Blue")
          .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
      owner.pointAt(310, 170);
      owner.page().mouse().down();
      owner.pointAt(700, 170);
      owner.page().mouse().up();
      clickRow(4);
      owner.sees("<b>Sure</b>");
      keepPictures("dialog");
      owner.press("OK");
      owner.sees("Really?");
      owner.press("OK");
      owner
          .button("OK")
          .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));
      clickRow(5);
      owner.sees(site.origin() + "/popup");
      owner.click(100, 100);
      Eventually.holds(() -> assertThat(owner.page().textContent("#address")).isEqualTo(url));
      clickRow(6);
      owner.sees("asks for a file");
      owner.page().mouse().wheel(0, 40);
      assertThat(stale).isNotDone();
      owner.write("Your turn");
      owner.press("Hand back");

      assertThat(stale.join())
          .contains("take-over by the owner", "Your turn", "was not run", "日本語");
      assertThat(script(session, "[words.value, list.value, slider.value, ...did, scrollY].join()"))
          .isEqualTo("日本語 é 🙂,<b>Blue,100,true,popup,40");
      site.page("/elsewhere", "<body style=background:#f0f>");
      script(
          session,
          "void (document.body.onclick = () => location = '" + site.stranger() + "/elsewhere')");
      owner.takeOver();
      owner.click(50, 400);
      // Another site is another process, whose frames must come too.
      Eventually.holds(
          () ->
              assertThat(
                      owner
                          .view()
                          .evaluate(
                              "view => { const canvas = new OffscreenCanvas(1, 1).getContext('2d');"
                                  + " canvas.drawImage(view, -99, -99); const [red, green] ="
                                  + " canvas.getImageData(0, 0, 1, 1).data; return red - green >"
                                  + " 200 }"))
                  .isEqualTo(true));
      owner.press("Hand back");
    }
  }

  @Test
  void aScenarioAsksAndCanBeTakenOverBetweenTwoSteps() {
    String url =
        site.home(
            ROWS + "<button" + row(1) + "onclick=\"fetch('/mine',{method:'POST'})\">Send</button>");
    Scenario scenario =
        Scenario.at(url)
            .then(Action.pause(Duration.ofSeconds(5)))
            .then(Action.reload())
            .then(Action.askOwner("Once more"));
    var run = meanwhile(() -> RUNNER.run(scenario, ASKS));
    owner.sees("Under way: pause");
    owner.takeOver();
    clickRow(1);
    Eventually.holds(() -> assertThat(site.requestsTo("/mine")).hasSize(1));
    owner.press("Hand back");
    owner.sees("The agent asks for your help");
    owner.write("Not now");
    owner.press("Refuse");

    RunResult result = run.join();
    assertThat(failureOf(result, ErrorCodes.NOT_APPROVED).found()).contains("Not now");
    assertThat(result.steps()).extracting(StepResult::index).containsExactly(0, 1, 2);
    assertThat(effectsOf(result.steps().get(1))).contains("owner: the owner took over");
    assertThat(result.writes()).singleElement().returns(true, Write::byOwner);
  }

  @Test
  void aClosedTabNeverHandsBack() {
    try (OwnerConsole brief = Diwall.console().patience(Duration.ofSeconds(6)).start();
        Runner runner = builder().console(brief).build();
        Session session = runner.open(site.home(""))) {
      failure(session, Action.askOwner("Anyone?"), ErrorCodes.NOT_APPROVED);
      try (Tab leaving = BROWSER.open(brief.link())) {
        leaving.takeOver();
        leaving.sees("the session ends in");
      }
      assertThatThrownBy(session::observe)
          .isInstanceOfSatisfying(
              DiwallException.class,
              e -> assertThat(e.code()).isEqualTo(ErrorCodes.STOPPED_BY_OWNER))
          .hasMessageContaining("did not hand back");
    }
  }

  @Test
  void onlyTheConsoleThatDrivesSeesThePageUnmasked() {
    try (Session session = RUNNER.open(site.home(""));
        Tab second = BROWSER.open(CONSOLE.link())) {
      second.view().waitFor();
      owner.takeOver();
      second.sees("Taken over in another console");
      assertThat(second.view().getAttribute("src")).startsWith("data:image/png");
      second.takeOver();
      owner.sees("Taken over in another console");
      second.press("Hand back");
      assertThatThrownBy(() -> session.asAgent().perform(Action.reload()))
          .hasMessageContaining("handed back");
      session.asAgent().perform(Action.reload()).orThrow();
    }
  }

  @Test
  void thePageSaysWhenItIsEmptyLockedOrClosed() {
    OwnerConsole other = Diwall.console().start();
    var link = other.link();
    try (other;
        Tab first = BROWSER.open(link)) {
      first.sees("No session yet");
      assertThat(first.page().url()).doesNotContain(link.getFragment());
      try (Tab again = BROWSER.open(link)) {
        again.sees("A link works once");
      }
      other.close();
      first.sees("The console has closed");
    }
  }

  @Test
  void aPageOfAnotherPortCanNeitherPostNorFrameNorListen() {
    owner.sees("Connected");
    var link = CONSOLE.link();
    Page page = owner.page().context().newPage();
    page.navigate(site.home(""));
    Object got =
        page.evaluate(
            """
            async link => {
              const [base, token] = link.split('#');
              await fetch(base + 'enter', {method: 'POST', mode: 'no-cors', body: JSON.stringify({token})}).catch(() => {});
              const frame = Object.assign(document.createElement('iframe'), {src: link});
              await new Promise(done => { frame.onload = done; document.body.append(frame) });
              const events = new EventSource(base + 'events/', {withCredentials: true});
              const heard = await new Promise(done => { events.onopen = () => done('heard'); events.onerror = () => done('deaf') });
              return [heard, localStorage.length, document.cookie].join();
            }\
            """,
            link.toString());
    assertThat(got).isEqualTo("deaf,0,");
    assertThat(page.frames().get(1).url()).doesNotContain("diwall-console");
    assertThat(CONSOLE.link()).as("still unused").isEqualTo(link);
  }

  @Test
  void noBrowserOfDiwallsGetsInWithTheLinkInHand() {
    owner.sees("Connected");
    String link = CONSOLE.link().toString();
    String url =
        site.home("<a href='" + link + "'>Here</a> <a target=_blank href='" + link + "'>There</a>");
    // This runner has never heard of the console.
    try (Session session = runner().open(Scenario.at(url), QUICK)) {
      for (String spelling :
          List.of(
              link,
              link.replace("127.0.0.1", "localhost"),
              link.replace("127.0.0.1", "2130706433"),
              link.replace("127.0.0.1", "[::ffff:127.0.0.1]"),
              link.replace("/.diwall", "/%2Ediwall"),
              link.replace("console/", "console\\"),
              link.replace("-console", "-con\tsole"),
              site.redirect("/hop", link))) {
        StepResult step = session.asAgent().perform(Action.navigate(spelling));
        assertThat(step + session.observe().text()).as(spelling).doesNotContain("Diwall console");
      }
      perform(session, Action.navigate(url));
      session.perform(Action.click(role("link", "Here")));
      session.perform(Action.click(role("link", "There")));
      assertThat(session.observe().text()).doesNotContain("Diwall console");
    }
    assertThat(CONSOLE.link()).as("still unused").hasToString(link);
  }
}
