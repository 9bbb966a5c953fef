package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.internal.Checks;
import io.diwall.internal.Doors;
import io.diwall.internal.ScenarioSpec;
import io.diwall.internal.ScenarioSpec.Header;
import io.diwall.internal.ScenarioSpec.Inclusion;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A start URL and the steps to take from there.
 *
 * <p>Immutable: every method returns a new scenario, so a login can be shared between threads and
 * extended twice, and a dropped result changes nothing. The common actions have a method here; add
 * any other, or one with modifiers, through {@link #then}.
 */
public final class Scenario {
  static {
    Doors.<Scenario, ScenarioSpec>register(
        Scenario.class, scenario -> scenario.spec, Scenario::new);
  }

  private final ScenarioSpec spec;

  private Scenario(ScenarioSpec spec) {
    this.spec = spec;
  }

  /**
   * Starts a scenario at a URL, or at a path such as {@code /me} after the base URL.
   *
   * @throws DiwallException unless it is an http or https URL without credentials
   */
  public static Scenario at(String url) {
    return atSavedLogin().startingAt(url);
  }

  /**
   * Starts a scenario on the page where {@link RunOptions#resumeLogin the saved login} was made.
   */
  public static Scenario atSavedLogin() {
    return new Scenario(new ScenarioSpec(null, List.of(), Header.NONE, Map.of(), List.of()));
  }

  /** Returns the same steps from another start URL. */
  public Scenario startingAt(String url) {
    return new Scenario(spec.withUrl(Urls.requireWebOrPath(url)));
  }

  /** Adds a step. */
  public Scenario then(Action step) {
    var longer = new ArrayList<>(spec.steps());
    longer.add(requireNonNull(step, "step"));
    return new Scenario(spec.withSteps(longer));
  }

  /** Adds a step before all the others. */
  public Scenario startingWith(Action step) {
    var steps = new ArrayList<>(spec.steps());
    steps.add(0, requireNonNull(step, "step"));
    List<Inclusion> shifted =
        spec.inclusions().stream()
            .map(old -> new Inclusion(old.scenario(), old.depth(), old.first() + 1, old.last() + 1))
            .toList();
    return new Scenario(
        new ScenarioSpec(spec.url(), steps, spec.header(), spec.parameters(), shifted));
  }

  /** Adds the steps and parameters of another scenario, without loading its start URL. */
  public Scenario include(Scenario other) {
    int offset = spec.steps().size();
    var steps = new ArrayList<>(spec.steps());
    steps.addAll(other.steps());
    var inclusions = new ArrayList<>(spec.inclusions());
    Header labels = other.spec.header();
    String name =
        Objects.requireNonNullElse(
            labels.source(), Objects.requireNonNullElse(labels.name(), "unnamed"));
    inclusions.add(new Inclusion(name, 1, offset, steps.size() - 1));
    for (Inclusion inner : other.spec.inclusions()) {
      inclusions.add(
          new Inclusion(
              inner.scenario(), inner.depth() + 1, inner.first() + offset, inner.last() + offset));
    }
    var parameters = new LinkedHashMap<>(spec.parameters());
    other.spec.parameters().forEach(parameters::putIfAbsent);
    return new Scenario(new ScenarioSpec(spec.url(), steps, spec.header(), parameters, inclusions));
  }

  /** Declares a parameter that must be given a value before the scenario runs. */
  public Scenario parameter(String name) {
    return declare(name, Optional.empty());
  }

  /**
   * Declares a parameter for a value that is no secret, or changes its value.
   *
   * <p><code>{{name}}</code> then stands for the value in URLs, targets and texts, escaped to suit
   * the place. Scripts read it as {@code params.name}.
   */
  public Scenario parameter(String name, String value) {
    return declare(name, Optional.of(value));
  }

  /** Returns this scenario with a name, which reports show. */
  public Scenario named(String name) {
    return header(changed -> changed.name = Checks.notBlank(name, "name"));
  }

  /** Returns this scenario with a description for its readers. */
  public Scenario describedAs(String description) {
    return header(changed -> changed.description = requireNonNull(description, "description"));
  }

  /** Returns this scenario with its purpose, which the journal records. */
  public Scenario intention(String intention) {
    return header(changed -> changed.intention = requireNonNull(intention, "intention"));
  }

  /** Returns this scenario, reported as logged in if the indicator is visible at its end. */
  public Scenario loggedInWhen(Target indicator) {
    return header(changed -> changed.loggedIn = requireNonNull(indicator, "indicator"));
  }

  /**
   * Returns this scenario, reported as logged out if this is visible. Needs {@link #loggedInWhen}.
   */
  public Scenario loggedOutWhen(Target indicator) {
    return header(changed -> changed.loggedOut = requireNonNull(indicator, "indicator"));
  }

  /** Returns this scenario with another wait for its first page. */
  public Scenario waitUntil(LoadState state) {
    return header(changed -> changed.waitUntil = requireNonNull(state, "state"));
  }

  /**
   * Returns this scenario answering HTTP Basic challenges from its start URL's origin, and no
   * other, with the vault's {@code http_username} and {@code http_password}, or else {@code
   * username} and {@code password}.
   */
  public Scenario withHttpCredentials() {
    return header(changed -> changed.httpCredentials = true);
  }

  /** Adds {@link Action#navigate(String)}. */
  public Scenario navigate(String url) {
    return then(Action.navigate(url));
  }

  /** Adds {@link Action#back()}. */
  public Scenario back() {
    return then(Action.back());
  }

  /** Adds {@link Action#reload()}. */
  public Scenario reload() {
    return then(Action.reload());
  }

  /** Adds {@link Action#click(Target)}. */
  public Scenario click(Target target) {
    return then(Action.click(target));
  }

  /** Adds {@link Action#clickDescribed(String)}. */
  public Scenario clickDescribed(String description) {
    return then(Action.clickDescribed(description));
  }

  /** Adds {@link Action#hover(Target)}. */
  public Scenario hover(Target target) {
    return then(Action.hover(target));
  }

  /** Adds {@link Action#drag(Target, Target)}. */
  public Scenario drag(Target from, Target to) {
    return then(Action.drag(from, to));
  }

  /** Adds {@link Action#fill(Target, String)}. */
  public Scenario fill(Target field, String text) {
    return then(Action.fill(field, text));
  }

  /** Adds {@link Action#fillSecret(Target, String)}. */
  public Scenario fillSecret(Target field, String secretName) {
    return then(Action.fillSecret(field, secretName));
  }

  /** Adds {@link Action#fillTotp(Target)}. */
  public Scenario fillTotp(Target field) {
    return then(Action.fillTotp(field));
  }

  /** Adds {@link Action#fillNewPassword(Target, String)}. */
  public Scenario fillNewPassword(Target field, String secretName) {
    return then(Action.fillNewPassword(field, secretName));
  }

  /** Adds {@link Action#fillReplacement(Target, String)}. */
  public Scenario fillReplacement(Target field, String secretName) {
    return then(Action.fillReplacement(field, secretName));
  }

  /** Adds {@link Action#confirmReplacement(String)}. */
  public Scenario confirmReplacement(String secretName) {
    return then(Action.confirmReplacement(secretName));
  }

  /** Adds {@link Action#storeSecret(Target, String)}. */
  public Scenario storeSecret(Target element, String secretName) {
    return then(Action.storeSecret(element, secretName));
  }

  /** Adds {@link Action#type(String)}. */
  public Scenario type(String text) {
    return then(Action.type(text));
  }

  /** Adds {@link Action#press(String)}. */
  public Scenario press(String key) {
    return then(Action.press(key));
  }

  /** Adds {@link Action#select(Target, String...)}. */
  public Scenario select(Target list, String... labelsOrValues) {
    return then(Action.select(list, labelsOrValues));
  }

  /** Adds {@link Action#check(Target)}. */
  public Scenario check(Target target) {
    return then(Action.check(target));
  }

  /** Adds {@link Action#uncheck(Target)}. */
  public Scenario uncheck(Target target) {
    return then(Action.uncheck(target));
  }

  /** Adds {@link Action#scroll(int)}. */
  public Scenario scroll(int pixels) {
    return then(Action.scroll(pixels));
  }

  /** Adds {@link Action#scrollTo(Target)}. */
  public Scenario scrollTo(Target target) {
    return then(Action.scrollTo(target));
  }

  /** Adds {@link Action#upload(Target, Path...)}. */
  public Scenario upload(Target target, Path... files) {
    return then(Action.upload(target, files));
  }

  /** Adds {@link Action#download(Target)}. */
  public Scenario download(Target target) {
    return then(Action.download(target));
  }

  /** Adds {@link Action#acceptDialog()}. */
  public Scenario acceptDialog() {
    return then(Action.acceptDialog());
  }

  /** Adds {@link Action#dismissDialog()}. */
  public Scenario dismissDialog() {
    return then(Action.dismissDialog());
  }

  /** Adds {@link Action#switchTab(int)}. */
  public Scenario switchTab(int number) {
    return then(Action.switchTab(number));
  }

  /** Adds {@link Action#closeTab()}. */
  public Scenario closeTab() {
    return then(Action.closeTab());
  }

  /** Adds {@link Action#read(Target)}. */
  public Scenario read(Target target) {
    return then(Action.read(target));
  }

  /** Adds {@link Action#evaluate(String)}. */
  public Scenario evaluate(String script) {
    return then(Action.evaluate(script));
  }

  /** Adds {@link Action#capture(String)}. */
  public Scenario capture(String name) {
    return then(Action.capture(name));
  }

  /** Adds {@link Action#pause(Duration)}. */
  public Scenario pause(Duration duration) {
    return then(Action.pause(duration));
  }

  /** Adds {@link Action#waitFor(Target)}. */
  public Scenario waitFor(Target target) {
    return then(Action.waitFor(target));
  }

  /** Adds {@link Action#waitForAbsence(Target)}. */
  public Scenario waitForAbsence(Target target) {
    return then(Action.waitForAbsence(target));
  }

  /** Adds {@link Action#waitForUrl(String)}. */
  public Scenario waitForUrl(String pattern) {
    return then(Action.waitForUrl(pattern));
  }

  /** Adds {@link Action#expectVisible(Target)}. */
  public Scenario expectVisible(Target target) {
    return then(Action.expectVisible(target));
  }

  /** Adds {@link Action#expectHidden(Target)}. */
  public Scenario expectHidden(Target target) {
    return then(Action.expectHidden(target));
  }

  /** Adds {@link Action#expectText(Target, String)}. */
  public Scenario expectText(Target target, String text) {
    return then(Action.expectText(target, text));
  }

  /** Adds {@link Action#expectValue(Target, String)}. */
  public Scenario expectValue(Target field, String value) {
    return then(Action.expectValue(field, value));
  }

  /** Adds {@link Action#expectText(Target, Pattern)}. */
  public Scenario expectText(Target target, Pattern pattern) {
    return then(Action.expectText(target, pattern));
  }

  /** Adds {@link Action#expectTexts(Target, String...)}. */
  public Scenario expectTexts(Target items, String... texts) {
    return then(Action.expectTexts(items, texts));
  }

  /** Adds {@link Action#expectCount(Target, int)}. */
  public Scenario expectCount(Target items, int count) {
    return then(Action.expectCount(items, count));
  }

  /** Adds {@link Action#expectAttribute(Target, String, String)}. */
  public Scenario expectAttribute(Target target, String name, String value) {
    return then(Action.expectAttribute(target, name, value));
  }

  /** Adds {@link Action#expectEnabled(Target)}. */
  public Scenario expectEnabled(Target target) {
    return then(Action.expectEnabled(target));
  }

  /** Adds {@link Action#expectDisabled(Target)}. */
  public Scenario expectDisabled(Target target) {
    return then(Action.expectDisabled(target));
  }

  /** Adds {@link Action#readTable(Target)}. */
  public Scenario readTable(Target table) {
    return then(Action.readTable(table));
  }

  /** Adds {@link Action#fillDummy(Target, String)}. */
  public Scenario fillDummy(Target field, String value) {
    return then(Action.fillDummy(field, value));
  }

  /** Adds {@link Action#expectUrl(String)}. */
  public Scenario expectUrl(String pattern) {
    return then(Action.expectUrl(pattern));
  }

  /** Adds {@link Action#expectTitle(String)}. */
  public Scenario expectTitle(String text) {
    return then(Action.expectTitle(text));
  }

  /** Returns the start URL, which a scenario {@link #atSavedLogin at a saved login} lacks. */
  public Optional<String> url() {
    return Optional.ofNullable(spec.url());
  }

  /** Returns the name given by {@link #named} or in the scenario's file. */
  public Optional<String> name() {
    return Optional.ofNullable(spec.header().name());
  }

  /** Returns the steps, those of included scenarios among them. */
  public List<Action> steps() {
    return spec.steps();
  }

  /** Returns the names of the declared parameters. */
  public Set<String> parameterNames() {
    return spec.parameters().keySet();
  }

  private Scenario header(Consumer<Header.Builder> change) {
    return new Scenario(spec.withHeader(spec.header().changed(change)));
  }

  private Scenario declare(String name, Optional<String> value) {
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw new IllegalArgumentException(
          "A parameter's name has ASCII letters, digits and underscores, and starts with no digit: "
              + name);
    }
    var parameters = new LinkedHashMap<>(spec.parameters());
    parameters.put(name, value);
    return new Scenario(spec.withParameters(parameters));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scenario scenario && spec.equals(scenario.spec);
  }

  @Override
  public int hashCode() {
    return spec.hashCode();
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
