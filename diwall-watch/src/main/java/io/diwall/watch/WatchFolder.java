package io.diwall.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.Watch;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.io.Sha256;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where one watch keeps its reference and its history. */
final class WatchFolder {
  private static final String REFERENCE = "reference.png";
  private static final int MAX_SLUG = 120;

  /** File locks belong to the process, so its own threads take turns here first. */
  private static final Set<Path> BUSY = new HashSet<>();

  final Path directory;
  final Path history;
  private final Path legacyDirectory;
  private final String addressDigest;

  WatchFolder(Watch watch, Path references, Path histories) {
    String url = watch.scenario().url().orElseThrow();
    String address = url.replaceFirst("^[^/]*//", "");
    String bare = Urls.withoutQuery(address);
    String slug = slug(bare);
    // A query can hold a secret, so only its digest goes into the name.
    if (!bare.equals(address)
        || slug.length() > MAX_SLUG
        || !bare.matches("\\p{ASCII}*")
        || slug.matches("\\.*")) {
      slug = slug.substring(0, Math.min(slug.length(), MAX_SLUG)) + "-" + digest(address);
    }
    String name = watch.name().orElseGet(() -> nameOf(watch.scenario()));
    Path relative =
        Path.of(
            watch.folder().orElse(slug),
            watch.folder().isPresent() ? watch.name().orElse("") : name);
    directory = references.resolve(relative);
    history = histories.resolve(relative).resolve("_historique");
    String legacy = slug(address.replaceFirst("#.*", ""));
    legacyDirectory =
        watch.folder().isPresent() || address.contains("#") || legacy.matches("\\.*")
            ? directory
            : references.resolve(legacy).resolve(name);
    addressDigest = watch.folder().isPresent() ? "" : digest(address.replaceFirst("/+$", ""));
  }

  /** The reference's file; one that the Python tool named after a query is read where it is. */
  Path reference() {
    Path own = directory.resolve(REFERENCE);
    boolean legacy =
        !Files.exists(own)
            && Files.exists(legacyDirectory.resolve(REFERENCE))
            && ownerOf(legacyDirectory).isEmpty();
    return legacy ? legacyDirectory.resolve(REFERENCE) : own;
  }

  void replaceReference(byte[] png, ObjectNode description) throws IOException {
    OwnerOnly.replace(directory.resolve(REFERENCE), png);
    description.put("version", 1).put("empreinte_url", addressDigest);
    OwnerOnly.replace(
        directory.resolve("reference.json"), description.toPrettyString().getBytes(UTF_8));
  }

  /** Keeps other threads and processes off this watch until the result is closed. */
  Closeable lock() throws IOException, InterruptedException {
    String owner = ownerOf(directory);
    if (!owner.isEmpty() && !owner.equals(addressDigest)) {
      throw new DiwallException(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          directory
              + " holds the reference of another URL with a similar spelling. Give this watch a"
              + " name.");
    }
    Path key = OwnerOnly.directories(history).toRealPath();
    synchronized (BUSY) {
      while (!BUSY.add(key)) {
        BUSY.wait();
      }
    }
    FileChannel channel = null;
    try {
      channel =
          OwnerOnly.open(
              history.resolve("verrou"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.lock();
    } catch (IOException | RuntimeException e) {
      release(key, channel);
      throw e;
    }
    FileChannel locked = channel;
    return () -> release(key, locked);
  }

  private static void release(Path key, @Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      synchronized (BUSY) {
        BUSY.remove(key);
        BUSY.notifyAll();
      }
    }
  }

  private static String ownerOf(Path directory) {
    try {
      return Wire.read(directory.resolve("reference.json")).path("empreinte_url").asText();
    } catch (IOException absentOrDamaged) {
      return "";
    }
  }

  /** Many scenarios start at one login page, so an unnamed watch goes by its steps. */
  private static String nameOf(Scenario scenario) {
    String steps =
        scenario.steps().stream()
            .map(
                step ->
                    Specs.of(step).identity()
                        + step.url().orElse("")
                        + step.text().orElse("")
                        + step.script().orElse(""))
            .collect(Collectors.joining("\n"));
    return steps.isEmpty() ? "" : "scenario-" + digest(steps);
  }

  private static String slug(String address) {
    return address.replaceAll("[^A-Za-z0-9.-]+", "_").replaceAll("^_|_$", "");
  }

  private static String digest(String text) {
    return Sha256.hex(text.getBytes(UTF_8)).substring(0, 12);
  }
}
