package io.diwall.cli;

import io.diwall.Region;
import io.diwall.Scenario;
import io.diwall.Target;
import io.diwall.Tolerance;
import io.diwall.Watch;
import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for which page {@code watch} looks at, and what matters on it. */
final class WatchOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The page. Overrides the scenario's start.")
  @Nullable String url;

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "Watch the page on which this scenario ends, such as one behind a login.")
  @Nullable Path scenario;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Tells several watches of one URL apart.")
  @Nullable String name;

  @Option(
      names = "--resume-login",
      paramLabel = "FILE",
      description = "Start each check with this saved login.")
  @Nullable Path login;

  @Option(
      names = "--auth-indicator",
      paramLabel = "SELECTOR",
      description = "Visible when logged in. Without it on the page, the login is lost.")
  @Nullable String loggedIn;

  @Option(
      names = "--intention",
      paramLabel = "TEXT",
      description = "The check's purpose, for the journal.")
  @Nullable String intention;

  @Option(
      names = "--ignore-region",
      paramLabel = "X,Y,W,H",
      description = "Ignore a rectangle. Repeatable.")
  List<String> ignoredRegions = new ArrayList<>();

  @Option(
      names = "--ignore-selector",
      paramLabel = "SELECTOR",
      description = "Ignore these elements. Repeatable.")
  List<String> ignoredSelectors = new ArrayList<>();

  @Option(
      names = "--ignore-text",
      paramLabel = "REGEX",
      description = "Ignore text that matches. Repeatable.")
  List<String> ignoredText = new ArrayList<>();

  @Option(
      names = "--region",
      paramLabel = "X,Y,W,H",
      description = "Look only at this rectangle. Repeatable.")
  List<String> watchedRegions = new ArrayList<>();

  @Option(
      names = "--selector",
      paramLabel = "SELECTOR",
      description = "Look only at these elements. Repeatable.")
  List<String> watchedSelectors = new ArrayList<>();

  @Option(
      names = "--noise-threshold",
      paramLabel = "N",
      description = "A pixel changes when a channel differs by this much. Default: 5.")
  int noise = Tolerance.defaults().noise();

  @Option(
      names = "--stable-threshold",
      paramLabel = "RATIO",
      description = "Fewer changed pixels are stable. Default: 0.002.")
  @Nullable Double stable;

  @Option(
      names = "--regression-threshold",
      paramLabel = "RATIO",
      description = "This many or more are a regression. Default: 0.05.")
  @Nullable Double regression;

  @Option(
      names = "--height-tolerance",
      paramLabel = "PX",
      description = "The change in height that is let pass. Default: 4.")
  int height = Tolerance.defaults().height();

  Tolerance tolerance() {
    Tolerance defaults = Tolerance.defaults();
    // A threshold that was not given makes way for one that was.
    double low =
        stable != null ? stable : Math.min(defaults.stable(), regression != null ? regression : 1);
    double high = regression != null ? regression : Math.max(defaults.regression(), low);
    return defaults.noise(noise).thresholds(low, high).height(height);
  }

  boolean namesAPage() {
    return url != null || scenario != null;
  }

  Scenario scenario(@Nullable String start) {
    Scenario read;
    if (scenario != null) {
      read = Diwall.readScenario(scenario, Places.scenarios(), Places.skills());
      read = start == null ? read : read.startingAt(start);
    } else if (start != null) {
      read = Scenario.at(start);
    } else {
      throw new Refusal(Refusal.MISSING_ARGUMENT, 1, "Give --url or --scenario.");
    }
    read = intention == null ? read : read.intention(intention);
    return loggedIn == null ? read : read.loggedInWhen(Target.css(loggedIn));
  }

  Watch watch(@Nullable String start) {
    Watch watch = Watch.of(scenario(start)).tolerance(tolerance());
    watch = name == null ? watch : watch.named(name);
    watch = login == null ? watch : watch.resumingLogin(login);
    watch = each(watch, ignoredRegions, (w, zone) -> w.ignoring(region(zone)));
    watch = each(watch, ignoredSelectors, (w, selector) -> w.ignoring(Target.css(selector)));
    watch = each(watch, ignoredText, Watch::ignoringText);
    watch = each(watch, watchedRegions, (w, zone) -> w.only(region(zone)));
    return each(watch, watchedSelectors, (w, selector) -> w.only(Target.css(selector)));
  }

  private static Watch each(
      Watch start, List<String> values, BiFunction<Watch, String, Watch> apply) {
    Watch watch = start;
    for (String value : values) {
      watch = apply.apply(watch, value);
    }
    return watch;
  }

  static Region region(String zone) {
    String[] parts = zone.strip().split("\\s*,\\s*", -1);
    if (parts.length == 4 && Stream.of(parts).allMatch(part -> part.matches("\\d{1,9}"))) {
      int[] n = Stream.of(parts).mapToInt(Integer::parseInt).toArray();
      if (n[2] > 0 && n[3] > 0) {
        return new Region(n[0], n[1], n[2], n[3]);
      }
    }
    throw new Refusal(
        Refusal.INVALID_REGION,
        1,
        "A zone is X,Y,WIDTH,HEIGHT in whole pixels and is not empty, such as 0,0,300,80.");
  }
}
