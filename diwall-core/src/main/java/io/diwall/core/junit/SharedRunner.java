package io.diwall.core.junit;

import io.diwall.Runner;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** The runner of one setup, which JUnit closes after the last test. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource.
final class SharedRunner implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  final DiwallTest.Setup setup;
  final Runner runner;

  SharedRunner(Class<? extends DiwallTest.Setup> type) {
    setup =
        type == DiwallTest.Setup.class
            ? new DiwallTest.Setup() {}
            : ReflectionSupport.newInstance(type);
    RunnerBuilder builder = Diwall.runner();
    setup.configure(builder);
    runner = builder.build();
  }

  @Override
  public void close() throws Exception {
    try (AutoCloseable unused = setup instanceof AutoCloseable closeable ? closeable : null) {
      runner.close();
    }
  }
}
