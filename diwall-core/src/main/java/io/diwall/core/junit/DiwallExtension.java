package io.diwall.core.junit;

import io.diwall.DiwallException;
import io.diwall.Runner;
import io.diwall.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.platform.commons.support.AnnotationSupport;

/** What {@link DiwallTest} registers. */
final class DiwallExtension
    implements ParameterResolver,
        AfterEachCallback,
        AfterAllCallback,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(DiwallExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Runner.class || type == Session.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    List<DiwallTest> annotations = annotations(context);
    Class<? extends DiwallTest.Setup> setup =
        annotations.stream()
            .<Class<? extends DiwallTest.Setup>>map(DiwallTest::value)
            .filter(type -> type != DiwallTest.Setup.class)
            .findFirst()
            .orElse(DiwallTest.Setup.class);
    SharedRunner shared =
        context
            .getRoot()
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(
                setup,
                type ->
                    new SharedRunner(
                        type,
                        context.getConfigurationParameter("diwall.outputDirectory", Path::of)),
                SharedRunner.class);
    // One for each context: a test and its @BeforeEach share it, and no other test sees it.
    BorrowedRunner borrowed =
        context
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(
                context.getUniqueId(),
                id -> new BorrowedRunner(shared.runner, nameOf(context)),
                BorrowedRunner.class);
    if (parameter.getParameter().getType() == Runner.class) {
      return borrowed;
    }
    if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "A Session lasts for one test. Ask for it in a @Test or @BeforeEach method, or take a"
              + " Runner here.");
    }
    Optional<String> url =
        annotations.stream().map(DiwallTest::url).filter(given -> !given.isEmpty()).findFirst();
    long position =
        Stream.of(parameter.getDeclaringExecutable().getParameterTypes())
            .limit(parameter.getIndex())
            .filter(Session.class::equals)
            .count();
    return borrowed.parameter(
        (int) position,
        () -> shared.open(borrowed, url, annotations.stream().anyMatch(DiwallTest::anonymous)));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    end(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    end(context);
  }

  private static void end(ExtensionContext context) {
    try {
      forEachRunner(
          context,
          (outcomes, ours) -> {
            outcomes.takeReports(ours);
            outcomes.requireAllRead(ours);
          });
    } catch (DiwallException unread) {
      // A test that has failed already needs no second reason.
      if (context.getExecutionException().isEmpty()) {
        throw Failures.unread(unread);
      }
    } finally {
      borrowedBy(context).ifPresent(BorrowedRunner::endSessions);
    }
  }

  private static Throwable translated(ExtensionContext context, Throwable thrown) {
    var reports = new ArrayList<Path>();
    forEachRunner(context, (outcomes, ours) -> reports.addAll(outcomes.takeReports(ours)));
    return Failures.translated(thrown, reports);
  }

  /** A test may also use a runner that its class was given, as other tests do on other threads. */
  private static void forEachRunner(
      ExtensionContext context, BiConsumer<Outcomes, Predicate<Thread>> use) {
    outward(context)
        .forEach(
            level ->
                borrowedBy(level)
                    .ifPresent(
                        borrowed ->
                            use.accept(
                                borrowed.outcomes,
                                level.equals(context)
                                    ? thread -> true
                                    : Thread.currentThread()::equals)));
  }

  private static Optional<BorrowedRunner> borrowedBy(ExtensionContext context) {
    return Optional.ofNullable(
        context.getStore(NAMESPACE).get(context.getUniqueId(), BorrowedRunner.class));
  }

  /** Such as "WikiTest › editsAPage(Session)". */
  private static String nameOf(ExtensionContext context) {
    return outward(context)
        .filter(level -> level.getParent().isPresent())
        .map(ExtensionContext::getDisplayName)
        .reduce((inner, outer) -> outer + " › " + inner)
        .orElseThrow();
  }

  private static List<DiwallTest> annotations(ExtensionContext context) {
    return outward(context)
        .flatMap(
            level ->
                AnnotationSupport.findAnnotation(level.getElement(), DiwallTest.class).stream())
        .toList();
  }

  private static Stream<ExtensionContext> outward(ExtensionContext context) {
    return Stream.iterate(
            Optional.of(context),
            Optional::isPresent,
            inner -> inner.flatMap(ExtensionContext::getParent))
        .flatMap(Optional::stream);
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw translated(context, thrown);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw translated(context, thrown);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw translated(context, thrown);
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw translated(context, thrown);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw translated(context, thrown);
  }
}
