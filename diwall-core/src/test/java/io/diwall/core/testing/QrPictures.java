package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.EncodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.Result;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.multi.qrcode.QRCodeMultiReader;
import com.google.zxing.qrcode.QRCodeWriter;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws QR codes as pages do, and reads captures as a camera would. */
public final class QrPictures {
  private QrPictures() {}

  public static String svg(String content, String colour) {
    BitMatrix modules;
    try {
      modules =
          new QRCodeWriter()
              .encode(content, BarcodeFormat.QR_CODE, 0, 0, Map.of(EncodeHintType.MARGIN, 2));
    } catch (WriterException e) {
      throw new IllegalArgumentException(e);
    }
    int size = modules.getWidth();
    String path =
        IntStream.range(0, size * size)
            .filter(i -> modules.get(i % size, i / size))
            .mapToObj(i -> "M" + i % size + " " + i / size + "h1v1h-1z")
            .collect(Collectors.joining());
    return "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200' viewBox='0 0 %d %<d' shape-rendering='crispEdges'><path fill='%s' d='%s'/></svg>"
        .formatted(size, colour, path);
  }

  public static String dataUrl(String content, String colour) {
    return "data:image/svg+xml;base64,"
        + Base64.getEncoder().encodeToString(svg(content, colour).getBytes(UTF_8));
  }

  public static List<String> readFrom(Path png) {
    BufferedImage image = Evidence.image(png);
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    var bitmap =
        new BinaryBitmap(
            new HybridBinarizer(
                new RGBLuminanceSource(image.getWidth(), image.getHeight(), pixels)));
    try {
      return Stream.of(
              new QRCodeMultiReader()
                  .decodeMultiple(bitmap, Map.of(DecodeHintType.TRY_HARDER, true)))
          .map(Result::getText)
          .toList();
    } catch (ReaderException none) {
      return List.of();
    }
  }
}
