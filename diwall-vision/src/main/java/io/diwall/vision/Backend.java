package io.diwall.vision;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.VisionModel;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Map;

/** One vendor's way of putting a question about images. */
interface Backend {
  /** Returns the reply's text, which should be JSON that follows the schema. */
  String ask(List<byte[]> pngs, String prompt, Map<String, Object> schema);

  /** Returns whether the model gives positions in pixels, and not in thousandths of a side. */
  boolean answersInPixels();

  /** Returns the number that the sides of an image should be multiples of. */
  default int sideMultiple() {
    return 1;
  }

  /** Returns how many squares of 28 pixels an image needs, for the server not to enlarge it. */
  default int fewestPatches() {
    return 0;
  }

  VisionModel.Identity identity();

  static DiwallException failed(String message) {
    return new DiwallException(ErrorCodes.VISION_FAILED, message);
  }

  static String baseUrl(String url) {
    Urls.origin(url);
    return Urls.withoutQuery(url.strip()).replaceFirst("/+$", "");
  }
}
