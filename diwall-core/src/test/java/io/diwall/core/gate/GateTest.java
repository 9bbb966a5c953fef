package io.diwall.core.gate;

import static io.diwall.Target.css;
import static io.diwall.Target.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.JournalQuery;
import io.diwall.RequestPolicy;
import io.diwall.RequestPolicy.Decision;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Toolbox;
import io.diwall.Write;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the gate records and refuses, judged by what the site receives. */
class GateTest extends BrowserTest {
  private static final RunOptions READ_ONLY = QUICK.addRequestPolicy(RequestPolicy.readOnly());
  private static final List<String> WAYS =
      List.of(
          ("/fetch /xhr /beacon /keepalive /frame-form /foreign-frame /socket /worker"
                  + " /worker-socket /shared-worker /shared-socket /service-worker")
              .split(" "));

  @TempDir Path folder;

  private RunOptions rules(String yaml) throws IOException {
    Path file =
        Files.writeString(folder.resolve("rules.yaml"), yaml.replace("SITE", site.origin()));
    return QUICK.addRequestPolicy(Diwall.readRules(file));
  }

  private Session open(String html, RunOptions options) {
    return runner().open(Scenario.at(site.home(html)), options);
  }

  private static String pathOf(Write write) {
    return URI.create(write.url()).getPath();
  }

  private void script(String path, String source) {
    site.route(path, exchange -> Site.reply(exchange, 200, "text/javascript", source));
  }

  @ParameterizedTest
  @CsvSource({SHELL + ", false", SHELL + ", true", FULL + ", false", FULL + ", true"})
  void everyWayToWriteIsRecordedAndArrivesOnceOrNever(String browser, boolean readOnly) {
    String post = "fetch('%s', {method: 'POST'})";
    script("/worker.js", post.formatted("/worker") + "; new WebSocket('/worker-socket')");
    script("/shared.js", post.formatted("/shared-worker") + "; new WebSocket('/shared-socket')");
    script(
        "/service.js",
        "oninstall = e => e.waitUntil(%s)".formatted(post.formatted("/service-worker")));
    site.page("/frame", "<script>" + post.formatted("/foreign-frame") + "</script>");
    String url =
        site.home(
            """
            <iframe src=STRANGER/frame></iframe><iframe name=sink></iframe>
            <form id=f method=post target=sink action=/frame-form></form>
            <script>
            fetch('/fetch', {method: 'PATCH'}); fetch('/read');
            fetch('/keepalive', {method: 'POST', keepalive: true});
            const xhr = new XMLHttpRequest(); xhr.open('DELETE', '/xhr'); xhr.send();
            navigator.sendBeacon('/beacon'); f.submit(); new WebSocket('/socket');
            new Worker('/worker.js'); new SharedWorker('/shared.js');
            navigator.serviceWorker.register('/service.js');
            </script>
            """);

    try (Session session = runner(browser).open(Scenario.at(url), readOnly ? READ_ONLY : QUICK)) {
      Eventually.holds(
          () -> {
            assertThat(session.writes())
                .map(GateTest::pathOf)
                .containsExactlyInAnyOrderElementsOf(WAYS);
            assertThat(WAYS).allMatch(way -> site.requestsTo(way).size() == (readOnly ? 0 : 1));
            assertThat(session.writes())
                .allMatch(write -> write.status().orElse(0) == (readOnly ? 0 : 204));
            assertThat(site.requestsTo("/read")).hasSize(1);
          });
      assertThat(session.writes())
          .allMatch(write -> write.step().isEmpty())
          .map(Write::decision)
          .containsOnly(readOnly ? Write.Decision.REFUSED : Write.Decision.ALLOWED);
    }
    assertThat(WAYS).allMatch(way -> site.requestsTo(way).size() == (readOnly ? 0 : 1));
  }

  @Test
  void aWriteIsInTheStepTheResultTheJournalAndTheReport() throws IOException {
    site.redirect("/users/42/delete", "/done");
    site.page("/done", "Done");
    String url =
        site.home(
            """
            <form method=post action="/users/42/delete?from=list"><input name=why value="<b>left</b>">
            <input type=hidden name=tag value=a><input type=hidden name=tag value=b><button>Show help</button></form>
            """);

    RunResult result = runner().run(Scenario.at(url).click(text("Show help")), QUICK).orThrow();

    assertThat(result.steps().get(0).writes()).isEqualTo(result.writes());
    assertThat(Evidence.json(result.toJson()).path("ecritures"))
        .isEqualTo(
            Evidence.json(
                """
                [{"etape": 0, "methode": "POST", "url": "%s/users/42/delete", "statut": 302, "decision": "autorisee",
                  "champs": {"from": "list", "why": "<b>left</b>", "tag": ["a", "b"]}}]
                """
                    .formatted(site.origin())));
    Journal journal = Diwall.journal(OUTPUT.resolve("operations.jsonl"));
    try (Stream<JournalEntry> runs =
        journal.entries(JournalQuery.all().urlContaining(url).last(1))) {
      assertThat(runs.toList().get(0).writes()).isEqualTo(result.writes());
    }
    assertThat(Files.readString(result.report()))
        .contains("/users/42/delete", "&lt;b&gt;left", "HTTP 302")
        .doesNotContain("<b>left");
  }

  @Test
  void aLateWriteNamesTheStepBeforeItAndFailsNoOther() {
    String url =
        site.home(
            """
            <button onclick="setTimeout(() => fetch('/save', {method: 'PUT'}).catch(() => note.append('Over')), 700)">Edit</button><p id=note>
            """);

    RunResult result =
        runner()
            .run(Scenario.at(url).click(text("Edit")).waitFor(text("Over")), READ_ONLY)
            .orThrow();

    assertThat(result.writes()).singleElement().returns(OptionalInt.of(0), Write::step);
    assertThat(result.signals().reasons()).contains("The request gate refused a request.");
    assertThat(Evidence.text(result.directory())).contains("earlier write");
    assertThat(site.requestsTo("/save")).isEmpty();
  }

  @Test
  void whatAPageSendsAsItClosesIsRefusedToo() {
    String url =
        site.home(
            "<script>onpagehide = () => {navigator.sendBeacon('/bye'); fetch('/bye', {method:"
                + " 'POST', keepalive: true})}</script>");
    Scenario leave = Scenario.at(url).navigate(url + "?again");

    runner().run(leave, READ_ONLY).orThrow();
    RunResult open = runner().run(Scenario.at(site.page("/other", "Other")), QUICK).orThrow();

    assertThat(site.requestsTo("/bye")).isEmpty();
    assertThat(open.writes()).isEmpty();
    runner().run(leave, QUICK).orThrow();
    Eventually.holds(() -> assertThat(site.requestsTo("/bye")).hasSizeGreaterThanOrEqualTo(2));
  }

  @Test
  void thousandsOfWritesAreCountedAndDoNotHideAnother() {
    try (Session session =
        open(
            """
            <script>(async () => {
              const send = path => fetch(path, {method: 'POST', body: 'a=1'}).catch(() => {});
              for (let i = 0; i < 20; i++) await Promise.all(Array.from({length: 50}, () => send('/tick')));
              await send('/delete');
              for (let i = 0; i < 20; i++) await Promise.all(Array.from({length: 50}, (_, j) => send(`/n/${i}/${j}`)));
              document.body.append('Finished');
            })()</script>
            """,
            READ_ONLY)) {
      session.perform(Action.waitFor(text("Finished")).timeout(Duration.ofSeconds(90))).orThrow();

      List<Write> writes = session.writes();
      assertThat(writes).hasSizeLessThan(60).anyMatch(write -> write.url().endsWith("/delete"));
      assertThat(writes.stream().mapToInt(Write::count).sum()).isEqualTo(2_001);
    }
  }

  @Test
  void aRefusedStepFailsByItsRuleAndThePageStaysUsable() throws IOException {
    try (Session session =
        open(
            """
            <form method=post action=/delete><input id=name name=name><button>Send</button></form>
            <form method=post action=/delete target=_blank><button>Elsewhere</button></form>
            <button onclick="fetch('/delete', {method: 'POST'})">Script</button>
            <button onclick="navigator.sendBeacon('/delete')">Beacon</button>
            <button onclick="fetch('STRANGER/api', {method: 'POST'})">Api</button>
            <button onclick="confirm('Sure?') && fetch('/delete', {method: 'POST'})">Confirm</button>
            <a href="/page?do=delete">Link</a>
            """,
            rules("deny: ['* SITE/page do=delete']"))) {
      perform(session, Action.fill(css("#name"), "carol"));
      var steps = new ArrayList<>(List.of(Action.press(css("#name"), "Enter")));
      Stream.of("Send", "Elsewhere", "Script", "Beacon", "Api")
          .forEach(name -> steps.add(Action.click(text(name))));
      for (Action step : steps) {
        assertThat(failureOf(session.perform(step), ErrorCodes.REQUEST_REFUSED).message())
            .contains("POST \"http", "default: deny");
        assertThat(read(session, "#name")).isEqualTo("carol");
      }
      perform(session, Action.click(text("Confirm")));
      failureOf(session.perform(Action.acceptDialog()), ErrorCodes.REQUEST_REFUSED);
      for (Action step :
          List.of(Action.click(text("Link")), Action.navigate(site.origin() + "/page?do=delete"))) {
        assertThat(failureOf(session.perform(step), ErrorCodes.REQUEST_REFUSED).found())
            .contains("deny: * " + site.origin() + "/page do=delete");
      }
      assertThat(read(session, "#name")).isEqualTo("carol");
    }
    assertThat(site.requests()).map(Site.Request::uri).containsOnly("/");
  }

  @ParameterizedTest
  @ValueSource(strings = {SHELL, FULL})
  void theBrowserFetchesNothingForAPageBehindTheGate(String browser) throws IOException {
    site.page("/next", "Arrived");
    String url =
        site.home(
            """
            <script type=speculationrules>{"prefetch": [{"urls": ["/x/1", "/next"]}], "prerender": [{"urls": ["/x/2"]}]}</script>
            <link rel=prefetch href=/x/3><a download href=/x/4>Save</a><a href=/next>Next</a>
            """);
    try (Session session = runner(browser).open(Scenario.at(url), rules("deny: ['* SITE/x/*']"))) {
      assertThat(session.perform(Action.evaluate("'BackgroundFetchManager' in window")).value())
          .hasValue("false");
      failureOf(session.perform(Action.click(text("Save"))), ErrorCodes.REQUEST_REFUSED);
      perform(session, Action.click(text("Next")), Action.expectVisible(text("Arrived")));
    }
    assertThat(site.requests()).noneMatch(request -> request.uri().startsWith("/x/"));
  }

  @Test
  void aReloadThatWouldSendAFormAgainIsRefused() {
    var sent = new AtomicBoolean();
    RequestPolicy once =
        request ->
            request.isWrite() && sent.getAndSet(true) ? Decision.deny("once") : Decision.allow();
    site.page("/order", "Ordered");
    try (Session session =
        open(
            "<form method=post action=/order><button>Buy</button></form>",
            QUICK.addRequestPolicy(once))) {
      perform(session, Action.click(text("Buy")));

      failureOf(session.perform(Action.reload()), ErrorCodes.REQUEST_REFUSED);
      perform(session, Action.back(), Action.expectVisible(text("Buy")));
    }
    assertThat(site.requestsTo("/order")).hasSize(1);
  }

  @Test
  void aFirstPageThatIsDeniedFailsTheRun() throws IOException {
    RunResult result = runner().run(Scenario.at(site.home("")), rules("deny: ['GET SITE/**']"));

    failureOf(result, ErrorCodes.REQUEST_REFUSED);
    assertThat(site.requests()).isEmpty();
  }

  @Test
  void refusedAnalyticsAreReportedAndFailNoStep() throws IOException {
    site.page("/next", "<script>fetch('/pageview', {method: 'POST'})</script>Next");
    try (Session session =
        open(
            """
            <script>setInterval(() => fetch('/pulse', {method: 'POST', body: JSON.stringify({t: Date.now()})}).catch(() => {}), 70)</script>
            <input id=q><button onclick="navigator.sendBeacon('STRANGER/collect')">Menu</button>
            <button onclick="fetch('/save', {method: 'POST'}); fetch('STRANGER/collect', {method: 'POST'})">Save</button>
            <button onclick="fetch('/pulse', {method: 'POST', body: JSON.stringify({remove: 4})})">Remove</button>
            <a href=/next onclick="navigator.sendBeacon('/left')">Go on</a>
            """,
            rules("allow: [POST SITE/save]"))) {
      Eventually.holds(() -> assertThat(session.writes()).isNotEmpty());
      perform(
          session,
          Action.fill(css("#q"), "a"),
          Action.click(text("Menu")),
          Action.click(text("Save")));
      // The same address as the heartbeat's, as with GraphQL, but another message.
      failureOf(session.perform(Action.click(text("Remove"))), ErrorCodes.REQUEST_REFUSED);
      perform(session, Action.click(text("Go on")));

      assertThat(session.writes())
          .filteredOn(write -> write.decision() == Write.Decision.REFUSED)
          .map(GateTest::pathOf)
          .contains("/pulse", "/collect", "/left", "/pageview");
    }
    assertThat(site.requests()).map(Site.Request::uri).containsOnly("/", "/save", "/next");
  }

  @Test
  void theStrictestPolicyWinsAndOneThatThrowsRefuses() {
    String url = site.home("<button onclick=\"fetch('/w', {method: 'POST'})\">Go</button>");
    RequestPolicy asks = request -> request.isWrite() ? Decision.ask("mine") : Decision.allow();
    RequestPolicy broken =
        request -> {
          if (request.isWrite()) {
            throw new IllegalStateException("quoting " + TOKEN);
          }
          return Decision.allow();
        };
    Map.of(
            "read-only", List.of(asks, RequestPolicy.readOnly(), request -> Decision.allow()),
            "mine; there is no approver", List.of(request -> Decision.allow(), asks),
            "a policy threw java.lang.IllegalStateException", List.of(broken))
        .forEach(
            (rule, policies) -> {
              RunOptions options = QUICK;
              for (RequestPolicy policy : policies) {
                options = options.addRequestPolicy(policy);
              }
              RunResult result = runner().run(Scenario.at(url).click(text("Go")), options);
              assertThat(failureOf(result, ErrorCodes.REQUEST_REFUSED).found()).contains(rule);
              assertThat(result.toJson()).doesNotContain(TOKEN);
            });
    assertThat(site.requestsTo("/w")).isEmpty();
  }

  @Test
  void aFieldIsFoundInEveryKindOfBodyAndAnUnreadBodyIsRefused() throws IOException {
    String bodies =
        """
        const packed = (text, how) => new Response(new Blob([text]).stream().pipeThrough(new CompressionStream(how))).blob();
        const parts = (value, file) => { const form = new FormData(); form.append('f', file, 'a.bin'); form.append('do', value); return form };
        const typed = (type, body, more) => ({body, headers: {'Content-Type': type, ...more}});
        const kinds = async value => ({
          form: {body: new URLSearchParams({do: value})},
          text: {body: 'a=1&do=' + value},
          json: {body: JSON.stringify({do: value})},
          list: {body: JSON.stringify({do: [value]})},
          blob: {body: new Blob([JSON.stringify({do: value})])},
          twice: typed('application/json', `{"do": "${value}", "d\\\\u006f": "save"}`),
          parts: {body: parts(value, new Blob(['x']))},
          large: {body: parts(value, new Blob([new Uint8Array(5e6)]))},
          gzip: typed('application/json', await packed(JSON.stringify({do: value}), 'gzip'), {'Content-Encoding': 'gzip'}),
          padded: {body: new URLSearchParams({pad: 'x'.repeat(5e6), do: value})},
          brotli: typed('application/json', '?', {'Content-Encoding': 'br'}),
        });
        (async () => {
          for (const path of ['allow', 'deny']) for (const value of ['save', 'delete'])
            for (const [kind, init] of Object.entries(await kinds(value)))
              await fetch(`/${path}/${value}/${kind}`, {method: 'POST', ...init}).catch(() => {});
          document.body.append('Finished');
        })()
        """;
    try (Session session =
        open(
            "<script>" + bodies + "</script>",
            rules(
                "allow: [POST SITE/allow/** do=save, POST SITE/deny/**]\n"
                    + "deny: [POST SITE/deny/** do=delete]"))) {
      session.perform(Action.waitFor(text("Finished")).timeout(Duration.ofSeconds(90))).orThrow();
    }

    assertThat(site.requests().stream().skip(1).map(Site.Request::uri))
        .containsExactlyElementsOf(
            Stream.of("allow", "deny")
                .flatMap(
                    path ->
                        Stream.of("form text json list blob twice parts large gzip".split(" "))
                            .map(kind -> "/" + path + "/save/" + kind))
                .toList());
  }

  @Test
  void oneRunOfAPoolIsReadOnlyWhileAnotherWrites() {
    String url =
        site.home(
            "<button onclick=\"fetch('/w' + location.search, {method: 'POST'})\">Go</button>");
    try (Session reader = runner().open(Scenario.at(url + "?reader"), READ_ONLY);
        Session writer = runner().open(Scenario.at(url + "?writer"), QUICK)) {
      var refused = CompletableFuture.supplyAsync(() -> reader.perform(Action.click(text("Go"))));
      perform(writer, Action.click(text("Go")));
      failureOf(refused.join(), ErrorCodes.REQUEST_REFUSED);

      assertThat(reader.writes())
          .singleElement()
          .matches(write -> write.fields().containsKey("reader"));
      assertThat(writer.writes())
          .singleElement()
          .matches(write -> write.fields().containsKey("writer"));
    }
    assertThat(site.requestsTo("/w")).map(Site.Request::uri).containsExactly("/w?writer");
  }

  @Test
  void aToolReplySaysInOneLineWhatWasSentAndNoField() throws IOException {
    String url =
        site.home(
            """
            <button onclick="fetch('/save?note=private', {method: 'POST'})">Save</button>
            <button onclick="fetch('/users/42', {method: 'DELETE'})">Help</button>
            <button onclick="setTimeout(() => fetch('/later', {method: 'PUT'}), 900)">Later</button>
            """);
    try (Toolbox tools =
        Diwall.toolbox(runner()).options(rules("allow: [POST SITE/save]")).build()) {
      tools.call("open", "{\"url\": \"" + url + "\"}");

      assertThat(tools.call("click", "{\"mark\": 1}").text())
          .contains("\nWrites: POST \"" + site.origin() + "/save\" (HTTP 204)\n")
          .doesNotContain("private");
      Toolbox.Reply refused = tools.call("click", "{\"mark\": 2}");
      assertThat(refused.isError()).isTrue();
      assertThat(refused.text())
          .startsWith("Failed (requete_refusee)")
          .contains("Writes: DELETE", "default: deny")
          .doesNotContain("/save", "Done");
      var replies = new StringBuilder(tools.call("click", "{\"mark\": 3}").text());
      Eventually.holds(
          () ->
              assertThat(replies.append(tools.call("observe", "{}").text()))
                  .contains("PUT \"" + site.origin() + "/later\" (refused"));
    }
  }
}
