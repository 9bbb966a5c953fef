package io.diwall.cli;

import static io.diwall.Action.*;
import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.mark;
import static io.diwall.Target.role;
import static io.diwall.Target.text;

import io.diwall.Action;
import io.diwall.LoadState;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.Watch;
import io.diwall.core.testing.Repository;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The files that release 0.1.0 wrote, and what it was given to write them. Neither may change. */
final class Release {
  static final Path FILES = Repository.file("examples/cli/src/test/resources/release-0.1.0");
  static final String PASSPHRASE = "clé de la version";
  static final String PASSWORD = "Qv7kX2mZ9+w/4&Tn";

  private static final Target FIELD = label("Prénom");

  private Release() {}

  /** Every kind of step, option and target. It is never played, only stored and recognised. */
  static Scenario everyStep() {
    Duration time = Duration.ofMillis(1_500);
    List<Action> steps =
        List.of(
            navigate("https://wiki.example/a?q={{user}}#top"),
            back(),
            forward(),
            reload(),
            click(role("button", "Save \"all\"")).forced().withDomFallback(),
            click(css("tr[id={{user}}]").nth(0)).hiding(css("#a")).storing(css("#b"), "key"),
            doubleClick(mark(7)).forced().timeout(time),
            clickDescribed("the red bin").hiding(text("IBAN")),
            hover(role("menu")),
            drag(text("Card").inRow("To do"), css("#done").inFrame("#inner").inFrame("#outer")),
            fill(FIELD.inRow("{{user}}").nth(2).inFrame(role("iframe", "Form").nth(1)), "{{user}}"),
            fill(FIELD, ""),
            fillSecret(label("Password"), "password").forAccount("ops"),
            fillTotp(label("Code")),
            fillTotp(label("Code"), "seed"),
            fillNewPassword(label("New"), "next"),
            fillNewPassword(label("New"), "next", 12),
            fillNtfyCode(label("Code")).timeout(time),
            storeSecret(css("code"), "token"),
            type("héllo"),
            press("Enter"),
            press("a"),
            press(FIELD, " "),
            select(role("combobox"), "One, two", ""),
            check(FIELD),
            uncheck(FIELD),
            scroll(-5),
            scroll(css("main"), 300),
            scrollTo(FIELD),
            upload(FIELD, Path.of("a b.txt"), Path.of("c/d.png")),
            download(text("Export")),
            acceptDialog(),
            acceptDialog("yes"),
            dismissDialog(),
            openTab("https://wiki.example/b"),
            switchTab(2),
            closeTab(),
            read(css("h1")),
            evaluate("1 + 1"),
            evaluate("[1]").expectingJson("[1]"),
            evaluate("document.title").expectingPart("Wiki"),
            evaluate("document.title").expectingMatch("W.*"),
            capture("plain"),
            captureMarked("marked"),
            hideOverlay(css("#cookies")),
            pause(time).capturingEvery(time),
            waitFor(FIELD).capturingEvery(time),
            waitForAbsence(FIELD),
            waitForAbsence(FIELD, time),
            waitForUrl("**/done").afterChange(),
            waitForNetworkIdle(),
            expectVisible(FIELD),
            expectHidden(FIELD),
            expectText(css("h1"), "Wiki"),
            expectValue(FIELD, "Zoé"),
            expectChecked(FIELD),
            expectUnchecked(FIELD),
            expectUrl("**/done"),
            expectTitle("Wiki"));
    Scenario scenario =
        Scenario.at("https://wiki.example/start?id=1")
            .named("everything")
            .describedAs("Every step")
            .intention("Stay readable")
            .loggedInWhen(text("Welcome"))
            .loggedOutWhen(label("Password"))
            .waitUntil(LoadState.DOM_CONTENT_LOADED)
            .parameter("user", "carol");
    for (Action step : steps) {
      scenario = scenario.then(step);
    }
    return scenario;
  }

  static String shopPage(String noise, String price) {
    return "<p id=a>%1$s<p>Visitors %1$s<h2>%1$s</h2><p><label>Seen <input value=%1$s></label>"
            .formatted(noise)
        + "<p>Price "
        + price;
  }

  /** A reference keeps the places of its targets under their descriptions. */
  static Watch shopWatch(String url) {
    return Watch.of(url)
        .storedAs("shop")
        .ignoring(css("#a").nth(0))
        .ignoring(text("Visitors"))
        .ignoring(role("heading"))
        .ignoring(label("Seen"));
  }
}
