package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Answers native dialogs. An alert has one answer, and so has the question whether to leave a page
 * that a step leaves. A confirm or prompt gets the answer that was announced, else it waits for the
 * agent in a session and is dismissed in a scenario.
 */
public final class Dialogs {
  /** An answer; {@code text} goes into a prompt. */
  public record Answer(boolean accept, @Nullable String text) {}

  private final Browsing browsing;
  private final Queue<Answer> announced = new ConcurrentLinkedQueue<>();
  private volatile boolean waitForAgent;

  Dialogs(Browsing browsing) {
    this.browsing = browsing;
  }

  public void waitForAgent() {
    waitForAgent = true;
  }

  public void announce(Answer answer) {
    announced.add(answer);
  }

  /** Drops an answer that no dialog took, so that it cannot confirm something later. */
  public boolean withdrawAnswer() {
    return announced.removeIf(answer -> true);
  }

  public void answer(Tab tab, Answer answer) {
    Dialog dialog = requireNonNull(tab.dialog);
    browsing.call(
        () -> {
          tab.dialog = null;
          reply(dialog, answer);
          return true;
        });
  }

  void opened(Dialog dialog) {
    Answer answer =
        switch (dialog.type()) {
          case "alert" -> new Answer(true, null);
          case "beforeunload" ->
              Objects.requireNonNullElse(announced.poll(), new Answer(true, null));
          default -> announced.poll();
        };
    Page page = dialog.page();
    if (answer != null) {
      reply(dialog, answer);
    } else if (waitForAgent && page != null) {
      browsing.tabs().adopt(page);
      browsing.tabs().find(page).ifPresent(tab -> tab.dialog = dialog);
      browsing.note(
          new Happening.DialogOpened(dialog.type(), dialog.message(), "waits for an answer"));
      browsing.process.thread.recheck();
    } else {
      browsing.note(
          new Happening.DialogOpened(
              dialog.type(),
              dialog.message(),
              "was dismissed, because no answer was given before the step"));
      send(dialog::dismiss);
    }
  }

  private void reply(Dialog dialog, Answer answer) {
    browsing.note(
        new Happening.DialogOpened(
            dialog.type(), dialog.message(), answer.accept() ? "was accepted" : "was dismissed"));
    send(
        answer.accept()
            ? () -> dialog.accept(Objects.requireNonNullElse(answer.text(), dialog.defaultValue()))
            : dialog::dismiss);
  }

  private static void send(Runnable reply) {
    try {
      reply.run();
    } catch (PlaywrightException e) {
      // The dialog went with its page. An interruption, though, is meant for the call around this.
      if (e.getCause() instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
