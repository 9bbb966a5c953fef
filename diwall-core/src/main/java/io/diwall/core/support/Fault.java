package io.diwall.core.support;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.text.CleanText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * Why a step cannot go on. It never has a cause, which could quote a secret. What was expected and
 * found can quote the step or {@link CleanText}, and is cleaned with all that is known by the time
 * it leaves as a {@code Failure}. The next move is Diwall's own wording.
 */
public class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;
  private final String expected;
  private final String found;
  private final transient CleanText nextMove;

  public Fault(String code, String expected, String found, @CompileTimeConstant String nextMove) {
    this(code, expected, found, CleanText.of(nextMove));
  }

  public Fault(String code, String expected, String found, CleanText nextMove) {
    super(code, null, false, false);
    this.code = code;
    this.expected = expected;
    this.found = found;
    this.nextMove = nextMove;
  }

  /** Turns any exception into a fault. Only Diwall's own messages are trusted. */
  public static Fault of(RuntimeException e) {
    if (e instanceof Fault fault) {
      return fault;
    }
    if (e instanceof DiwallException known) {
      return new Fault(known.code(), "", known.getMessage(), "");
    }
    StackTraceElement[] trace = e.getStackTrace();
    return new Fault(
        ErrorCodes.INTERNAL,
        "",
        e.getClass().getName() + (trace.length > 0 ? " at " + trace[0] : ""),
        "Its message is withheld because it might quote a secret.");
  }

  /** Runs {@code work}, and returns what it threw. */
  public static Optional<Fault> caught(Runnable work) {
    try {
      work.run();
      return Optional.empty();
    } catch (RuntimeException e) {
      return Optional.of(of(e));
    }
  }

  public static Fault writeFailed(Path file, IOException e) {
    return new Fault(
        ErrorCodes.WRITE_FAILED,
        "to write " + file,
        e.getClass().getSimpleName() + ": " + e.getMessage(),
        "Check the folder's free space and permissions.");
  }

  /** The same fault, whose next move begins with a sentence. */
  public Fault preceding(@CompileTimeConstant String sentence) {
    return new Fault(
        code, expected, found, CleanText.of("%s %s", CleanText.of(sentence), nextMove));
  }

  public String code() {
    return code;
  }

  public boolean is(String... codes) {
    return Arrays.asList(codes).contains(code);
  }

  /** Whether the browser must not be asked anything more after it. */
  public boolean endsEverything() {
    return is(ErrorCodes.BROWSER_LOST, ErrorCodes.INTERRUPTED, ErrorCodes.STOPPED_BY_OWNER);
  }

  public String expected() {
    return expected;
  }

  public String found() {
    return found;
  }

  public CleanText nextMove() {
    return nextMove;
  }
}
