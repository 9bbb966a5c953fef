package io.diwall.core.wire;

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
import io.diwall.core.testing.Repository;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** Scenarios that use the whole API. */
final class Samples {
  private Samples() {}

  static Path file(String name) {
    return Repository.file("diwall-core/src/test/resources/io/diwall/core/wire/" + name);
  }

  static List<Target> targets(String text) {
    return List.of(
        css(text),
        label(text),
        text(text),
        role("button"),
        role("link", text),
        mark(7),
        css(text).nth(0),
        css(text).inFrame(text),
        css(text).inFrame("#inner").inFrame("#outer"),
        label(text).inRow(text).nth(2).inFrame(role("iframe", text).nth(1)),
        text(text).exactly().within(Target.testId(text).inFrame(text)).within(role("form")));
  }

  static List<Action> actions(Target target, String text) {
    Duration time = Duration.ofMillis(1_500);
    return List.of(
        navigate("https://a.example/?q={{site}}"),
        back(),
        forward(),
        reload(),
        click(target).forced().withDomFallback(),
        doubleClick(target).forced(),
        Action.rightClick(target).forced().holding("Shift"),
        click(Target.point(0, 7)).holding("Control", "Alt"),
        drag(Target.point(1, 2), Target.point(3, 4)).holding("Meta"),
        Action.scrollSideways(-5),
        Action.scrollSideways(target, 9),
        clickDescribed(text),
        hover(target),
        drag(target, target),
        fill(target, text),
        fill(target, ""),
        fill(target, "depuis_secrets"),
        fill(target, "<saisie>"),
        fillSecret(target, text).forAccount(text),
        fillTotp(target),
        fillTotp(target, text),
        fillNewPassword(target, text),
        fillNewPassword(target, text, 12),
        Action.fillReplacement(target, text),
        Action.confirmReplacement(text),
        Action.fillEmailCode(target, "email_code"),
        Action.openEmailLink("email_code"),
        Action.navigate("https://wiki.example/").withHttpCredentials(),
        click(target).withPasskey("passkey"),
        fillNtfyCode(target).timeout(time),
        storeSecret(target, text),
        type(text),
        press("Enter"),
        press(target, " "),
        select(target, text, ""),
        check(target),
        uncheck(target),
        scroll(-5),
        scroll(target, 0),
        scrollTo(target),
        upload(target, Path.of("a b.txt"), Path.of("c/d.png")),
        download(target),
        acceptDialog(),
        acceptDialog(text),
        dismissDialog(),
        openTab("{{site}}/x"),
        switchTab(2),
        closeTab(),
        read(target),
        evaluate(text).expectingJson("{\"a\":[1,2.5,null,\"1\",true]}"),
        evaluate(text).expectingPart(text),
        evaluate(text).expectingMatch(text),
        capture(text),
        captureMarked(text),
        hideOverlay(target),
        Action.askOwner(text),
        pause(Duration.ofNanos(1)).capturingEvery(time),
        waitFor(target).capturingEvery(time),
        waitForAbsence(target, Duration.ZERO).capturingEvery(time),
        waitForUrl(text).afterChange().capturingEvery(time),
        waitForNetworkIdle().capturingEvery(time),
        expectVisible(target),
        expectHidden(target),
        expectText(target, text),
        expectValue(target, text),
        expectChecked(target),
        expectUnchecked(target),
        expectUrl(text),
        expectTitle(text),
        expectTitle(text).exactly().negated(),
        Action.expectCount(target, 0),
        Action.expectTexts(target, text, ""),
        Action.expectText(target, Pattern.compile("a+")),
        Action.expectAttribute(target, text, ""),
        Action.expectEnabled(target),
        Action.expectDisabled(target),
        Action.readTable(target),
        Action.fillDummy(target, text),
        click(target)
            .hiding(target)
            .hiding(css("#b"))
            .storing(target, text)
            .timeout(Duration.ofDays(2)));
  }

  static Scenario everything(Target target, String text) {
    Scenario scenario =
        Scenario.at("https://a.example/")
            .named(text)
            .describedAs(text)
            .intention(text)
            .loggedInWhen(target)
            .loggedOutWhen(target)
            .waitUntil(LoadState.NETWORK_IDLE)
            .withHttpCredentials()
            .parameter("site")
            .parameter("no", text)
            .include(
                Scenario.atSavedLogin().named("outer").include(Scenario.atSavedLogin().back()));
    for (Action action : actions(target, text)) {
      scenario = scenario.then(action);
    }
    return scenario;
  }
}
