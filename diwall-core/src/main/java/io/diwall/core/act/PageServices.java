package io.diwall.core.act;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.PageGuard;
import io.diwall.core.guard.PageScanner;
import io.diwall.core.guard.PageSecrets;
import io.diwall.core.observe.Marks;

/**
 * Wires together what works on one browser context. Each class is then given the parts that it
 * needs.
 */
public record PageServices(
    BrowsingContext browser,
    PageScanner scanner,
    PageGuard guard,
    PageSecrets pageSecrets,
    CurrentPage page,
    Marks marks,
    RunFiles files,
    StepEffects effects,
    Locator locator,
    Photographer photographer,
    DurableTargets durable) {

  public static PageServices of(
      BrowsingContext browser,
      Settings settings,
      Guards guards,
      Frictions frictions,
      RunFiles files) {
    var scanner = new PageScanner(browser, settings.guards(), guards);
    var guard =
        new PageGuard(
            browser,
            scanner,
            guards.secrets(),
            settings.guards().hiddenRegions(),
            settings.browser().display().deviceScale(),
            frictions::warn);
    var marks = new Marks();
    var effects =
        new StepEffects(browser, guards.text(), scanner, files, settings.steps().captureTimeout());
    var locator = new Locator(browser, guard, marks, effects);
    return new PageServices(
        browser,
        scanner,
        guard,
        new PageSecrets(scanner, guards.secrets()),
        new CurrentPage(browser, guards.text()),
        marks,
        files,
        effects,
        locator,
        new Photographer(browser, guard, marks, files, frictions, settings.steps()),
        new DurableTargets(locator, marks, guards.text()));
  }
}
