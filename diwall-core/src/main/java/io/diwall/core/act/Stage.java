package io.diwall.core.act;

import io.diwall.core.browser.Browsing;
import io.diwall.core.browser.Tab;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Eyes;
import io.diwall.core.observe.Marks;
import io.diwall.core.secrets.Guards;
import io.diwall.core.support.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the steps of one browser context share. */
public final class Stage {
  public final Settings settings;
  public final Browsing browsing;
  public final Guards guards;
  public final Frictions frictions;
  public final RunFiles files;
  public final Eyes eyes;
  public final Marks marks = new Marks();
  public final Locator locator;
  public final Photographer photographer;
  public final Aftermath aftermath;

  public Stage(
      Settings settings, Browsing browsing, Guards guards, Frictions frictions, RunFiles files) {
    this.settings = settings;
    this.browsing = browsing;
    this.guards = guards;
    this.frictions = frictions;
    this.files = files;
    this.eyes = new Eyes(browsing, settings, guards.secrets(), guards.cleaner(), frictions::warn);
    this.locator = new Locator(this);
    this.photographer = new Photographer(this);
    this.aftermath = new Aftermath(this);
  }

  Tab tab() {
    return browsing.tab();
  }

  /** A page's raw words, cleaned and set apart. */
  public String quote(String raw, int max) {
    return Texts.quote(guards.cleaner().text(raw), max);
  }

  /** The current address with its harmless parameters, or empty if there is no tab. */
  public String link() {
    return browsing
        .tabs()
        .currentIfAny()
        .map(tab -> guards.cleaner().link(tab.rawUrl()))
        .orElse("");
  }

  /** The current address as results give it, or empty if there is no tab. */
  public String url() {
    return browsing.tabs().currentIfAny().map(tab -> guards.cleaner().url(tab.rawUrl())).orElse("");
  }

  public String title() {
    return Texts.cut(
        Texts.squeeze(
            guards.cleaner().text(tab().frames().main().call("facts").path("title").asText())),
        500);
  }

  /** The dialog that holds the current tab, as its type and cleaned text. */
  public Optional<Map.Entry<String, String>> dialog() {
    return browsing
        .tabs()
        .currentIfAny()
        .flatMap(Tab::rawDialog)
        .map(open -> Map.entry(open.type(), guards.cleaner().text(open.message())));
  }

  /** How many buttons, inputs, lists, forms, links and dialogs the page has. */
  public List<Integer> counts() {
    var counts = new ArrayList<Integer>();
    tab().frames().main().call("counts").forEach(count -> counts.add(count.asInt()));
    return counts;
  }

  /** Loads fonts and lazy images, and stills what moves. */
  public void bringToRest() {
    tab().frames().main().call("comeToRest", Math.min(settings.timeout.toMillis(), 10_000));
  }
}
