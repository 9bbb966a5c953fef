package io.diwall.core.page.capture;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.VisionModel;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Loading;
import io.diwall.core.guard.page.MaskedCapture;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.result.TimedCapture;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.wire.CaptureNames;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The captures that a step takes for itself, all of them masked. */
public final class Camera {
  /**
   * A place that a vision model has pointed at.
   *
   * @param pixel in the image that it was shown
   * @param x the same place in the viewport, as is {@code y}
   * @param capture that image with the place marked
   * @param pageChanged whether another page has loaded while the model was looking
   */
  public record Sighting(
      VisionModel.Point pixel, double x, double y, Path capture, boolean pageChanged) {}

  private final BrowsingContext browser;
  private final PageGuard guard;
  private final Photographer photographer;
  private final RunFiles files;
  private final @Nullable VisionModel vision;
  private final StepActivity activity;

  public Camera(
      BrowsingContext browser,
      PageGuard guard,
      Photographer photographer,
      RunFiles files,
      @Nullable VisionModel vision,
      StepActivity activity) {
    this.browser = browser;
    this.guard = guard;
    this.photographer = photographer;
    this.files = files;
    this.vision = vision;
    this.activity = activity;
  }

  /** The viewport with its marks, or the whole page. Empty if it could not be masked. */
  public Optional<Path> capture(CleanText name, boolean marked) {
    browser.tab().requireUsable();
    return marked
        ? photographer.marked(true).flatMap(shot -> shot.save(name.toString()))
        : photographer.page(name.toString());
  }

  /** Adds the viewport to the film of a wait that has lasted so long. */
  public void addFrame(long millis) {
    photographer
        .viewport(CaptureNames.FILM)
        .ifPresent(file -> activity.addFrame(new TimedCapture(millis, file)));
  }

  /** Shows the vision model the viewport. Empty if it does not see what is described. */
  public Optional<Sighting> locate(CleanText description) {
    if (vision == null) {
      throw new Fault(
          ErrorCodes.DEPENDENCY_MISSING,
          "a vision model",
          "none is configured",
          "Give the runner one with vision(...), or pass --llm.");
    }
    MaskedCapture picture = guard.look(ScanScope.VIEWPORT.withPixels()).picture();
    Loading loading = browser.tab().loading();
    int documents = loading.documents();
    MaskedImage image = picture.plain();
    // On record before it is asked: the image has left even if the answer never comes.
    activity.addModel(vision.identity());
    Optional<VisionModel.Point> answer = vision.locate(image, description.toString());
    browser.renewDeadline(browser.deadline().length());
    return answer.map(
        point -> {
          requireInside(image, point);
          return new Sighting(
              point,
              point.x() / picture.scale(),
              point.y() / picture.scale(),
              files.save(CaptureNames.SIGHTING, picture.showing(point.x(), point.y())),
              loading.documents() != documents);
        });
  }

  private static void requireInside(MaskedImage image, VisionModel.Point point) {
    if (point.x() < 0
        || point.y() < 0
        || point.x() >= image.width()
        || point.y() >= image.height()) {
      throw new Fault(
          ErrorCodes.VISION_FAILED,
          "a point inside the image",
          point.x() + ", " + point.y(),
          "Nothing was clicked.");
    }
  }
}
