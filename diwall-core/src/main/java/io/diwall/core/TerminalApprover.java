package io.diwall.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.platform.Os;
import io.diwall.core.platform.Processes;
import java.io.IOException;

/** Asks on standard error, and reads the answer from standard input. */
final class TerminalApprover implements Approver {
  /** There is one keyboard, so the questions of all runners take turns. */
  static final Approver INSTANCE = new TerminalApprover();

  private TerminalApprover() {}

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public synchronized Answer answer(Request request) {
    try {
      // What was typed before the question was shown is no answer to it.
      if (waiting() > 0) {
        typed();
      }
      System.err.println();
      // A page's words must not move the cursor.
      request
          .summary()
          .lines()
          .map(line -> line.replaceAll("[\\p{Cc}\\p{Cf}]", " "))
          .forEach(System.err::println);
      System.err.print(
          (request.method().isEmpty() ? "Allow it?" : "Send it?")
              + (request.offersAlways() ? " [y/N/always] " : " [y/N] "));
      // A read could not be interrupted, and would take the next question's answer.
      while (waiting() == 0) {
        Thread.sleep(50);
      }
      String word = typed().strip();
      if (request.offersAlways() && word.matches("(?i)a|always")) {
        return Answer.always();
      }
      return word.matches("(?i)y|yes") ? Answer.yes() : Answer.no();
    } catch (IOException | InterruptedException noAnswer) {
      System.err.println(
          Processes.isInBackground(Os.current())
              ? "A job in the background cannot ask. Bring it back with fg."
              : "no answer here");
      // This is no refusal: a console or a phone may still answer.
      throw new DiwallException(ErrorCodes.NOT_APPROVED, "the terminal could not ask");
    }
  }

  private static int waiting() throws IOException {
    if (Processes.isInBackground(Os.current())) {
      throw new IOException("What is typed now is meant for another program.");
    }
    return System.in.available();
  }

  private static String typed() throws IOException {
    return new String(System.in.readNBytes(System.in.available()), UTF_8);
  }
}
