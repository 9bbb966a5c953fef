package io.diwall.core.junit;

import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.core.RunnerBuilder;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Lets the methods of a test class take a {@link Runner} or a {@link Session} as a parameter.
 *
 * <p>The runner is shared by all classes with the same {@link Setup}, and closed after the last
 * test. A session is opened for one test and closed after it. Both are safe under parallel
 * execution. When {@code orThrow()} ends a test, JUnit gets an {@code AssertionFailedError} with
 * the step, what was expected and found, and the paths of the capture and the report. So it does
 * when a test has not looked at a failure.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(DiwallExtension.class)
public @interface DiwallTest {
  /** Configures the runner. The class needs a constructor without parameters. */
  Class<? extends Setup> value() default Setup.class;

  /**
   * The page that a session goes to after {@link Setup#start()}: a URL, or a path after the base
   * URL.
   */
  String url() default "";

  /** Whether sessions leave out the steps of {@link Setup#start()}, and so are not logged in. */
  boolean anonymous() default false;

  /**
   * Configures a shared runner. One instance serves the whole test run; if it is {@link
   * AutoCloseable}, it is closed after the runner.
   */
  interface Setup {
    /** Sets the vault, the output folder and the like. */
    default void configure(RunnerBuilder runner) {}

    /**
     * Returns whether {@link #start()} is played once, and its cookies and storage given to each
     * session. A test that logs out then ends the login of the others too.
     */
    default boolean reusesLogin() {
      return false;
    }

    /** Returns what is played before a session is handed to a test, such as a login. */
    default Scenario start() {
      throw new IllegalStateException(
          "A Session needs a page to start on. Set @DiwallTest(url = ...), or override start() in"
              + " its Setup.");
    }
  }
}
