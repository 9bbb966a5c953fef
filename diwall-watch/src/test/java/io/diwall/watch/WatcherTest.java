package io.diwall.watch;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.Notifier;
import io.diwall.Region;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Verdict;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.Watcher;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Eventually;
import io.diwall.core.testing.NtfyServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class WatcherTest {
  private static final String PASSWORD = "canary-Zq7-pass";
  private static final String FETCH =
      "<script>fetch('/price').then(r => r.text()).then(t => list.textContent = t)</script>";

  @TempDir static Path runs;
  private static final WritableVault vault = Diwall.inMemoryVault();
  private static Runner runner;

  private final Site site = new Site();
  private final List<Notifier.Message> alerts = new CopyOnWriteArrayList<>();
  @TempDir Path references;

  @BeforeAll
  static void start() {
    runner =
        Diwall.runner()
            .vault(vault)
            .outputDirectory(runs)
            .timeout(Duration.ofSeconds(7))
            .maxBrowsers(2)
            .addSanitiser(text -> text.replace("ACME", "***"))
            .build();
  }

  @AfterAll
  static void stop() {
    runner.close();
  }

  @AfterEach
  void stopSite() {
    site.close();
  }

  @Test
  void describingImportedImagesShowsInTheResultAndTheJournal() {
    Watcher relaxed =
        Watchers.builder(runner).references(references).insecureDescribeImportedImages().build();
    String onRecord = "\"garanties_relachees\":[\"insecureDescribeImportedImages\"]";

    WatchResult result = relaxed.saveReference(Watch.of(site.serve("/p", "<h1>Shop</h1>")));

    assertThat(result.toJson()).contains(onRecord);
    assertThat(runs.resolve("operations.jsonl")).content().contains(onRecord);
  }

  private void serveAfter(long millis, String path, String body) {
    site.serve(
        path,
        () -> {
          LockSupport.parkNanos(millis * 1_000_000);
          return new Site.Reply(200, "text/plain", UTF_8.encode(body));
        });
  }

  @Test
  void aSkeletonThatNoRequestFillsIsWaitedForToo() {
    String page =
        "<h1>Lamp</h1><div id=list><p class=skeleton"
            + " style='height:20px'></div><script>setTimeout(() => list.textContent = %d,"
            + " 1400)</script>";
    Watch watch = saved(Watch.of(site.serve("/p", page.formatted(18))));
    site.serve("/p", page.formatted(25));

    assertThat(watcher().check(watch).toJson()).contains("\"avant\":\"18\",\"apres\":\"25\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Loading…", ""})
  void aPageIsComparedOnceItHasFetchedItsContent(String meanwhile) {
    serveAfter(1_600, "/price", "18");
    Watch watch =
        saved(Watch.of(site.serve("/p", "<h1>Lamp</h1><p id=list>" + meanwhile + "</p>" + FETCH)));
    serveAfter(1_600, "/price", "25");

    assertThat(watcher().check(watch).toJson()).contains("\"avant\":\"18\",\"apres\":\"25\"");
  }

  @Test
  void aSecondQuestionToOneAddressIsNoPoll() {
    var price = new AtomicInteger(18);
    var asked = new AtomicInteger();
    site.serve(
        "/price",
        () -> {
          LockSupport.parkNanos(asked.incrementAndGet() % 2 == 0 ? 1_800_000_000 : 0);
          return new Site.Reply(200, "text/plain", UTF_8.encode(price.toString()));
        });
    Watch watch =
        saved(
            Watch.of(
                site.serve(
                    "/p",
                    "<h1>Lamp</h1><p id=list></p>"
                        + FETCH
                            .replace(
                                "<script>",
                                "<script>fetch('/price').then(r => r.text()).then(() => ")
                            .replace("</script>", ")</script>"))));
    price.set(25);

    assertThat(watcher().check(watch).toJson()).contains("\"avant\":\"18\",\"apres\":\"25\"");
  }

  @Test
  void aPageThatNeverFinishesGetsNoVerdictAndOneThatPollsOrListensDoes() {
    serveAfter(0, "/price", "18");
    serveAfter(100, "/poll", "");
    serveAfter(60_000, "/listen", "");
    String page = "<h1>Lamp</h1><p id=list>Loading…</p>" + FETCH;
    String poll = "<script>setInterval(() => fetch('/poll?t=' + Date.now()), 50)</script>";
    Watch watch = saved(Watch.of(site.serve("/p", page + poll)));
    assertThat(watcher().check(watch).toJson()).contains("inchange").doesNotContain("still open");
    site.serve("/p", page + "<script>fetch('/listen')</script>");
    WatchResult listening = watcher().check(watch);
    serveAfter(60_000, "/price", "25");

    WatchResult stuck = watcher().check(watch);

    assertThat(listening.state()).isEqualTo(State.UNCHANGED);
    assertThat(listening.toJson()).contains("a request was still open");
    assertThat(stuck.state()).isEqualTo(State.UNAVAILABLE);
    assertThat(stuck.toJson()).contains("still loading");
  }

  @Test
  void oneDigitIsOneAlertAcrossRestartsUntilItIsAccepted() throws IOException {
    Watch watch =
        saved(Watch.of(site.serve("/p", "<h1>Shop</h1><p>Lamp &lt;b>: 18 €") + "?key=canary"));
    site.serve("/p", "<h1>Shop</h1><p>Lamp &lt;b>: 19 €");

    WatchResult first = watcher().check(watch);
    WatchResult again = watcher().check(watch);

    assertThat(first.verdict()).contains(Verdict.STABLE);
    assertThat(first.toJson())
        .contains(
            "\"differences_texte\":[{\"avant\":\"Lamp <b>: 18 €\",\"apres\":\"Lamp <b>: 19 €\"}]")
        .doesNotContain("canary");
    assertThat(first.report().orElseThrow()).content().contains("Lamp &lt;b&gt;: 19 €");
    assertThat(List.of(first, again))
        .extracting(WatchResult::changed, WatchResult::newChange)
        .containsExactly(tuple(true, true), tuple(true, false));
    assertThat(alerts)
        .singleElement()
        .asString()
        .contains("18 €", "19 €", "/p")
        .doesNotContain("canary");

    site.serve("/p", "<h1>Shop</h1><p>Lamp &lt;b>: 20 €");
    assertThat(watcher().check(watch).newChange()).isTrue();
    watcher().accept(watch).orThrow();
    watcher().check(watch);
    assertThat(alerts).hasSize(2);
    assertThat(watcher().history(watch))
        .extracting(WatchResult::state)
        .containsExactly(
            State.SAVED, State.CHANGED, State.CHANGED, State.CHANGED, State.SAVED, State.UNCHANGED);
    try (Stream<Path> files = Files.walk(references).skip(1)) {
      for (Path file : files.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
            .endsWith("------");
        assertThat(file.toString()).doesNotContain("canary");
      }
    }
  }

  @Test
  void anOutageOrAFirewallIsItsOwnStateAndTouchesNothing() {
    Watch watch = saved(Watch.of(site.serve("/p", "<p>Fine")));
    Watch withSteps =
        saved(
            Watch.of(
                watch
                    .scenario()
                    .then(Action.expectVisible(text("Fine")).timeout(Duration.ofMillis(500)))));

    site.serve("/p", 503, "<p>Down");
    assertThat(watcher().check(watch).state()).isEqualTo(State.UNAVAILABLE);
    assertThat(watcher().check(withSteps).state()).isEqualTo(State.UNAVAILABLE);
    assertThat(watcher().saveReference(watch).state()).isEqualTo(State.UNAVAILABLE);
    site.serve("/p", 429, "<p>Slow down");
    assertThat(watcher().check(watch).state()).isEqualTo(State.BLOCKED);
    assertThat(
            Watchers.builder(runner)
                .references(references)
                .ignoreWaf()
                .build()
                .check(watch)
                .state())
        .isEqualTo(State.CHANGED);
    site.serve("/p", "<p>Fine");
    assertThat(watcher().check(watch).state()).isEqualTo(State.UNCHANGED);
    site.close();
    assertThat(watcher().check(watch).state()).isEqualTo(State.UNAVAILABLE);
    assertThat(alerts).isEmpty();
  }

  @Test
  void anOutageIsAnOutageWhenTheUrlIsAParameter() {
    Watch watch =
        saved(
            Watch.of(
                Scenario.at("{{site}}/{{page}}")
                    .parameter("site", site.serve("/p", "<p>Fine").replace("/p", ""))
                    .parameter("page", "p")
                    .then(Action.expectVisible(text("Fine")).timeout(Duration.ofMillis(500)))));

    site.serve("/p", 503, "<p>Down");
    WatchResult result = watcher().check(watch);

    assertThat(result.state()).isEqualTo(State.UNAVAILABLE);
    assertThat(result.summary()).contains("HTTP 503");
  }

  @Test
  void aLoginFormInPlaceOfThePageIsALostLogin() {
    String form =
        "<form action=/home method=post><label>Password <input type=password"
            + " name=p></label><button>Enter</button></form>";
    String url = site.serve("/login", form);
    site.serve("/home", "<p>Welcome");
    vault.put(url, "password", Secret.copyOf(PASSWORD.toCharArray()));
    Scenario login =
        Scenario.at(url).fillSecret(label("Password"), "password").click(text("Enter"));
    Watch plain = saved(Watch.of(login).named("plain"));
    Watch indicated = saved(Watch.of(login.loggedInWhen(text("Welcome"))).named("indicated"));

    site.serve("/home", "<p>Wrong password" + form);

    assertThat(watcher().checkAll(List.of(plain, indicated)))
        .extracting(r -> r.name().orElseThrow(), WatchResult::state)
        .containsExactly(tuple("plain", State.LOGIN_LOST), tuple("indicated", State.LOGIN_LOST));
  }

  @Test
  void aSavedLoginIsResumedAndItsEndIsALostLogin(@TempDir Path home) {
    Path login = home.resolve("login");
    String page =
        "<body><script>document.write(document.cookie == 'in=%s' ? 'Welcome' : '<input"
            + " type=password>')</script>";
    String url = site.serve("/home", page.formatted("yes"));
    String door = site.serve("/door", "<script>document.cookie = 'in=yes'</script>");
    runner.run(Scenario.at(door).navigate(url), RunOptions.defaults().saveLogin(login)).orThrow();
    Watch watch = saved(Watch.of(url).resumingLogin(login));

    site.serve("/home", page.formatted("renewed"));

    assertThat(watcher().check(watch).state()).isEqualTo(State.LOGIN_LOST);
    assertThat(alerts).isEmpty();
  }

  @Test
  void whatIsGoneAtTheSecondLookIsNoChange() {
    Watch watch = saved(Watch.of(site.serve("/p", "<p>Fine")));
    var loads = new AtomicInteger();
    site.serve(
        "/p", () -> Site.Reply.html(200, loads.incrementAndGet() == 1 ? "<p>Oops" : "<p>Fine"));

    assertThat(watcher().check(watch).state()).isEqualTo(State.UNCHANGED);
    assertThat(loads).hasValue(2);
  }

  @Test
  void aFailedDeliveryIsReportedAndMadeAtTheNextCheck(@TempDir Path home) {
    Watch watch = saved(Watch.of(site.serve("/p", "<p>One")));
    site.serve("/p", "<p>Two");
    try (var ntfy = new NtfyServer(home)) {
      WatchResult failed =
          builder().notifier(Diwall.ntfy(site.serve("/not-ntfy", ""))).build().check(watch);
      assertThat(failed.changed()).isTrue();
      assertThat(failed.failure().orElseThrow().code()).isEqualTo(ErrorCodes.NTFY_FAILED);

      site.serve("/p", "<p>One");
      Watcher repaired = builder().notifier(Diwall.ntfy(ntfy.url() + "/news")).build();
      repaired.check(watch).orThrow();
      repaired.check(watch).orThrow();

      assertThat(ntfy.messages("news"))
          .singleElement()
          .extracting(m -> m.path("message").asText())
          .asString()
          .contains("\"One\" → \"Two\"");
    }
  }

  @Test
  void whatIsIgnoredReachesNeitherModelNorAlertAndTheModelCannotOverrule() {
    String page =
        "<body style='margin:0'><div id=ad"
            + " style='height:%dpx;background:red'>private%d</div><p>Price %d at <span"
            + " id=clock>private%2$d</span> today<p>Visitor private%2$d<p"
            + " style='position:absolute;top:500px;margin:0'>private rectangle %2$d";
    Watch watch =
        saved(
            Watch.of(site.serve("/p", page.formatted(50, 1, 10)))
                .ignoring(css("#ad"))
                .ignoring(css("#clock"))
                .ignoring(new Region(0, 490, 60, 40))
                .ignoringText("(?<=Visitor )\\w+"));
    var model =
        new Model(
            () ->
                new VisionModel.Comparison(
                    false, "ACME: see http://shop.example/?t=private", false));
    Watcher watcher = builder().vision(model).build();

    site.serve("/p", page.formatted(130, 22222, 10));
    assertThat(watcher.check(watch).summary()).startsWith("UNCHANGED");
    assertThat(model.seen).isEmpty();

    site.serve("/p", page.formatted(90, 333, 11));
    WatchResult result = watcher.check(watch);
    assertThat(result.textChanges())
        .extracting(WatchResult.TextChange::after)
        .containsExactly("Price 11 at");
    assertThat(result.toJson()).contains("comparaison_semantique").doesNotContain("private");
    assertThat(alerts)
        .singleElement()
        .asString()
        .contains("***: see http://shop.example/")
        .doesNotContain("private");
    assertThat(model.seen)
        .hasSize(2)
        .allMatch(image -> Images.read(image.png()).getRGB(600, 30) == 0xff808080);
  }

  @Test
  void aTargetInsideALineMayBeAddedOrDroppedAfterTheReference() {
    String page = "<p>Open since <span id=clock>private%d</span> today<p>Price <b>%d</b> €";
    Watch watch = saved(Watch.of(site.serve("/p", page.formatted(1, 18))));
    Watch ignoring = watch.ignoring(css("#clock"));

    site.serve("/p", page.formatted(22, 18));
    WatchResult quiet = watcher().check(ignoring);
    assertThat(quiet.state()).isEqualTo(State.UNCHANGED);
    assertThat(quiet.warnings()).anyMatch(warning -> warning.contains("Save the reference again"));
    assertThat(watcher().check(watch.only(css("b"))).state()).isEqualTo(State.UNCHANGED);

    site.serve("/p", page.formatted(22, 19));
    watcher().check(ignoring);
    assertThat(alerts).singleElement().asString().contains("Price 19").doesNotContain("private");

    saved(ignoring);
    assertThat(watcher().check(watch).state()).isEqualTo(State.UNCHANGED);
  }

  @Test
  void anUnreadableReplyIsAnErrorAndTheChangeIsStillReported() {
    Watch watch = saved(Watch.of(site.serve("/p", "<p>One")));
    site.serve("/p", "<p>Two");
    var model =
        new Model(
            () -> {
              throw new DiwallException(ErrorCodes.VISION_FAILED, "Unreadable.");
            });

    WatchResult result = builder().vision(model).build().check(watch);

    assertThat(result.changed()).isTrue();
    assertThat(result.succeeded()).isFalse();
    assertThat(alerts).hasSize(1);
  }

  @Test
  void aWatchedAreaIsFollowedWhereverItMovesAndMissedWhenItGoes() {
    String area = "<div id=stock style='width:200px;background:%s'>In stock</div>";
    Watch watch = saved(Watch.of(site.serve("/p", area.formatted("lime"))).only(css("#stock")));

    site.serve("/p", "<h1>News</h1><div style='margin-left:90.6px'>" + area.formatted("lime"));
    assertThat(watcher().check(watch).summary()).startsWith("UNCHANGED");
    site.serve("/p", "<div style='margin-left:92px'>" + area.formatted("red"));
    assertThat(watcher().check(watch).regions())
        .singleElement()
        .extracting(Region::x)
        .isEqualTo(100);
    site.serve("/p", "<p>Nothing");
    assertThat(watcher().check(watch).textChanges())
        .extracting(WatchResult.TextChange::before)
        .containsExactly("In stock");
    assertThat(watcher().saveReference(watch).failure().orElseThrow().code())
        .isEqualTo(ErrorCodes.TARGET_NOT_FOUND);
  }

  @Test
  void anInsertionIsReportedWithoutWhatItPushedDown() {
    String rows =
        IntStream.range(0, 60)
            .mapToObj(i -> "<p>Paragraph " + i * 7919 + " of a long article")
            .collect(Collectors.joining());
    String page =
        "<nav style='float:left;width:200px;height:900px'>"
            + "Menu entry<br>".repeat(40)
            + "</nav><main style='margin-left:260px'><h1>Title</h1>%s"
            + rows;
    Watch watch = saved(Watch.of(site.serve("/p", page.formatted(""))));
    site.serve("/p", page.formatted("<p style='height:50.4px;background:gold'>Sale"));

    WatchResult result = watcher().check(watch);

    assertThat(result.textChanges())
        .extracting(WatchResult.TextChange::before, WatchResult.TextChange::after)
        .containsExactly(tuple("", "Sale"));
    assertThat(result.regions())
        .singleElement()
        .matches(region -> region.height() < 60 && region.x() > 250);
  }

  @Test
  void theAssertionSaysWhatDiffersAndWhereToLook() {
    Watch watch = Watch.of(site.serve("/p", "<p>One")).storedAs("home");
    assertThatThrownBy(() -> watcher().assertLooksLikeReference(watch))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("no reference");
    System.setProperty("diwall.updateReferences", "true");
    try {
      watcher().assertLooksLikeReference(watch);
    } finally {
      System.clearProperty("diwall.updateReferences");
    }

    watcher()
        .assertLooksLikeReference(Watch.of(site.serve("/elsewhere", "<p>One")).storedAs("home"));
    site.serve("/p", "<p>Two");
    assertThatThrownBy(() -> watcher().assertLooksLikeReference(watch))
        .hasMessageContainingAll("\"One\" → \"Two\"", "rapport.html");
  }

  @Test
  void aScheduleOutlivesAListenerThatThrows() throws InterruptedException {
    Watch watch = saved(Watch.of(site.serve("/p", "<p>One")));
    var states = new LinkedBlockingQueue<State>();
    Consumer<WatchResult> listener =
        result -> {
          site.serve("/p", "<p>Two");
          states.add(result.state());
          throw new IllegalStateException("expected in this test");
        };

    try (var unused = watcher().every(Duration.ofMillis(10), List.of(watch), listener)) {
      assertThat(states.poll(60, TimeUnit.SECONDS)).isEqualTo(State.UNCHANGED);
      assertThat(states.poll(60, TimeUnit.SECONDS)).isEqualTo(State.CHANGED);
    }
    Eventually.holds(
        () ->
            assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(
                    thread ->
                        thread.getName().startsWith("diwall-watch")
                            && thread.getState() != Thread.State.RUNNABLE));
  }

  private Watch saved(Watch watch) {
    watcher().saveReference(watch).orThrow();
    return watch;
  }

  /** A new one each time, as after a restart. */
  private Watcher watcher() {
    return builder().build();
  }

  private WatcherBuilder builder() {
    return Watchers.builder(runner).references(references).notifier(alerts::add);
  }

  private static final class Model implements VisionModel {
    final List<MaskedImage> seen = new ArrayList<>();
    private final Supplier<Comparison> reply;

    Model(Supplier<Comparison> reply) {
      this.reply = reply;
    }

    @Override
    public Optional<Point> locate(MaskedImage image, String description) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Comparison compare(MaskedImage before, MaskedImage after, String instructions) {
      seen.addAll(List.of(before, after));
      return reply.get();
    }

    @Override
    public Identity identity() {
      return new Identity("scripted", "", "", "http://localhost");
    }
  }
}
