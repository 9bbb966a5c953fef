package io.diwall.core.browser;

import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.Transport;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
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
 * the process itself and connects Playwright's client to it, by reflection on the pinned version.
 */
final class DriverLauncher {
  static final String IMPL = "com.microsoft.playwright.impl.";

  private static List<String> unpacked = List.of();

  private DriverLauncher() {}

  static Playwright start(
      boolean useCache, Path scratch, DriverTap tap, Consumer<ProcessHandle> onStart) {
    try {
      Map<String, String> environment = ChildEnvironment.forDriver(scratch);
      var command = new ArrayList<>(command(useCache, environment));
      command.add("run-driver");
      var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
      builder.environment().clear();
      builder.environment().putAll(environment);
      Process process = builder.start();
      onStart.accept(process.toHandle());
      Object transport =
          constructor("PipeTransport", InputStream.class, OutputStream.class)
              .newInstance(tap.over(process.getInputStream()), process.getOutputStream());
      tap.sendThrough((Transport) transport);
      Object connection =
          constructor("Connection", Class.forName(IMPL + "Transport"), Map.class)
              .newInstance(transport, Map.of());

      // The transport's writer thread would otherwise wait for ever.
      var unused = process.onExit().thenAccept(dead -> stopWriter(transport));
      return (Playwright)
          connection.getClass().getMethod("initializePlaywright").invoke(connection);
    } catch (IOException | ReflectiveOperationException | RuntimeException e) {
      Throwable cause =
          e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
      throw new Fault(
          ErrorCodes.BROWSER_MISSING,
          "Playwright's driver to start",
          cause + (cause.getCause() == null ? "" : ": " + cause.getCause()),
          "Check that Playwright 1.64 is on the class path and that the temporary folder allows"
              + " running programs, or use cacheDriver().");
    }
  }

  private static void stopWriter(Object transport) {
    try {
      var field = transport.getClass().getDeclaredField("writerThread");
      field.setAccessible(true);
      ((Thread) field.get(transport)).interrupt();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Playwright's transport has changed.", e);
    }
  }

  /**
   * Node and its script, and what they need in the environment. A folder that the host has named
   * wins over the cache.
   */
  private static synchronized List<String> command(
      boolean useCache, Map<String, String> environment) throws ReflectiveOperationException {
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
      Class<?> type = Class.forName(IMPL + "driver.Driver");
      Object driver =
          type.getMethod("createAndInstall", Map.class, Boolean.class)
              .invoke(null, Map.of(), false);
      unpacked =
          List.copyOf(
              ((ProcessBuilder) type.getMethod("createProcessBuilder").invoke(driver)).command());
    }
    return unpacked;
  }

  private static Constructor<?> constructor(String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    Constructor<?> constructor = Class.forName(IMPL + name).getDeclaredConstructor(parameters);
    constructor.setAccessible(true);
    return constructor;
  }
}
