package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.MaskedImage;
import io.diwall.VisionModel;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.Look;
import io.diwall.core.guard.Picture;
import io.diwall.core.observe.Node;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.util.Optional;

/** Clicks where a model says that something is. */
record VisionClick(Stage stage) {
  void click(Step step) {
    VisionModel model =
        Optional.ofNullable(stage.settings.vision)
            .orElseThrow(
                () ->
                    new Fault(
                        ErrorCodes.DEPENDENCY_MISSING,
                        "a vision model",
                        "none is configured",
                        "Give the runner one with vision(...), or pass --llm."));
    String description = stage.guards.cleaner().text(step.action.get(Arg.TEXT));
    Tab tab = stage.tab();
    Picture picture = stage.eyes.look(Look.VIEWPORT.withPixels()).picture();
    int documents = tab.loading().documents();
    MaskedImage image = picture.plain();
    // On record before it is asked: the image has left even if the answer never comes.
    stage.frictions.models.add(model.identity());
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
    stage.browsing.renewDeadline(stage.browsing.deadline().length());
    step.capture = stage.files.save("cliquer_visuel", picture.showing(point.x(), point.y()));
    if (tab.loading().documents() != documents) {
      throw new Fault(
          ErrorCodes.VISION_FAILED,
          "the page that the model was shown",
          "another one has loaded since",
          "Nothing was clicked.");
    }
    double x = point.x() / picture.scale();
    double y = point.y() / picture.scale();
    Element hit = elementAt(tab.frames().main(), x, y);
    Node node = stage.locator.nodeOf(hit);
    step.effects.add(
        new StepEffect(
            "hit", "the point " + point.x() + ", " + point.y() + " is on " + node.describe()));
    step.hit = new DurableTargets(stage).of(hit, node.role, node.name());
    InputWatch.around(stage, step, hit, false, () -> tab.input().click(x, y, 1));
  }

  private static Element elementAt(PageDocument document, double x, double y) {
    JsonNode found = document.call("at", x, y);
    Element element = document.element(found.path("id").asInt());
    JsonNode frame = found.path("placement");
    return (frame.isMissingNode() ? Optional.<PageDocument>empty() : document.child(element.id()))
        .map(
            inner ->
                elementAt(
                    inner,
                    (x - frame.path("x").asDouble()) / frame.path("scaleX").asDouble(),
                    (y - frame.path("y").asDouble()) / frame.path("scaleY").asDouble()))
        .orElse(element);
  }
}
