package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.VisionModel;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.MaskedCapture;
import io.diwall.core.guard.PageGuard;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Clicks where a model says that something is. */
record VisionClick(
    BrowsingContext browser,
    PageGuard guard,
    Locator locator,
    InputWatch watch,
    DurableTargets durable,
    TextGuard text,
    RunFiles files,
    Frictions frictions,
    @Nullable VisionModel vision) {
  void click(Step step) {
    VisionModel model =
        Optional.ofNullable(vision)
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.DEPENDENCY_MISSING,
                        "a vision model",
                        "none is configured",
                        "Give the runner one with vision(...), or pass --llm."));
    String description = text.own(step.action.get(Arg.TEXT)).toString();
    Tab tab = browser.tab();
    MaskedCapture picture = guard.look(ScanScope.VIEWPORT.withPixels()).picture();
    int documents = tab.loading().documents();
    MaskedImage image = picture.plain();
    // On record before it is asked: the image has left even if the answer never comes.
    frictions.models.add(model.identity());
    VisionModel.Point point =
        model
            .locate(image, description)
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.TARGET_NOT_FOUND,
                        "the model to see " + Texts.quote(description, 200),
                        "it says that it is not there",
                        "Nothing was clicked. Scroll it into view, or describe it otherwise."));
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
    browser.renewDeadline(browser.deadline().length());
    step.capture = files.save("cliquer_visuel", picture.showing(point.x(), point.y()));
    if (tab.loading().documents() != documents) {
      throw new Fault(
          ErrorCodes.VISION_FAILED,
          "the page that the model was shown",
          "another one has loaded since",
          "Nothing was clicked.");
    }
    double x = point.x() / picture.scale();
    double y = point.y() / picture.scale();
    PointHit hit = PointHit.at(x, y, locator);
    hit.report(step, point.x(), point.y(), text);
    step.hit = durable.of(hit.element());
    watch.around(step, hit.element(), false, () -> tab.input().click(x, y, 1));
  }
}
