package io.diwall.core.bench;

import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Page-like text, with a secret about every 10 kB, through the strict sanitiser. */
final class SanitiserBench {
  private SanitiserBench() {}

  static void run() {
    var random = new Random(1);
    var known = new KnownSecrets(List.of());
    List<String> secrets =
        Stream.generate(
                () -> {
                  byte[] bytes = new byte[9 + random.nextInt(15)];
                  random.nextBytes(bytes);
                  return Base64.getEncoder().encodeToString(bytes);
                })
            .limit(100)
            .toList();
    secrets.forEach(known::addSecret);
    var sanitiser = new StrictSanitiser(known);
    for (int megabytes : new int[] {1, 4, 16}) {
      String text = text(megabytes * 1_000_000, secrets, random);
      Bench.require(
          secrets.stream().noneMatch(sanitiser.pageText(text)::contains), "no secret is left");
      double[] ms =
          Bench.medians(
              megabytes == 1 ? 15 : 1,
              7,
              () -> sanitiser.pageText(text),
              () -> sanitiser.sanitise(text));
      Figures.report(megabytes + " MB", "Page text, MB/s", megabytes * 1_000 / ms[0]);
      Figures.report(megabytes + " MB", "Messages, MB/s", megabytes * 1_000 / ms[1]);
    }
  }

  private static String text(int length, List<String> secrets, Random random) {
    var text = new StringBuilder();
    for (int row = 0; text.length() < length; row++) {
      text.append("- row \"Order ")
          .append(1000 + row)
          .append("\": Customer ")
          .append(random.nextInt(911))
          .append(" paid ")
          .append(random.nextInt(1000))
          .append(
              ".00 for the parts that were shipped on Monday, and has not asked for a refund.\n");
      if (row % 10 == 0) {
        text.append("- link: https://shop.example/orders/")
            .append(row)
            .append("?tab=items&q=nuts%20bolts, request ")
            .append(new UUID(random.nextLong(), random.nextLong()))
            .append('\n');
      }
      if (row % 80 == 0) {
        text.append("You typed ").append(secrets.get(random.nextInt(secrets.size()))).append('\n');
      }
    }
    return text.substring(0, length);
  }
}
