package io.diwall.core.browser.driver;

import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.Transport;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Starts Playwright's driver.
 *
 * <p>{@code Playwright.create} cannot serve: the environment given to its first call in a JVM holds
 * for every later one, the host's too; it can only add variables; it passes the driver's output to
 * the host's; and it hides the process, which must be killed when it hangs. So this class starts
 * the process itself and connects Playwright's client to it.
 */
public final class DriverLauncher {
  /** Node's own choice costs each session 20 MB more, and makes no step faster. */
  private static final String SMALL_NURSERY = "--max-semi-space-size=2";

  private static List<String> unpacked = List.of();

  private DriverLauncher() {}

  public static Playwright start(
      boolean useCache, Path scratch, DriverTap tap, Consumer<ProcessHandle> onStart) {
    PlaywrightInternals playwright = PlaywrightInternals.require();
    try {
      Map<String, String> environment = ChildEnvironment.forDriver(scratch);
      var command = new ArrayList<>(command(useCache, environment));
      command.add(1, SMALL_NURSERY);
      command.add("run-driver");
      var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
      builder.environment().clear();
      builder.environment().putAll(environment);
      Process process = builder.start();
      onStart.accept(process.toHandle());
      Transport transport =
          playwright.transport(tap.over(process.getInputStream()), process.getOutputStream());
      tap.sendThrough(transport);
      // The transport's writer thread would otherwise wait for ever.
      var unused = process.onExit().thenAccept(dead -> playwright.writerOf(transport).interrupt());
      return playwright.connect(transport);
    } catch (IOException | RuntimeException cause) {
      throw new Fault(
          ErrorCodes.BROWSER_MISSING,
          "Playwright's driver to start",
          cause + (cause.getCause() == null ? "" : ": " + cause.getCause()),
          "Check that Playwright's driver is on the class path, and that the cache folder or else"
              + " the temporary folder allows running programs.");
    }
  }

  /**
   * Node and its script, and what they need in the environment. A folder that the host has named
   * wins over the cache.
   */
  private static synchronized List<String> command(
      boolean useCache, Map<String, String> environment) {
    boolean hostChose =
        Stream.of(
                System.getProperty("playwright.cli.dir"),
                System.getProperty("playwright.nodejs.path"),
                System.getenv("PLAYWRIGHT_DRIVER_DIR"),
                System.getenv("PLAYWRIGHT_NODEJS_PATH"))
            .anyMatch(Objects::nonNull);
    Optional<Path> cached = useCache && !hostChose ? DriverCache.folder() : Optional.empty();
    if (cached.isPresent()) {
      return DriverCache.command(cached.get(), environment);
    }
    // Temporary folders get cleaned under long-running hosts.
    if (unpacked.isEmpty() || !unpacked.stream().map(Path::of).allMatch(Files::exists)) {
      unpacked = PlaywrightInternals.require().unpackDriver();
    }
    return unpacked;
  }
}
