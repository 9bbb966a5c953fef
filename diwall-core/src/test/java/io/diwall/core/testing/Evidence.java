package io.diwall.core.testing;

import static io.diwall.Target.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** Reads what a run left behind, as someone looking for its secrets would. */
public final class Evidence {
  private Evidence() {}

  public static List<Path> files(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<Path> captures(Path folder) {
    return files(folder).stream().filter(file -> file.toString().endsWith(".png")).toList();
  }

  /** The names of all files, and the content of those that are not images. */
  public static String text(Path folder) {
    var text = new StringBuilder();
    for (Path file : files(folder)) {
      text.append(file.getFileName()).append('\n');
      if (!file.toString().endsWith(".png")) {
        text.append(
                new String(bytes(file), UTF_8).replaceAll("data:image/png;base64,[\\w+/=]*+", ""))
            .append('\n');
      }
    }
    return text.toString();
  }

  /**
   * Fails if the first characters of a secret stand in the text: in any case, in hex or in base64.
   */
  public static void assertAbsent(String secret, String text) {
    String canary = secret.substring(0, Math.min(secret.length(), 9));
    var spellings =
        new ArrayList<>(List.of(canary, HexFormat.of().formatHex(canary.getBytes(UTF_8))));
    for (int skip = 0; skip + 6 <= canary.length() && skip < 3; skip++) {
      spellings.add(
          Base64.getEncoder().encodeToString(canary.substring(skip, skip + 6).getBytes(UTF_8)));
    }
    String squeezed = text.replaceAll("\\s|\\\\n", "").toLowerCase(Locale.ROOT);
    for (String spelling : spellings) {
      int at = squeezed.indexOf(spelling.toLowerCase(Locale.ROOT));
      assertThat(at)
          .as(
              () ->
                  "the secret in: "
                      + squeezed.substring(
                          Math.max(0, at - 120), Math.min(squeezed.length(), at + 60)))
          .isNegative();
    }
  }

  /** How many pixels have the colour that test pages draw secrets in. */
  public static long magenta(Path png) {
    return count(
        png,
        rgb ->
            red(rgb) - green(rgb) > 120
                && (rgb & 255) - green(rgb) > 120
                && Math.abs(red(rgb) - (rgb & 255)) < 40);
  }

  /** How many pixels have the landmark's colour. */
  public static long landmark(Path png) {
    return count(png, rgb -> green(rgb) > 120 && red(rgb) < 60 && (rgb & 255) < 60);
  }

  public static long grey(Path png) {
    return count(png, rgb -> rgb == 0x808080);
  }

  public static BufferedImage image(Path png) {
    try {
      return ImageIO.read(png.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static byte[] bytes(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static JsonNode json(String text) {
    try {
      return new ObjectMapper().readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the raster itself, which is many times faster than asking the image for each colour. */
  private static long count(Path png, IntPredicate colour) {
    var raster = image(png).getRaster();
    int bands = raster.getNumBands();
    assertThat(bands).as("the colour bands of " + png).isBetween(3, 4);
    byte[] samples =
        (byte[]) raster.getDataElements(0, 0, raster.getWidth(), raster.getHeight(), null);
    long count = 0;
    for (int at = 0; at < samples.length; at += bands) {
      int rgb = (samples[at] & 255) << 16 | (samples[at + 1] & 255) << 8 | (samples[at + 2] & 255);
      count += colour.test(rgb) ? 1 : 0;
    }
    return count;
  }

  private static int red(int rgb) {
    return rgb >> 16 & 255;
  }

  private static int green(int rgb) {
    return rgb >> 8 & 255;
  }
}
