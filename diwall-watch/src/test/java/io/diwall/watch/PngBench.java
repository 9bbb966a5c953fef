package io.diwall.watch;

import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.image.Raster;
import io.diwall.core.png.BandedPng;
import io.diwall.core.png.PngFile;
import java.awt.image.BufferedImage;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Times our PNG code beside ImageIO, on a real browser's captures. Run by scripts/bench-images. */
public final class PngBench {
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private PngBench() {}

  public static void main(String[] args) {
    ImageIO.setUseCache(false);
    var captures = new ArrayList<byte[]>();
    try (var site = new Site();
        Runner runner = Diwall.runner().outputDirectory(Path.of(args[0])).build()) {
      for (int rows : List.of(20, 300)) {
        String table =
            IntStream.range(0, rows)
                .mapToObj(
                    i ->
                        "<tr><td>User "
                            + i
                            + "<td>u"
                            + i * 7919
                            + "@example.org<td><button>Edit</button>")
                .collect(Collectors.joining("", "<table width=100% border=1>", "</table>"));
        try (Session session = runner.open(site.serve("/", table))) {
          captures.add(session.still(List.of()).image().png());
        }
      }
    }
    captures.forEach(PngBench::compare);
  }

  private static void compare(byte[] png) {
    Raster raster = Raster.decode(png);
    BufferedImage image = Images.read(png);
    System.out.printf("%dx%d%n", image.getWidth(), image.getHeight());
    time("decode to mask", () -> Raster.decode(png));
    time("decode to compare", () -> PixelRows.decode(new PngFile(png, "")));
    time("decode, ImageIO", () -> Images.read(png));
    time("encode", () -> raster.encode(new BandedPng()));
    time("encode, ImageIO", () -> Images.png(image));
  }

  private static void time(String name, Supplier<Object> work) {
    long[] times = new long[61];
    Object made = work.get();
    for (int i = 0; i < times.length; i++) {
      long start = CLOCK.getCurrentThreadCpuTime();
      made = work.get();
      times[i] = CLOCK.getCurrentThreadCpuTime() - start;
    }
    Arrays.sort(times);
    String size = made instanceof byte[] file ? file.length / 1000 + " kB" : "";
    System.out.printf("  %-18s %6.1f ms %s%n", name, times[times.length / 2] / 1e6, size);
  }
}
