package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.core.browser.Unanswered;
import io.diwall.core.guard.Eyes;
import io.diwall.core.guard.Look;
import io.diwall.core.guard.Sight;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes and saves captures. One that cannot be masked is withheld, and the run's frictions say so.
 */
public final class Photographer {
  /** Canvases and videos change unseen, so a capture is shared only while it is fresh. */
  private static final long SHARE_MILLIS = 1_000;

  private static final Duration LEAST_BUDGET = Duration.ofSeconds(5);

  private final Stage stage;
  private @Nullable Shot last;

  Photographer(Stage stage) {
    this.stage = stage;
  }

  /** The viewport with its marks. */
  public final class Shot {
    private final Sight sight;
    private final @Nullable MaskedImage image;
    private final Deadline fresh = Deadline.inMillis(SHARE_MILLIS);
    private @Nullable Path file;

    private Shot(Sight sight, @Nullable MaskedImage image) {
      this.sight = sight;
      this.image = image;
    }

    public PageView view() {
      return sight.view();
    }

    public Optional<MaskedImage> image() {
      return Optional.ofNullable(image);
    }

    /** Writes the image, unless it has a file already. */
    public Optional<Path> save(String name) {
      if (file == null && image != null) {
        file = stage.files.save(name, image);
      }
      return Optional.ofNullable(file);
    }
  }

  public Optional<Path> viewport(String name) {
    return look(Look.VIEWPORT.withPixels())
        .map(sight -> stage.files.save(name, sight.picture().plain()));
  }

  public Optional<Path> page(String name) {
    return wholePage(Look.PAGE).map(sight -> stage.files.save(name, sight.picture().plain()));
  }

  public Optional<Sight> wholePage(Look look) {
    Optional<Sight> sight = look(look.withPixels());
    if (sight.filter(seen -> seen.picture().isTruncated()).isPresent()) {
      stage.frictions.captureTruncated = true;
      stage.frictions.warn(
          "The page is larger than a capture can be: it was captured up to "
              + Eyes.MAX_CAPTURE
              + " px.");
    }
    return sight;
  }

  /** Numbers the viewport's controls. A capture that is withheld still leaves the marks. */
  public Optional<Shot> marked(boolean withImage) {
    Shot recent = last;
    if (recent != null
        && recent.image != null
        && !recent.fresh.passed()
        && bounded(Look.VIEWPORT, () -> stage.eyes.isUnchanged(recent.sight))) {
      return Optional.of(recent);
    }
    Optional<Sight> pictured =
        withImage ? look(Look.VIEWPORT.withHitTest().withPixels()) : Optional.empty();
    Optional<Shot> shot =
        pictured
            .or(() -> look(Look.VIEWPORT.withHitTest()))
            .map(
                sight -> {
                  stage.marks.number(sight.view(), false);
                  return new Shot(
                      sight,
                      pictured.isPresent()
                          ? sight.picture().marked(ShownMark.onScreen(sight.view()))
                          : null);
                });
    last = shot.orElse(null);
    return shot;
  }

  /** The next capture must be a new one. */
  public void forget() {
    last = null;
  }

  /** Looks within the budget for captures. What cannot be cleaned in that time is withheld. */
  public Optional<Sight> look(Look look) {
    forget();
    try {
      Sight sight = bounded(look, () -> stage.eyes.look(look));
      stage.frictions.treeWithheld |= sight.view().withheld();
      return Optional.of(sight);
    } catch (Fault fault) {
      if (fault instanceof Unanswered) {
        stage
            .browsing
            .recover()
            .ifPresent(
                done ->
                    stage.frictions.warn(
                        "The page did not answer during a capture: " + done + "."));
      } else if (!fault.is(
          ErrorCodes.CAPTURE_WITHHELD, ErrorCodes.TREE_WITHHELD, ErrorCodes.INTERNAL)) {
        throw fault;
      }
      stage.frictions.warn(
          "Output was withheld. Expected " + fault.expected() + "; found " + fault.found() + ".");
      stage.frictions.captureWithheld |= look.pixels();
      stage.frictions.treeWithheld |= !look.pixels();
      return Optional.empty();
    }
  }

  private <T> T bounded(Look look, Supplier<T> work) {
    Duration brief =
        stage.settings.timeout.compareTo(LEAST_BUDGET) > 0 ? stage.settings.timeout : LEAST_BUDGET;
    if (look.wholePage()) {
      // The long budget is for large pages, not for one that hangs.
      stage.browsing.within(Deadline.in(brief), () -> stage.tab().answers());
    }
    return stage.browsing.within(
        Deadline.in(look.wholePage() ? stage.settings.captureTimeout : brief), work);
  }
}
