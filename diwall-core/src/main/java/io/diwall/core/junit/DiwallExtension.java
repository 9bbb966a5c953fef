package io.diwall.core.junit;

import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
            .getOrComputeIfAbsent(setup, SharedRunner::new, SharedRunner.class);
    // One for each context: a test and its @BeforeEach share it, and no other test sees it.
    BorrowedRunner borrowed =
        context
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(
                context.getUniqueId(),
                id -> new BorrowedRunner(shared.runner),
                BorrowedRunner.class);
    if (parameter.getParameter().getType() == Runner.class) {
      return borrowed.runner();
    }
    if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "A Session lasts for one test. Ask for it in a @Test or @BeforeEach method, or take a"
              + " Runner here.");
    }
    return borrowed.session(
        () ->
            annotations.stream()
                .map(DiwallTest::url)
                .filter(url -> !url.isEmpty())
                .findFirst()
                .map(Scenario::at)
                .orElseGet(shared.setup::start));
  }

  /** From the method outward. */
  private static List<DiwallTest> annotations(ExtensionContext context) {
    return Stream.iterate(
            Optional.of(context),
            Optional::isPresent,
            inner -> inner.flatMap(ExtensionContext::getParent))
        .flatMap(Optional::stream)
        .flatMap(
            level ->
                AnnotationSupport.findAnnotation(level.getElement(), DiwallTest.class).stream())
        .toList();
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw Failures.translated(thrown);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw Failures.translated(thrown);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw Failures.translated(thrown);
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw Failures.translated(thrown);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    throw Failures.translated(thrown);
  }
}
