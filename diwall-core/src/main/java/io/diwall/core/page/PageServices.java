package io.diwall.core.page;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.PageReply;
import io.diwall.core.config.Settings;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.DownloadGuard;
import io.diwall.core.guard.page.HiddenTargets;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageScanner;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.page.WholeSecrets;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.observe.Marks;
import io.diwall.core.page.capture.Photographer;
import io.diwall.core.page.events.BrowserEffects;
import io.diwall.core.page.events.Downloads;
import io.diwall.core.page.events.PageLoads;
import io.diwall.core.page.events.PageSettler;
import io.diwall.core.page.find.DurableTargets;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.owner.LiveView;
import io.diwall.core.support.Warnings;
import java.util.List;
import java.util.Optional;

/** What works on one browser context for as long as it lives. Each step builds on it. */
public record PageServices(
    BrowsingContext browser,
    Guards guards,
    Settings.Steps settings,
    PageGuard guard,
    PageText text,
    WholeSecrets wholeSecrets,
    Marks marks,
    RunFiles files,
    BrowserEffects effects,
    Downloads downloads,
    PageLoads loads,
    PageSettler settler,
    Locator locator,
    Photographer photographer,
    DurableTargets durable,
    Optional<LiveView> liveView) {
  public static PageServices of(
      BrowsingContext browser,
      Settings settings,
      Guards guards,
      Warnings warnings,
      RunFiles files,
      Optional<WatchedSession> console) {
    var scanner = new PageScanner(browser, settings.guards(), guards);
    var guard =
        new PageGuard(
            browser,
            scanner,
            guards.secrets(),
            settings.guards().hiddenRegions(),
            settings.browser().display().deviceScale(),
            warnings::add);
    var text = new PageText(browser, scanner, guards);
    var marks = new Marks();
    var effects = new BrowserEffects(browser, text);
    var loads = new PageLoads(browser, text, effects, marks);
    var locator = new Locator(browser, guard, marks, effects);
    var photographer = new Photographer(browser, guard, marks, files, warnings, settings.steps());
    return new PageServices(
        browser,
        guards,
        settings.steps(),
        guard,
        text,
        new WholeSecrets(scanner, guards.text()),
        marks,
        files,
        effects,
        new Downloads(
            browser,
            text,
            new DownloadGuard(guards),
            files,
            effects,
            settings.steps().captureTimeout()),
        loads,
        new PageSettler(browser, effects, loads),
        locator,
        photographer,
        new DurableTargets(locator, guard, marks, text),
        console.map(watched -> new LiveView(guard, text, photographer, watched)));
  }

  public HiddenTargets hidden() {
    return guard.scanner().hidden();
  }

  /** How many buttons, inputs, lists, forms, links and dialogs the current page has. */
  public List<Integer> counts() {
    return browser.tab().frames().main().call(Command.COUNTS).items().stream()
        .map(PageReply::asInt)
        .toList();
  }
}
