package io.diwall.watch;

import io.diwall.Notifier;
import io.diwall.Runner;
import io.diwall.VisionModel;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link WatcherBuilder} collected. */
record WatchSettings(
    Runner runner,
    Path references,
    Path histories,
    int historyLimit,
    int concurrency,
    int heatMapTile,
    boolean ignoreWaf,
    @Nullable Notifier notifier,
    @Nullable VisionModel model,
    String instructions,
    boolean describeImportedImages) {
  Optional<String> relaxation() {
    return describeImportedImages
        ? Optional.of("insecureDescribeImportedImages")
        : Optional.empty();
  }
}
