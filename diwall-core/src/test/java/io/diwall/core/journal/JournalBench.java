package io.diwall.core.journal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Journal;
import io.diwall.JournalEntry;
import io.diwall.core.Diwall;
import io.diwall.core.io.Sha256;
import io.diwall.core.support.Json;
import io.diwall.core.wire.JournalSeal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Queries and verifies a journal of a million runs, chained copies of a recorded one. The argument
 * is an empty folder. {@code scripts/bench-journal} runs it.
 */
final class JournalBench {
  private static final int RUNS = 1_000_000;
  private static final int SITES = 100;

  private static long liveHeap;

  private JournalBench() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Runs.finish(Runs.begin(Runs.archive(folder, null)));
    Path file = folder.resolve("operations.jsonl");
    multiply(file);
    System.out.printf(
        "%d runs, %d MB on disk, heap limit %d MB%n",
        RUNS, Files.size(file) >> 20, Runtime.getRuntime().maxMemory() >> 20);

    Journal journal = Diwall.journal(file);
    time(
        "Query for one site's writes",
        RUNS / SITES,
        () -> {
          try (Stream<JournalEntry> entries = journal.entries()) {
            return entries
                .filter(JournalBench::noteHeapNowAndThen)
                .filter(entry -> entry.wrote() && entry.url().contains("//site7."))
                .count();
          }
        });
    System.out.printf(
        Locale.ROOT, "Most heap in use after a collection: %.1f MB%n", liveHeap / 1048576.0);
    time(
        "Verify the chain",
        2L * RUNS,
        () -> {
          Journal.Verification chain = journal.verify();
          return chain.intact() ? chain.chainedLines() : -1;
        });
  }

  private static void multiply(Path file) throws IOException {
    List<ObjectNode> lines = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      lines.add(
          ((ObjectNode) Json.MAPPER.readTree(line)).without(List.of("precedent", "empreinte")));
    }
    try (var out = new BufferedOutputStream(Files.newOutputStream(file))) {
      String previous = null;
      for (int run = 0; run < RUNS; run++) {
        for (ObjectNode entry : lines) {
          entry.put("operation_id", HexFormat.of().toHexDigits(run, 12));
          entry.put("cible_url", "https://site" + run % SITES + ".example/");
          byte[] line = JournalSeal.sealed(entry, previous);
          previous = Sha256.hex(line);
          out.write(line);
          out.write('\n');
        }
      }
    }
  }

  private static boolean noteHeapNowAndThen(JournalEntry entry) {
    if (entry.operationId().endsWith("ffff")) {
      System.gc();
      liveHeap =
          Math.max(liveHeap, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return true;
  }

  private static void time(String what, long expected, LongSupplier work) {
    long start = System.nanoTime();
    long found = work.getAsLong();
    if (found != expected) {
      throw new IllegalStateException(what + " gave " + found + " instead of " + expected);
    }
    System.out.printf(Locale.ROOT, "%s: %.1f s%n", what, (System.nanoTime() - start) / 1e9);
  }
}
