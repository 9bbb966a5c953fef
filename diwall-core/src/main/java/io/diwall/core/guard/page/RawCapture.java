package io.diwall.core.guard.page;

import io.diwall.core.image.Raster;
import io.diwall.core.support.Background;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An unmasked capture, decoded once for all who need its pixels. */
final class RawCapture {
  final byte[] png;
  private @Nullable Supplier<Raster> decoded;

  RawCapture(byte[] png) {
    this.png = png;
  }

  int width() {
    return Raster.widthOf(png);
  }

  int height() {
    return Raster.heightOf(png);
  }

  /** Returns the wait for pixels that must only be read. */
  Supplier<Raster> decode() {
    if (decoded == null) {
      decoded = Background.start(() -> Raster.decode(png));
    }
    return decoded;
  }

  /** The same for pixels to paint on, which nobody else gets afterwards. */
  Supplier<Raster> take() {
    Supplier<Raster> own = decode();
    decoded = null;
    return own;
  }
}
