package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.Approver;
import java.io.IOException;

/** Asks the person at the terminal whether a request may go. */
final class TerminalApprover implements Approver {

  @Override
  public synchronized boolean approves(Request request) {
    try {
      // What was typed before the question was shown is no answer to it.
      while (waiting() > 0) {
        typed();
      }
      System.err.println();
      Output.note(request.summary());
      System.err.print("Send it? [y/N] ");
      // A read could not be interrupted, and would take the next question's answer.
      while (waiting() == 0) {
        Thread.sleep(50);
      }
      return typed().strip().matches("(?i)y|yes");
    } catch (IOException | InterruptedException noAnswer) {
      System.err.println(
          Terminal.isInBackground()
              ? "A request was refused: a job in the background cannot ask. Bring it back with fg."
              : "no answer");
      return false;
    }
  }

  private static int waiting() throws IOException {
    if (Terminal.isInBackground()) {
      throw new IOException("What is typed now is meant for another program.");
    }
    return System.in.available();
  }

  private static String typed() throws IOException {
    return new String(System.in.readNBytes(System.in.available()), UTF_8);
  }
}
