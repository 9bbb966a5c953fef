package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page to watch, and what matters on it. Immutable: each method returns a new watch. Rectangles
 * are in the pixels of the capture, from the page's corner.
 */
public final class Watch {
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,59}");

  private final Scenario scenario;
  private RunOptions options =
      RunOptions.defaults()
          .captures(RunOptions.Captures.NONE)
          .marks(false)
          .tree(false)
          .tool("watch");
  private Tolerance tolerance = Tolerance.defaults();
  private @Nullable String name;
  private @Nullable String folder;
  private List<Target> watchedTargets = List.of();
  private List<Region> watchedRegions = List.of();
  private List<Target> ignoredTargets = List.of();
  private List<Region> ignoredRegions = List.of();
  private List<Pattern> ignoredText = List.of();

  private Watch(Scenario scenario) {
    this.scenario = scenario;
  }

  /** Watches a URL. */
  public static Watch of(String url) {
    return of(Scenario.at(url));
  }

  /** Watches the page on which a scenario ends. The scenario is played once at each check. */
  public static Watch of(Scenario scenario) {
    if (scenario.url().isEmpty()) {
      throw new IllegalArgumentException(
          "A watched scenario needs a URL. Give it one with startingAt.");
    }
    return new Watch(scenario);
  }

  /** Tells this watch from others of the same URL. The name shows in alerts. */
  public Watch named(String name) {
    return changed(copy -> copy.name = checked(name));
  }

  /** Keeps the reference in this subfolder whatever the URL, as a test on a random port needs. */
  public Watch storedAs(String folder) {
    return changed(copy -> copy.folder = checked(folder));
  }

  /** Looks only at this target's matches, wherever they move. Call again to add more. */
  public Watch only(Target area) {
    return changed(copy -> copy.watchedTargets = plus(watchedTargets, area));
  }

  /** Looks only at this rectangle. Call again to add more. */
  public Watch only(Region area) {
    return changed(copy -> copy.watchedRegions = plus(watchedRegions, area));
  }

  /** Leaves out this target's matches, which then reach neither model nor notification. */
  public Watch ignoring(Target area) {
    return changed(copy -> copy.ignoredTargets = plus(ignoredTargets, area));
  }

  /** Leaves out a rectangle, and every line of text that it cuts. */
  public Watch ignoring(Region area) {
    return changed(copy -> copy.ignoredRegions = plus(ignoredRegions, area));
  }

  /** Leaves out what a regular expression matches. The rest of its line is compared as text. */
  public Watch ignoringText(String regex) {
    Pattern pattern = Pattern.compile(regex);
    if (pattern.matcher("").matches()) {
      throw new IllegalArgumentException(
          "The pattern "
              + regex
              + " matches empty text, so it would match every line. Use + for *.");
    }
    return changed(copy -> copy.ignoredText = plus(ignoredText, pattern));
  }

  /** Sets how much the pixels may differ. Any change in the text counts. */
  public Watch tolerance(Tolerance tolerance) {
    return changed(copy -> copy.tolerance = requireNonNull(tolerance, "tolerance"));
  }

  /** Returns how much the pixels may differ. */
  public Tolerance tolerance() {
    return tolerance;
  }

  /** Starts each check from a login that {@link RunOptions#saveLogin} saved. */
  public Watch resumingLogin(Path file) {
    return changed(copy -> copy.options = options.resumeLogin(file));
  }

  /** Returns the scenario that leads to the page. */
  public Scenario scenario() {
    return scenario;
  }

  /** Returns the options with which the scenario is played. */
  public RunOptions options() {
    return options;
  }

  /** Returns the name that {@link #named} gave. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Returns the folder that {@link #storedAs} gave. */
  public Optional<String> folder() {
    return Optional.ofNullable(folder);
  }

  /** Returns the targets that the watch is confined to. */
  public List<Target> watchedTargets() {
    return watchedTargets;
  }

  /** Returns the rectangles that the watch is confined to. */
  public List<Region> watchedRegions() {
    return watchedRegions;
  }

  /** Returns the targets that are left out. */
  public List<Target> ignoredTargets() {
    return ignoredTargets;
  }

  /** Returns the rectangles that are left out. */
  public List<Region> ignoredRegions() {
    return ignoredRegions;
  }

  /** Returns the patterns of the text that is left out. */
  public List<Pattern> ignoredText() {
    return ignoredText;
  }

  @Override
  public String toString() {
    return "Watch "
        + (name == null ? "" : '"' + name + "\" ")
        + "of "
        + Urls.withoutQuery(scenario.url().orElseThrow());
  }

  private static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "A watch's name is a folder's name: up to 60 letters, digits, spaces and ._-, starting"
              + " with a letter or digit.");
    }
    return name;
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(requireNonNull(item))).toList();
  }

  private Watch changed(Consumer<Watch> change) {
    var copy = new Watch(scenario);
    copy.options = options;
    copy.tolerance = tolerance;
    copy.name = name;
    copy.folder = folder;
    copy.watchedTargets = watchedTargets;
    copy.watchedRegions = watchedRegions;
    copy.ignoredTargets = ignoredTargets;
    copy.ignoredRegions = ignoredRegions;
    copy.ignoredText = ignoredText;
    change.accept(copy);
    return copy;
  }
}
