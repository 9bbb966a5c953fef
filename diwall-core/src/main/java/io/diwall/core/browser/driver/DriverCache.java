package io.diwall.core.browser.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.diwall.core.config.Environment;
import io.diwall.core.io.Folders;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.platform.Os;
import io.diwall.core.platform.Permissions;
import io.diwall.core.text.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps Playwright's driver unpacked in an owner-only folder, and unpacks it again if it is
 * damaged.
 */
public final class DriverCache {
  private static final Logger LOG = LoggerFactory.getLogger(DriverCache.class);

  private DriverCache() {}

  /** Returns the folder with the driver, unless the cache cannot be used. */
  public static synchronized Optional<Path> folder() {
    try {
      String version =
          PlaywrightInternals.version()
              .orElseThrow(() -> new IOException("Playwright's version is unknown"));
      Path cache =
          OwnerOnly.directories(
              Environment.current()
                  .cacheDirectory()
                  .resolve(
                      Texts.fileStem("driver-" + version + "-" + System.getProperty("os.arch"))));
      // The driver sees every secret, so nobody else may be able to replace it.
      Permissions.requireOwn(cache);
      Path driver = cache.resolve("files");
      Path inventory = cache.resolve("inventory");
      try (FileChannel lock =
          OwnerOnly.open(
              cache.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!Files.isDirectory(driver)
            || !Files.exists(inventory)
            || !Files.readString(inventory, ISO_8859_1).equals(inventoryOf(driver))) {
          Files.deleteIfExists(inventory);
          Folders.deleteQuietly(driver);
          unpackTo(driver);
          OwnerOnly.replace(inventory, inventoryOf(driver).getBytes(ISO_8859_1));
          compile(driver, cache);
        }
      }
      return Optional.of(driver);
    } catch (IOException | RuntimeException e) {
      LOG.warn(
          "The driver cache is unusable, so the driver is unpacked for this run alone: {}",
          e.toString());
      return Optional.empty();
    }
  }

  /** The command that runs the cached driver. Adds what it needs to the environment. */
  static List<String> command(Path driver, Map<String, String> environment) {
    environment.put("NODE_COMPILE_CACHE", driver.resolveSibling("compiled").toString());
    Path node = driver.resolve(Os.current().program("node"));
    return List.of(node.toString(), driver.resolve("package").resolve("cli.js").toString());
  }

  /** Playwright unpacks only into a temporary folder of its own choice, in every version. */
  private static void unpackTo(Path driver) throws IOException {
    Path unpacked =
        requireNonNull(Path.of(PlaywrightInternals.require().unpackDriver().get(0)).getParent());
    try (Stream<Path> files = Files.walk(unpacked)) {
      for (Path file : files.toList()) {
        Path target = driver.resolve(unpacked.relativize(file));
        if (Files.isDirectory(file)) {
          OwnerOnly.directories(target);
        } else {
          Files.move(file, target);
        }
      }
    } finally {
      Folders.deleteQuietly(unpacked);
    }
  }

  /** Node saves compiled code when it exits, and a driver at work is killed instead. */
  private static void compile(Path driver, Path cache) throws IOException {
    var builder =
        new ProcessBuilder()
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(ChildEnvironment.forDriver(cache));
    builder.command().addAll(command(driver, builder.environment()));
    builder.command().add("--version");
    Process process = builder.start();
    try {
      process.waitFor(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      process.destroyForcibly();
    }
  }

  private static String inventoryOf(Path driver) throws IOException {
    try (Stream<Path> files = Files.walk(driver)) {
      return files
          .sorted()
          .map(Path::toFile)
          .filter(File::isFile)
          .map(
              file ->
                  file.getName()
                      + " "
                      + file.length()
                      + " "
                      + file.lastModified()
                      + " "
                      + file.canExecute())
          .collect(Collectors.joining("\n"));
    }
  }
}
