package io.diwall.core.junit;

import static java.util.Objects.requireNonNull;

import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.StepResult;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The shared runner as one test sees it: it cannot be closed, its failures are noted for {@link
 * Failures}, and the sessions left open end with the test.
 */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes only a CloseableResource.
final class BorrowedRunner implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final Runner runner;
  private final Queue<Session> opened = new ConcurrentLinkedQueue<>();
  private @Nullable Session session;

  BorrowedRunner(Runner shared) {
    runner = proxy(Runner.class, shared, this::fromRunner);
  }

  Runner runner() {
    return runner;
  }

  synchronized Session session(Supplier<Scenario> start) {
    if (session == null) {
      session = runner.open(start.get(), RunOptions.defaults().tool("junit"));
    }
    return session;
  }

  private Object fromRunner(Object returned) {
    if (returned instanceof RunResult result) {
      Failures.note(result);
    } else if (returned instanceof Session real) {
      opened.add(real);
      return proxy(Session.class, real, value -> fromSession(real, value));
    }
    return returned;
  }

  private static Object fromSession(Session session, Object returned) {
    if (returned instanceof StepResult step) {
      Failures.note(step, session.report());
    }
    return returned;
  }

  /** A proxy keeps working when the interfaces grow. */
  private static <T> T proxy(Class<T> type, T real, UnaryOperator<Object> onReturn) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              if (method.getName().equals("equals")) {
                return self == arguments[0];
              }
              if (type == Runner.class && method.getName().equals("close")) {
                return null;
              }
              try {
                Object returned = method.invoke(real, arguments);
                return returned == null ? null : onReturn.apply(returned);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            }));
  }

  @Override
  public void close() {
    opened.forEach(Session::close);
  }
}
