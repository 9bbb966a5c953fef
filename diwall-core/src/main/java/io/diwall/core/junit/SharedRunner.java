package io.diwall.core.junit;

import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.io.Folders;
import io.diwall.internal.Specs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** The runner of one setup, and its login, which JUnit closes after the last test. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource.
final class SharedRunner implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private static final RunOptions OPTIONS = RunOptions.defaults().tool("junit");

  final Runner runner;

  private final DiwallTest.Setup setup;
  private @Nullable Path savedLogin;

  SharedRunner(Class<? extends DiwallTest.Setup> type, Optional<Path> outputDirectory) {
    setup =
        type == DiwallTest.Setup.class
            ? new DiwallTest.Setup() {}
            : ReflectionSupport.newInstance(type);
    RunnerBuilder builder = Diwall.runner();
    outputDirectory.ifPresent(builder::outputDirectory);
    setup.configure(builder);
    runner = builder.build();
  }

  /** Opens a test's session: the setup's start unless it is anonymous, and then its own page. */
  Session open(Runner lent, Optional<String> url, boolean anonymous) {
    if (url.isPresent() && (anonymous || !hasStart())) {
      return lent.open(Scenario.at(url.get()), OPTIONS);
    }
    Scenario start = setup.start();
    if (anonymous || start.steps().isEmpty()) {
      return lent.open(
          url.map(start::startingAt)
              .orElseGet(() -> Specs.scenario(Specs.of(start).withSteps(List.of()))),
          OPTIONS);
    } else if (setup.reusesLogin()) {
      Scenario resumed = Specs.scenario(Specs.of(start).withSteps(List.of()).withUrl(null));
      return lent.open(
          url.map(resumed::startingAt).orElse(resumed), OPTIONS.resumeLogin(login(start)));
    }
    return lent.open(url.map(start::navigate).orElse(start), OPTIONS);
  }

  private boolean hasStart() {
    return ReflectionSupport.findMethod(setup.getClass(), "start")
        .filter(start -> start.getDeclaringClass() != DiwallTest.Setup.class)
        .isPresent();
  }

  private synchronized Path login(Scenario start) {
    if (savedLogin == null) {
      try (Session session = runner.open(start, OPTIONS.named("The login that tests share"))) {
        Path file = Files.createTempDirectory("diwall-").resolve("login.json");
        session.saveLogin(file);
        savedLogin = file;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return savedLogin;
  }

  @Override
  public synchronized void close() throws Exception {
    try (AutoCloseable unused = setup instanceof AutoCloseable closeable ? closeable : null) {
      runner.close();
    } finally {
      Optional.ofNullable(savedLogin).map(Path::getParent).ifPresent(Folders::deleteQuietly);
    }
  }
}
