package io.diwall.core.browser.driver;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.JSHandle;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.Transport;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Every member of Playwright that Diwall reaches by reflection. A host's build can put another
 * Playwright in place of ours, so all are looked up before a browser starts.
 */
public final class PlaywrightInternals {
  private static final String OLDEST = "1.60";
  private static final String NEWEST_TESTED = "1.64";
  private static final String IMPL = "com.microsoft.playwright.impl.";
  private static volatile @Nullable PlaywrightInternals checked;

  private interface Access<T> {
    T get() throws ReflectiveOperationException;
  }

  private final Method unpackDriver;
  private final Method driverProcess;
  private final Constructor<?> newTransport;
  private final Field writerThread;
  private final Constructor<?> newConnection;
  private final Method initialize;
  private final Field guid;
  private final Method send;
  private final Method sendWithoutParameters;
  private final Method runUntil;

  private PlaywrightInternals(ClassLoader loader) throws ReflectiveOperationException {
    // By name, so that the driver's jars need not be modules that this one reads.
    Class<?> driver = loader.loadClass(IMPL + "driver.Driver");
    unpackDriver = driver.getMethod("createAndInstall", Map.class, Boolean.class);
    driverProcess = driver.getMethod("createProcessBuilder");
    Class<?> pipe = loader.loadClass(IMPL + "PipeTransport");
    newTransport = open(pipe.getDeclaredConstructor(InputStream.class, OutputStream.class));
    writerThread = open(pipe.getDeclaredField("writerThread"));
    Class<?> connection = loader.loadClass(IMPL + "Connection");
    newConnection = open(connection.getDeclaredConstructor(Transport.class, Map.class));
    initialize = connection.getMethod("initializePlaywright");
    Class<?> channel = loader.loadClass(IMPL + "ChannelOwner");
    guid = open(channel.getDeclaredField("guid"));
    send = open(channel.getDeclaredMethod("sendMessageAsync", String.class, JsonObject.class));
    sendWithoutParameters = open(channel.getDeclaredMethod("sendMessageAsync", String.class));
    runUntil =
        open(
            channel.getDeclaredMethod(
                "runUntil", Runnable.class, loader.loadClass(IMPL + "Waitable")));
  }

  /** Returns the internals, or throws a fault that names the unsupported version. */
  public static PlaywrightInternals require() {
    PlaywrightInternals known = checked;
    if (known == null) {
      known = lookUp(version(), Playwright.class.getClassLoader());
      checked = known;
    }
    return known;
  }

  static PlaywrightInternals lookUp(Optional<String> version, ClassLoader loader) {
    String found = version.map(number -> "version " + number).orElse("an unknown version");
    if (version
        .filter(number -> Version.parse(number).compareTo(Version.parse(OLDEST)) < 0)
        .isPresent()) {
      throw unsupported("Playwright " + OLDEST + " or later", found);
    }
    try {
      return new PlaywrightInternals(loader);
    } catch (ReflectiveOperationException e) {
      throw unsupported(
          "Playwright " + OLDEST + " to " + NEWEST_TESTED,
          found + ", which lacks " + e.getMessage());
    }
  }

  private static Fault unsupported(String expected, String found) {
    return new Fault(
        ErrorCodes.DEPENDENCY_MISSING,
        expected,
        found,
        "Your build pins com.microsoft.playwright:playwright. Change that version, or let Diwall"
            + " choose it.");
  }

  /** From Maven's record in the jar, since in a merged jar the manifest is the host's. */
  static Optional<String> version() {
    try (InputStream pom =
        Playwright.class.getResourceAsStream(
            "/META-INF/maven/com.microsoft.playwright/playwright/pom.properties")) {
      var properties = new Properties();
      if (pom != null) {
        properties.load(pom);
      }
      return Optional.ofNullable(properties.getProperty("version"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * Returns the command that runs the driver. Unless the host has named one, it is unpacked into a
   * new temporary folder.
   */
  List<String> unpackDriver() {
    Object driver = reach(() -> unpackDriver.invoke(null, Map.of(), false));
    return List.copyOf(((ProcessBuilder) reach(() -> driverProcess.invoke(driver))).command());
  }

  Transport transport(InputStream fromDriver, OutputStream toDriver) {
    return (Transport) reach(() -> newTransport.newInstance(fromDriver, toDriver));
  }

  Thread writerOf(Transport transport) {
    return (Thread) reach(() -> writerThread.get(transport));
  }

  Playwright connect(Transport transport) {
    return (Playwright)
        reach(() -> initialize.invoke(newConnection.newInstance(transport, Map.of())));
  }

  String idOf(CDPSession session) {
    return (String) reach(() -> guid.get(session));
  }

  /** Returns what {@link #await} waits for. */
  Object sendWithoutWaiting(CDPSession session, JsonObject command) {
    return reach(() -> send.invoke(session, "send", command));
  }

  JsonObject await(CDPSession session, Object answer) {
    Runnable nothingFirst = () -> {};
    return (JsonObject) reach(() -> runUntil.invoke(session, nothingFirst, answer));
  }

  void disposeWithoutWaiting(JSHandle handle) {
    reach(() -> sendWithoutParameters.invoke(handle, "dispose"));
  }

  private static <T extends AccessibleObject> T open(T member) {
    member.setAccessible(true);
    return member;
  }

  /** Throws what Playwright threw, as a direct call would. */
  private static <T> T reach(Access<T> access) {
    try {
      return access.get();
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Playwright's client has changed.", e);
    }
  }
}
