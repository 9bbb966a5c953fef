package io.diwall.core;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.Session;
import io.diwall.StepResult;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames that change between their scan and the capture. A page with many leaves them idle. */
class LateChangeTest extends BrowserTest {
  /** Diwall's hooks use a weak reference at each look, which lets this frame count the looks. */
  private static final String WITNESS =
      """
      <p id=p></p><script>
      const deref = WeakRef.prototype.deref;
      const listen = () => p.addEventListener('drop', () => {});
      listen();
      WeakRef.prototype.deref = function () {
        parent.looks++;
        const change = parent.afterScan;
        parent.afterScan = null;
        queueMicrotask(listen);
        if (change) queueMicrotask(change);
        return deref.call(this);
      };
      </script>
      """;

  private static final int MANY = 10;
  private static final String OUT = "<p id=out style='color:#f0f;font:bold 18px monospace'>";
  private static final String FAR_ABOVE =
      "<style id=far>#out{position:absolute;top:-2000px}</style>" + OUT;
  private static final String FAR_BELOW = "<div style=height:2000px></div>" + OUT;

  /**
   * Each holds the secret where no scan lists it. A frame that can scroll or draw is never idle.
   */
  private enum Reveal {
    NEW_RULE(
        "<style id=rules></style>" + FAR_ABOVE,
        "inner.rules.sheet.insertRule('#out{top:0!important}')"),
    REWRITTEN_RULE(FAR_ABOVE, "inner.far.sheet.cssRules[0].style.top = 0"),
    RULE_IN_AN_UNCOUNTED_TAB(
        FAR_ABOVE + "<script>setInterval(() => console.timeStamp(), 20)</script>",
        "inner.far.sheet.cssRules[0].style.top = 0"),
    SLIDING_RULE(
        FAR_ABOVE,
        "let n = 0; const slide = () => inner.far.sheet.cssRules[0].style.top = n++ % 5 * 25 +"
            + " 'px'; slide(); setInterval(slide)"),
    NESTED_RULE(
        "<style id=rules>@media screen{}</style><div style=position:absolute;top:-9000px>"
            + "<i>a</i><br>".repeat(150)
            + OUT
            + "</p>"
            + "<i>a</i><br>".repeat(150),
        "inner.rules.sheet.cssRules[0].insertRule('#out{position:fixed;top:0}')"),
    GENERATED_TEXT(
        "<style>:checked+p::after{content:attr(data-tip);position:absolute}</style>"
            + "<input id=box type=checkbox hidden>"
            + OUT.replace("out", "tip")
            + "<p id=out hidden><script>new MutationObserver(() => tip.dataset.tip ="
            + " out.textContent).observe(out, {childList: true})</script>",
        "inner.box.checked = true"),
    POPOVER(
        "<div style=position:absolute;bottom:2000px>"
            + "<br>".repeat(300)
            + "<div id=tip popover>"
            + OUT
            + "</div>"
            + "<br>".repeat(300),
        "inner.tip.showPopover()"),
    SCROLLED_FRAME(FAR_BELOW, "inner.scrollTo(0, 9999)"),
    SCROLLED_PANE(
        "<div id=pane style=height:99px;overflow:auto>" + FAR_BELOW, "inner.pane.scrollTop = 9999"),
    SCROLL_IN_A_SHADOW_ROOT(
        "<div id=host>"
            + FAR_BELOW
            + "</div><script>host.attachShadow({mode: 'open'}).innerHTML = '<div"
            + " style=height:99px;overflow:auto><slot>'</script>",
        "inner.host.shadowRoot.firstChild.scrollTop = 9999"),
    CANVAS(
        "<canvas id=sheet width=300 height=30></canvas><p id=out hidden>",
        "Object.assign(inner.sheet.getContext('2d'), {fillStyle: '#f0f', font: 'bold 18px"
            + " monospace'}).fillText(pw.value, 0, 20)");

    final String html;
    final String script;

    Reveal(String html, String script) {
      this.html = html;
      this.script = script;
    }
  }

  static Stream<Arguments> reveals() {
    return Stream.of(
            Stream.of(Reveal.values())
                .filter(way -> way != Reveal.RULE_IN_AN_UNCOUNTED_TAB)
                .map(way -> Arguments.of(SHELL, MANY, way)),
            Stream.of(Reveal.NEW_RULE, Reveal.SCROLLED_PANE)
                .map(way -> Arguments.of(FULL, MANY, way)),
            Stream.of(Arguments.of(FULL, 0, Reveal.NESTED_RULE)),
            Stream.of(
                    Reveal.NEW_RULE,
                    Reveal.REWRITTEN_RULE,
                    Reveal.RULE_IN_AN_UNCOUNTED_TAB,
                    Reveal.SLIDING_RULE,
                    Reveal.NESTED_RULE,
                    Reveal.GENERATED_TEXT,
                    Reveal.POPOVER,
                    Reveal.SCROLLED_PANE)
                .map(way -> Arguments.of(SHELL, 0, way)))
        .flatMap(Function.identity());
  }

  @ParameterizedTest
  @MethodSource("reveals")
  void aSecretThatComesIntoViewAfterTheScanIsMasked(
      String browser, int furtherFrames, Reveal reveal) {
    Path directory;
    try (Session session = openFrames(browser, furtherFrames, reveal.html, reveal.script)) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertThat(script(session, "inner.out.textContent.length")).isEqualTo("16");
      if (furtherFrames == MANY) {
        awaitIdleFrames(session);
      }

      StepResult step = session.perform(Action.click(css("#change"))).orThrow();

      assertThat(step.capture()).isPresent();
      assertThat(script(session, "changed")).isEqualTo("true");
      directory = session.directory();
    }
    assertClean(directory, SECRET);
  }

  /** The browser's count of the page's changes of style leaves out a frame in another process. */
  @Test
  void aChangeOfStyleInAnotherSitesFrameIsFoundToo() {
    site.page("/inner", FAR_ABOVE + SECRET.replace("&", "&amp;"));
    site.page("/witness", WITNESS);
    site.page(
        "/foreign",
        """
        <button onclick="afterScan = () => { %s; fetch('/changed') }">Change</button>
        <iframe name=inner src=/inner></iframe><iframe src=/witness width=40 height=40></iframe>
        """
            .formatted(Reveal.REWRITTEN_RULE.script));
    String url =
        site.home(PASSWORD_FIELD + "<iframe src=STRANGER/foreign width=600 height=300></iframe>");
    Path directory;
    try (Session session = runner(FULL).open(url)) {
      perform(session, Action.fillSecret(css("#pw"), "password"), Action.click(text("Change")));

      Eventually.holds(
          () -> {
            perform(session, Action.pause(Duration.ofMillis(1)));
            assertThat(site.requests()).anyMatch(sent -> sent.uri().equals("/changed"));
          });
      directory = session.directory();
    }
    assertClean(directory, SECRET);
  }

  /** The browser draws it outside the page, and counts no change of style for it. */
  @Test
  void aValidationBubbleThatOpensAfterTheScanIsCovered() {
    String complain = "pw.setCustomValidity('Not accepted: ' + pw.value); pw.reportValidity()";
    try (Session session = openFrames(FULL, 0, OUT, complain)) {
      StepResult before = session.perform(Action.fillSecret(css("#pw"), "password")).orThrow();

      StepResult step = session.perform(Action.click(css("#change"))).orThrow();

      assertThat(script(session, "changed")).isEqualTo("true");
      assertThat(Evidence.grey(step.capture().orElseThrow()))
          .isGreaterThan(Evidence.grey(before.capture().orElseThrow()) + 20_000);
    }
  }

  /** The frame is held at its old picture, with nothing for the browser to count. */
  @Test
  void aFrameThatShowsThePastIsNotLeftIdle() {
    Path directory;
    try (Session session = openFrames(SHELL, MANY, OUT, "")) {
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertThat(script(session, "inner.out.textContent.length")).isEqualTo("16");
      awaitIdleFrames(session);

      script(
          session,
          """
          new Promise(begun => inner.document.startViewTransition(() => {
            inner.out.textContent = '';
            setTimeout(begun, 100, 0);
            return new Promise(done => setTimeout(done, 2500));
          }))
          """);
      directory = session.directory();
    }
    assertClean(directory, SECRET);
  }

  @Test
  void aChangeThatNeedsNoLayoutIsObserved() {
    try (Session session =
        openFrames(
            SHELL,
            MANY,
            "<button id=b aria-label=Play>x</button>",
            "inner.b.ariaLabel = 'Pause'")) {
      awaitIdleFrames(session);

      perform(session, Action.click(css("#change")));

      assertThat(session.observe().text()).contains("Pause").doesNotContain("Play");
    }
  }

  @Test
  void aTokenThatPassesThroughAFramesAddressIsLearnt() {
    String token = "Zk3vQ8mW1xRb7TnLp5Yc";
    String change = "inner.history.replaceState(null, '', '#access_token=%s')".formatted(token);
    try (Session session = openFrames(SHELL, MANY, "<p>Here", change)) {
      awaitIdleFrames(session);

      perform(session, Action.click(css("#change")), Action.click(css("#replace")));

      assertThat(script(session, "document.body.innerText.includes('Seen: Zk3v')"))
          .isEqualTo("true");
      assertThat(session.observe().text()).contains("Seen: ").doesNotContain(token);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void aFrameThatLeavesAfterTheCaptureIsObservedAnew(String browser) {
    var leave = new CompletableFuture<String>();
    site.route("/leave", exchange -> Site.reply(exchange, 200, "text/plain", leave.join()));
    site.page("/next", "<p>Elsewhere<script>onload = () => fetch('/arrived')</script>");
    String waiting =
        "<p>Here<script>fetch('/leave').then(r => r.text()).then(url => location = url)</script>";
    try (Session session = openFrames(browser, MANY, waiting, "")) {
      awaitIdleFrames(session);

      leave.complete(site.stranger() + "/next");
      Eventually.holds(
          () -> assertThat(site.requests()).anyMatch(sent -> sent.uri().equals("/arrived")));

      assertThat(session.observe().text()).contains("Elsewhere").doesNotContain("Here");
    } finally {
      leave.complete("");
    }
  }

  private Session openFrames(String browser, int further, String content, String change) {
    site.page("/inner", content);
    site.page("/witness", WITNESS);
    return runner(browser)
        .open(
            site.home(
                PASSWORD_FIELD
                    + """
                    <button id=count onclick="looks = 0">Count</button>
                    <button id=change onmousedown="return false" onclick="afterScan = change">Change</button>
                    <button id=replace onclick="document.querySelector('iframe').replaceWith('Seen: ' + inner.location.hash.slice(14))">
                      Replace</button><br>
                    <iframe name=inner src=/inner width=400></iframe>%s
                    <iframe src=/witness width=40 height=40></iframe>
                    <script>
                    var looks = 0, changed = false;
                    function change() { %s; changed = true }
                    pw.oninput = () => inner.out.textContent = pw.value;
                    </script>
                    """
                        .formatted(
                            "<iframe width=40 height=40></iframe>".repeat(further), change)));
  }

  /** The click and the script each scan a frame, with two looks. Following it takes more. */
  private static void awaitIdleFrames(Session session) {
    Eventually.holds(
        () -> {
          perform(session, Action.click(css("#count")));
          assertThat(script(session, "looks")).as("looks at a frame").isEqualTo("4");
        });
  }
}
