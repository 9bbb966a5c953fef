package io.diwall.internal;

import io.diwall.Action;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.LoadState;
import io.diwall.Target;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The content of a scenario, with included scenarios already flattened.
 *
 * @param url where it starts; null to start where a saved login left off
 * @param steps the actions
 * @param header everything else that a scenario file says
 * @param parameters declared parameters, each with its value if it has one
 * @param inclusions which steps came from which included scenario
 */
public record ScenarioSpec(
    @Nullable String url,
    List<Action> steps,
    Header header,
    Map<String, Optional<String>> parameters,
    List<Inclusion> inclusions) {

  public static final int MAX_ACTIONS = 10_000;
  public static final int MAX_DEPTH = 5;

  /** Labels and settings. {@code source} is the name of the file that was read. */
  public record Header(
      @Nullable String name,
      @Nullable String description,
      @Nullable String intention,
      @Nullable String source,
      @Nullable Target loggedIn,
      @Nullable Target loggedOut,
      @Nullable LoadState waitUntil,
      boolean httpCredentials) {
    public static final Header NONE = new Header(null, null, null, null, null, null, null, false);

    /** A header while it is being changed. */
    public static final class Builder {
      public @Nullable String name;
      public @Nullable String description;
      public @Nullable String intention;
      public @Nullable Target loggedIn;
      public @Nullable Target loggedOut;
      public @Nullable LoadState waitUntil;
      public boolean httpCredentials;
    }

    public Header changed(Consumer<Builder> change) {
      var to = new Builder();
      to.name = name;
      to.description = description;
      to.intention = intention;
      to.loggedIn = loggedIn;
      to.loggedOut = loggedOut;
      to.waitUntil = waitUntil;
      to.httpCredentials = httpCredentials;
      change.accept(to);
      return new Header(
          to.name,
          to.description,
          to.intention,
          source,
          to.loggedIn,
          to.loggedOut,
          to.waitUntil,
          to.httpCredentials);
    }
  }

  /** The steps {@code first} to {@code last}, both included, came from {@code scenario}. */
  public record Inclusion(String scenario, int depth, int first, int last) {}

  public ScenarioSpec {
    if (steps.size() > MAX_ACTIONS) {
      throw new DiwallException(
          ErrorCodes.LIMIT_EXCEEDED,
          "The scenario has more than 10,000 actions, the limit. Split it into several runs.");
    }
    if (inclusions.stream().anyMatch(inclusion -> inclusion.depth() > MAX_DEPTH)) {
      throw new DiwallException(
          ErrorCodes.SUB_SCENARIOS_TOO_DEEP,
          "Sub-scenarios are nested more than 5 deep, the limit. Inline the deepest one.");
    }
    steps = List.copyOf(steps);
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    inclusions = List.copyOf(inclusions);
  }

  public ScenarioSpec withUrl(@Nullable String url) {
    return new ScenarioSpec(url, steps, header, parameters, inclusions);
  }

  public ScenarioSpec withSteps(List<Action> steps) {
    return new ScenarioSpec(url, steps, header, parameters, inclusions);
  }

  public ScenarioSpec withHeader(Header header) {
    return new ScenarioSpec(url, steps, header, parameters, inclusions);
  }

  public ScenarioSpec withParameters(Map<String, Optional<String>> parameters) {
    return new ScenarioSpec(url, steps, header, parameters, inclusions);
  }

  @Override
  public String toString() {
    return "Scenario"
        + (header.name() == null ? "" : " \"" + header.name() + '"')
        + " at "
        + (url == null ? "a saved login" : Urls.withoutQuery(url))
        + ", "
        + steps.size()
        + (steps.size() == 1 ? " step" : " steps");
  }
}
