package io.diwall.core.page.capture;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.observe.Marks;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Warnings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes and saves captures. One that cannot be masked is withheld, and the run's signals say so.
 */
public final class Photographer {
  /** Canvases and videos change unseen, so a capture is shared only while it is fresh. */
  private static final long SHARE_MILLIS = 1_000;

  private static final long RESTLESS_MILLIS = 100;

  private static final Duration LEAST_BUDGET = Duration.ofSeconds(5);

  private final BrowsingContext browser;
  private final PageGuard guard;
  private final Marks marks;
  private final RunFiles files;
  private final Warnings warnings;
  private final Settings.Steps settings;
  private @Nullable Shot last;
  private boolean changedDuringLast;
  private boolean captureWithheld;
  private boolean textWithheld;
  private boolean truncated;

  public Photographer(
      BrowsingContext browser,
      PageGuard guard,
      Marks marks,
      RunFiles files,
      Warnings warnings,
      Settings.Steps settings) {
    this.browser = browser;
    this.guard = guard;
    this.marks = marks;
    this.files = files;
    this.warnings = warnings;
    this.settings = settings;
  }

  /** The viewport with its marks. */
  public final class Shot {
    private final PageSnapshot snapshot;
    private final @Nullable MaskedImage image;
    private final Deadline fresh = Deadline.inMillis(SHARE_MILLIS);
    private final Deadline justTaken = Deadline.inMillis(RESTLESS_MILLIS);
    private final boolean restless;
    private @Nullable Path file;

    private Shot(PageSnapshot snapshot, @Nullable MaskedImage image) {
      this.snapshot = snapshot;
      this.image = image;
      this.restless = snapshot.changedMeanwhile() && changedDuringLast;
      changedDuringLast = snapshot.changedMeanwhile();
    }

    /** A page that changes during every capture would outdate the next one just as soon. */
    private boolean isAsGoodAsNew() {
      return restless && !justTaken.passed() && guard.knowsNoMoreThan(snapshot);
    }

    public PageView view() {
      return snapshot.view();
    }

    public Optional<MaskedImage> image() {
      return Optional.ofNullable(image);
    }

    /** Writes the image, unless it has a file already. */
    public Optional<Path> save(String name) {
      files.awaitCapture();
      file = file != null && Files.exists(file) ? file : null;
      return save(name, false);
    }

    /** With {@code later}, the caller does not wait for the painting and the writing. */
    public Optional<Path> save(String name, boolean later) {
      if (file == null && image != null) {
        file = files.save(name, image, later);
      }
      return Optional.ofNullable(file);
    }
  }

  public boolean hasWithheldACapture() {
    return captureWithheld;
  }

  public boolean hasWithheldText() {
    return textWithheld;
  }

  public boolean hasTruncated() {
    return truncated;
  }

  public Optional<Path> viewport(String name) {
    return look(ScanScope.VIEWPORT.withPixels())
        .map(snapshot -> files.save(name, snapshot.picture().plain()));
  }

  public Optional<Path> page(String name) {
    return wholePage(ScanScope.PAGE).map(snapshot -> files.save(name, snapshot.picture().plain()));
  }

  public Optional<PageSnapshot> wholePage(ScanScope scope) {
    Optional<PageSnapshot> snapshot = look(scope.withPixels());
    if (snapshot.filter(seen -> seen.picture().isTruncated()).isPresent()) {
      truncated = true;
      warnings.add(
          "The page is larger than a capture can be: it was captured up to "
              + PageGuard.MAX_CAPTURE
              + " px.");
    }
    return snapshot;
  }

  /** Numbers the viewport's controls. A capture that is withheld still leaves the marks. */
  public Optional<Shot> marked(boolean withImage) {
    Shot recent = last;
    if (recent != null
        && recent.image != null
        && !recent.fresh.passed()
        && (recent.isAsGoodAsNew()
            || bounded(ScanScope.VIEWPORT, () -> guard.isUnchanged(recent.snapshot)))) {
      return Optional.of(recent);
    }
    Optional<PageSnapshot> pictured =
        withImage ? look(ScanScope.VIEWPORT.withHitTest().withPixels()) : Optional.empty();
    Optional<Shot> shot =
        pictured
            .or(() -> look(ScanScope.VIEWPORT.withHitTest()))
            .map(
                snapshot -> {
                  marks.number(snapshot.view(), node -> false);
                  return new Shot(
                      snapshot,
                      pictured.isPresent()
                          ? snapshot.picture().marked(ShownMark.onScreen(snapshot.view()))
                          : null);
                });
    last = shot.orElse(null);
    return shot;
  }

  /** The next capture must be a new one. Returns the look that the last one was. */
  public Optional<PageSnapshot> forget() {
    Optional<PageSnapshot> look = Optional.ofNullable(last).map(shot -> shot.snapshot);
    last = null;
    return look;
  }

  /** Looks within the budget for captures. What cannot be cleaned in that time is withheld. */
  public Optional<PageSnapshot> look(ScanScope scope) {
    forget();
    try {
      PageSnapshot snapshot = bounded(scope, () -> guard.look(scope));
      textWithheld |= snapshot.view().withheld();
      return Optional.of(snapshot);
    } catch (Fault fault) {
      if (fault instanceof Unanswered) {
        browser
            .recover()
            .ifPresent(
                done -> warnings.add("The page did not answer during a capture: " + done + "."));
      } else if (!fault.is(
          ErrorCodes.CAPTURE_WITHHELD, ErrorCodes.TREE_WITHHELD, ErrorCodes.INTERNAL)) {
        throw fault;
      }
      warnings.add(
          "Output was withheld. Expected " + fault.expected() + "; found " + fault.found() + ".");
      captureWithheld |= scope.pixels();
      textWithheld |= !scope.pixels();
      return Optional.empty();
    }
  }

  private <T> T bounded(ScanScope scope, Supplier<T> work) {
    Duration brief =
        settings.timeout().compareTo(LEAST_BUDGET) > 0 ? settings.timeout() : LEAST_BUDGET;
    if (scope.wholePage()) {
      // The long budget is for large pages, not for one that hangs.
      browser.within(Deadline.in(brief), () -> browser.tab().answers());
    }
    return browser.within(Deadline.in(scope.wholePage() ? settings.captureTimeout() : brief), work);
  }
}
