package io.diwall.watch;

import static java.util.Objects.requireNonNull;

import io.diwall.Notifier;
import io.diwall.Runner;
import io.diwall.VisionModel;
import io.diwall.Watcher;
import io.diwall.core.config.Environment;
import io.diwall.internal.Checks;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Configures a {@link Watcher}. Not thread-safe. */
public final class WatcherBuilder {
  private final Runner runner;
  private @Nullable Path references;
  private @Nullable Path histories;
  private int historyLimit = 50;
  private int concurrency = 4;
  private int heatMapTile;
  private boolean ignoreWaf;
  private @Nullable Notifier notifier;
  private @Nullable VisionModel model;
  private String instructions = "";
  private boolean describeImportedImages;

  WatcherBuilder(Runner runner) {
    this.runner = runner;
  }

  /**
   * Sets the folder of the references. The default is {@code references} in the XDG data folder.
   */
  public WatcherBuilder references(Path directory) {
    references = directory.toAbsolutePath();
    return this;
  }

  /** Keeps results and alert state here, apart from references that are under version control. */
  public WatcherBuilder history(Path directory) {
    histories = directory.toAbsolutePath();
    return this;
  }

  /** Sets how many results of each state a watch keeps. The default is 50. */
  public WatcherBuilder historyLimit(int results) {
    historyLimit = Checks.atLeast(1, results, "history limit");
    return this;
  }

  /** Sets how many pages of a list are checked at once. The default is 4. */
  public WatcherBuilder concurrency(int pages) {
    concurrency = Checks.atLeast(1, pages, "concurrency");
    return this;
  }

  /** Also draws a heat map of each change, in squares of this many pixels. */
  public WatcherBuilder heatMap(int tile) {
    heatMapTile = Checks.atLeast(1, tile, "tile size");
    return this;
  }

  /** Compares a page even if it looks like a firewall's block or challenge. */
  public WatcherBuilder ignoreWaf() {
    ignoreWaf = true;
    return this;
  }

  /** Sends one alert for each new change: the address and the change in words, never an image. */
  public WatcherBuilder notifier(Notifier notifier) {
    this.notifier = requireNonNull(notifier, "notifier");
    return this;
  }

  /** Has a model describe each new change. It cannot overrule the comparison. */
  public WatcherBuilder vision(VisionModel model) {
    return vision(model, "");
  }

  /** Like {@link #vision(VisionModel)}, with instructions such as what to look for. */
  public WatcherBuilder vision(VisionModel model, String instructions) {
    this.model = requireNonNull(model, "model");
    this.instructions = requireNonNull(instructions, "instructions");
    return this;
  }

  /** Also shows the model references and captures that Diwall did not make, and so did not mask. */
  public WatcherBuilder insecureDescribeImportedImages() {
    describeImportedImages = true;
    return this;
  }

  /** Builds the watcher. */
  public Watcher build() {
    Path folder =
        references == null
            ? Environment.current().dataDirectory().resolve("references")
            : references;
    return new StoredWatcher(
        new WatchSettings(
            runner,
            folder,
            histories == null ? folder : histories,
            historyLimit,
            concurrency,
            heatMapTile,
            ignoreWaf,
            notifier,
            model,
            instructions,
            describeImportedImages));
  }
}
