package io.diwall.watch;

import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;

/**
 * Compares two 1280x8000 captures in turns with odiff's native program. Arguments: that program and
 * an empty folder. {@code scripts/bench-images} runs it.
 */
final class ImageBench {
  private static final int WARM_UP = 8;
  private static final int ROUNDS = 11;
  private static final int ODIFF_FOUND_CHANGES = 22;

  private static final String PAGE =
      """
      <!doctype html><style>body{font:14px sans-serif;margin:0;height:8000px;overflow:clip}html{height:8000px}
      table{border-collapse:collapse;width:100%%}td{border-bottom:1px solid #ddd;padding:6px 12px}
      tr:nth-child(even){background:#f6f8fa}</style><div style="height:8000px;overflow:clip"><table id=rows></table></div>
      <script>rows.innerHTML = Array.from({length: 300}, (_, row) => { const i = %s; return `<tr>
      <td><input type=checkbox><td><a href=#>Order ${1000 + i}</a><td>Customer ${i * 37 %% 911}
      <td>${i * 7919 %% 1000}.00<td><button>Refund ${i}</button>` }).join('')</script>
      """;

  private interface Work {
    void run() throws IOException;
  }

  private ImageBench() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[1]);
    List<Path> captures = new ArrayList<>();
    try (var site = new Site();
        Runner runner = Diwall.runner().outputDirectory(folder).build()) {
      for (String order : List.of("row", "row % 50 == 7 ? row + 500 : row", "row + 1")) {
        RunResult run = runner.run(Scenario.at(site.serve("/", PAGE.formatted(order)))).orThrow();
        captures.add(run.capture().orElseThrow());
      }
    }
    System.out.println("Medians in ms           Diwall  odiff  ratio");
    for (boolean own : List.of(true, false)) {
      System.out.println(own ? "Diwall's captures" : "The same, saved again by ImageIO");
      measure("5 rows differ", args[0], captures.get(0), captures.get(1), folder);
      measure("every row differs", args[0], captures.get(0), captures.get(2), folder);
      for (Path capture : own ? captures : List.<Path>of()) {
        ImageIO.write(ImageIO.read(capture.toFile()), "png", capture.toFile());
      }
    }
  }

  private static void measure(String name, String odiff, Path before, Path after, Path folder)
      throws IOException {
    ImageComparer comparer = ImageComparer.defaults();
    ImageComparison found = comparer.compare(before, after);
    if (found.totalPixels() != 1280 * 8000 || found.regions().isEmpty()) {
      throw new IllegalStateException("These are not the images meant: " + found);
    }
    Path drawn = folder.resolve("difference.png");
    List<Work> turns =
        List.of(
            () -> comparer.compare(before, after),
            () -> run(odiff, before.toString(), after.toString(), "--aa"),
            () -> Files.write(drawn, comparer.compare(before, after).differencePng()),
            () -> run(odiff, before.toString(), after.toString(), drawn.toString(), "--aa"));
    double[][] millis = new double[turns.size()][ROUNDS];
    for (int round = -WARM_UP; round < ROUNDS; round++) {
      for (int turn = 0; turn < turns.size(); turn++) {
        long start = System.nanoTime();
        turns.get(turn).run();
        millis[turn][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
      }
    }
    System.out.println("  " + name + " (" + found + ")");
    print("verdict and regions", millis[0], millis[1]);
    print("with the image", millis[2], millis[3]);
  }

  private static void run(String... command) throws IOException {
    Process odiff =
        new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    if (odiff.onExit().join().exitValue() != ODIFF_FOUND_CHANGES) {
      throw new IllegalStateException("odiff exited with " + odiff.exitValue());
    }
  }

  private static void print(String what, double[] ours, double[] theirs) {
    Arrays.sort(ours);
    Arrays.sort(theirs);
    int median = ROUNDS / 2;
    System.out.printf(
        Locale.ROOT,
        "    %-19s %6.0f %6.0f %6.2f%n",
        what,
        ours[median],
        theirs[median],
        ours[median] / theirs[median]);
  }
}
