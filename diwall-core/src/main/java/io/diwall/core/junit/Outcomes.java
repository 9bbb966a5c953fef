package io.diwall.core.junit;

import static java.util.Objects.requireNonNull;

import io.diwall.RunResult;
import io.diwall.StepResult;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The reports of one test's runs, and the failures that it has not looked at. */
final class Outcomes {
  private static final Set<String> VERDICTS =
      Set.of("succeeded", "failure", "orThrow", "toJson", "steps", "skippedSteps");

  private record Unread(Thread thread, Runnable orThrow) {}

  private final Queue<Unread> unread = new ConcurrentLinkedQueue<>();
  private final Map<Path, Thread> reports = Collections.synchronizedMap(new LinkedHashMap<>());

  void noteReport(Path report) {
    reports.put(report, Thread.currentThread());
  }

  RunResult watch(RunResult result) {
    noteReport(result.report());
    return result.succeeded() ? result : watch(RunResult.class, result, result::orThrow);
  }

  StepResult watch(StepResult step) {
    return step.succeeded() ? step : watch(StepResult.class, step, step::orThrow);
  }

  private <T> T watch(Class<T> type, T failed, Runnable orThrow) {
    var noted = new Unread(Thread.currentThread(), orThrow);
    unread.add(noted);
    return proxy(
        type,
        failed,
        method -> {
          if (VERDICTS.contains(method)) {
            unread.remove(noted);
          }
        },
        UnaryOperator.identity());
  }

  /**
   * Throws the first failure that nobody has read, and forgets the others.
   *
   * @param ours tells the test's threads from those of other tests that share this runner
   */
  void requireAllRead(Predicate<Thread> ours) {
    List<Unread> found = unread.stream().filter(each -> ours.test(each.thread())).toList();
    unread.removeAll(found);
    found.forEach(each -> each.orThrow().run());
  }

  List<Path> takeReports(Predicate<Thread> ours) {
    synchronized (reports) {
      List<Path> found =
          reports.keySet().stream().filter(report -> ours.test(reports.get(report))).toList();
      found.forEach(reports::remove);
      return found;
    }
  }

  /** A proxy keeps working when the interfaces grow. */
  static <T> T proxy(
      Class<T> type, T real, Consumer<String> onCall, UnaryOperator<Object> onReturn) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              if (method.getName().equals("equals")) {
                return self == arguments[0];
              }
              onCall.accept(method.getName());
              try {
                Object returned = method.invoke(real, arguments);
                return returned == null ? null : onReturn.apply(returned);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            }));
  }
}
