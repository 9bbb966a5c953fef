package io.diwall.core.browser;

import com.google.errorprone.annotations.RestrictedApi;
import com.google.gson.JsonObject;
import io.diwall.core.text.GuardsOnly;
import io.diwall.core.text.RawText;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A tab's unmasked frames as it draws them, for an owner who has taken over. */
public final class Screencast {
  private final Tab tab;
  private volatile @Nullable Consumer<RawText> viewer;
  private volatile double width;
  private volatile double height;
  private boolean subscribed;

  Screencast(Tab tab) {
    this.tab = tab;
  }

  /** Gives each frame, as JPEG in base64, to a viewer that must not block. */
  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public void start(Consumer<RawText> frames) {
    Cdp cdp = tab.cdp();
    viewer = frames;
    tab.call(
        () -> {
          if (!subscribed) {
            subscribed = true;
            cdp.on("Page.screencastFrame", frame -> take(cdp, frame));
          }
          return cdp.sendNow("Page.startScreencast", Map.of("format", "jpeg", "quality", 70));
        });
  }

  /** It does not wait, since a dialog may hold the tab. */
  public void stop() {
    if (viewer != null) {
      viewer = null;
      Cdp cdp = tab.cdp();
      var unused = tab.submit(() -> cdp.post("Page.stopScreencast", Map.of()));
    }
  }

  /** The width of the last frame, in CSS pixels. */
  public double width() {
    return width > 0 ? width : tab.browsing.plan.width();
  }

  public double height() {
    return height > 0 ? height : tab.browsing.plan.height();
  }

  private void take(Cdp cdp, JsonObject frame) {
    cdp.post("Page.screencastFrameAck", Map.of("sessionId", frame.get("sessionId").getAsInt()));
    JsonObject metadata = frame.getAsJsonObject("metadata");
    width = metadata.get("deviceWidth").getAsDouble();
    height = metadata.get("deviceHeight").getAsDouble();
    Consumer<RawText> current = viewer;
    if (current != null) {
      current.accept(new RawText(Cdp.text(frame, "data")));
    }
  }
}
