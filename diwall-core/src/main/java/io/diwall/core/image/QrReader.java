package io.diwall.core.image;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.PlanarYUVLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.Result;
import com.google.zxing.ResultPoint;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.multi.qrcode.QRCodeMultiReader;
import com.google.zxing.qrcode.QRCodeReader;
import com.google.zxing.qrcode.detector.FinderPattern;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the QR codes in a grey picture. */
public final class QrReader {
  private static final int QUIET_ZONE = 16;
  private static final int SMALL = 320;
  private static final Map<DecodeHintType, Object> HINTS = Map.of(DecodeHintType.TRY_HARDER, true);

  /** A code's content, and its place in the picture. */
  public record Found(String content, Box box) {
    @Override
    public String toString() {
      return "a QR code at " + box;
    }
  }

  private final byte[] grey;
  private final int width;
  private final int height;

  public QrReader(byte[] grey, int width) {
    this.grey = grey;
    this.width = width;
    this.height = grey.length / width;
  }

  /** A camera also reads a code that is light on dark, lacks its margin or has tiny modules. */
  public List<Found> codes() {
    for (int zoom : Math.max(width, height) <= SMALL ? new int[] {1, 3} : new int[] {1}) {
      for (boolean inverted : new boolean[] {false, true}) {
        List<Found> found = read(zoom, inverted);
        if (!found.isEmpty()) {
          return found;
        }
      }
    }
    return List.of();
  }

  private List<Found> read(int zoom, boolean inverted) {
    int across = width * zoom + 2 * QUIET_ZONE;
    int down = height * zoom + 2 * QUIET_ZONE;
    byte[] padded = new byte[across * down];
    int lightest = 0;
    for (byte pixel : grey) {
      lightest = Math.max(lightest, (inverted ? ~pixel : pixel) & 0xFF);
    }
    Arrays.fill(padded, (byte) lightest);
    for (int y = 0; y < height * zoom; y++) {
      for (int x = 0; x < width * zoom; x++) {
        byte pixel = grey[y / zoom * width + x / zoom];
        padded[(y + QUIET_ZONE) * across + x + QUIET_ZONE] = inverted ? (byte) ~pixel : pixel;
      }
    }
    var bitmap =
        new BinaryBitmap(
            new HybridBinarizer(
                new PlanarYUVLuminanceSource(padded, across, down, 0, 0, across, down, false)));
    try {
      Result[] several = new QRCodeMultiReader().decodeMultiple(bitmap, HINTS);
      // The reader of single codes is the more patient one.
      return Stream.of(
              several.length > 0
                  ? several
                  : new Result[] {new QRCodeReader().decode(bitmap, HINTS)})
          .map(result -> new Found(result.getText(), placeOf(result, zoom)))
          .toList();
    } catch (ReaderException none) {
      return List.of();
    }
  }

  /** The points are the centres of three corner squares, each seven modules wide. */
  private Box placeOf(Result result, int zoom) {
    ResultPoint[] points = result.getResultPoints();
    if (points.length < 3 || !(points[0] instanceof FinderPattern corner)) {
      return new Box(0, 0, width, height);
    }
    var fourth =
        new ResultPoint(
            points[0].getX() + points[2].getX() - points[1].getX(),
            points[0].getY() + points[2].getY() - points[1].getY());
    return Stream.of(points[0], points[1], points[2], fourth)
        .map(point -> Box.around(point.getX(), point.getY(), point.getX(), point.getY()))
        .reduce(Box::hull)
        .orElseThrow()
        .grown((int) Math.ceil(6 * corner.getEstimatedModuleSize()))
        .moved(-QUIET_ZONE, -QUIET_ZONE)
        .scaled(1.0 / zoom);
  }

  /**
   * Whether the picture holds a part of a code: two squares in which two tones alternate in blocks.
   *
   * @param side a fifth of the width that the whole code would have
   */
  public boolean holdsPartOfACode(int side) {
    int squares = 0;
    for (int top = 0; top + side <= height && squares < 2; top += side / 2) {
      for (int left = 0; left + side <= width; left += side) {
        squares += isChequered(left, top, side) ? 1 : 0;
      }
    }
    return squares >= 2;
  }

  private boolean isChequered(int left, int top, int side) {
    int darkest = 255;
    int lightest = 0;
    for (int i = 0; i < side * side; i++) {
      darkest = Math.min(darkest, at(left + i % side, top + i / side));
      lightest = Math.max(lightest, at(left + i % side, top + i / side));
    }
    int middle = (darkest + lightest) / 2;
    double dark = 0;
    double pure = 0;
    double across = 0;
    double down = 0;
    int repeatedRows = 0;
    for (int y = top + 1; y < top + side; y++) {
      double before = down;
      for (int x = left + 1; x < left + side; x++) {
        boolean isDark = at(x, y) < middle;
        dark += isDark ? 1 : 0;
        pure += 4 * Math.abs(at(x, y) - middle) > lightest - darkest ? 1 : 0;
        across += isDark == (at(x - 1, y) < middle) ? 0 : 1;
        down += isDark == (at(x, y - 1) < middle) ? 0 : 1;
      }
      repeatedRows += down - before <= side / 20.0 ? 1 : 0;
    }
    double area = (side - 1.0) * (side - 1.0);
    return lightest - darkest >= 24
        && Math.abs(dark / area - 0.5) < 0.2
        && pure / area > 0.6
        && Math.min(across, down) / side >= 1.7
        && repeatedRows >= side / 3;
  }

  private int at(int x, int y) {
    return grey[y * width + x] & 0xFF;
  }
}
