package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CompileTimeConstant;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Answers native dialogs. An alert has one answer. A confirm, a prompt or the question whether to
 * leave a page gets the answer that was announced, else it waits for the agent in a session and is
 * dismissed in a scenario.
 */
public final class Dialogs {
  /**
   * An answer.
   *
   * @param text goes into a prompt
   * @param asksForASecret judges a prompt's message, on the browser's thread
   */
  public record Answer(boolean accept, @Nullable String text, Predicate<RawText> asksForASecret) {
    private static final Answer ACCEPT = new Answer(true, null, message -> false);

    /** Whether it would give a literal to a prompt that asks for a secret. */
    public boolean isPlaintextFor(RawText message) {
      return text != null && asksForASecret.test(message);
    }
  }

  private final BrowsingContext browsing;
  private final Queue<Answer> announced = new ConcurrentLinkedQueue<>();
  private volatile boolean waitForAgent;
  private volatile boolean waitForOwner;
  private volatile @Nullable String refused;
  private volatile boolean stayed;
  private volatile boolean stayedUnasked;

  Dialogs(BrowsingContext browsing) {
    this.browsing = browsing;
  }

  public void waitForAgent() {
    waitForAgent = true;
  }

  /** While an owner drives, every dialog waits, so that they can read it. */
  public void waitForOwner(boolean driving) {
    waitForOwner = driving;
  }

  public void announce(Answer answer) {
    announced.add(answer);
  }

  /** Drops an answer that no dialog took, so that it cannot confirm something later. */
  public boolean withdrawAnswer() {
    return announced.removeIf(answer -> true);
  }

  /** The announced text that a prompt for a secret was not given, once. */
  public Optional<String> takeRefusedText() {
    Optional<String> text = Optional.ofNullable(refused);
    refused = null;
    return text;
  }

  /** Whether this step was kept on a page that asked whether to leave it. */
  boolean hasStayed() {
    return stayed;
  }

  /** Whether that was for want of an answer, once. */
  public boolean takeRefusalToLeave() {
    boolean unasked = stayedUnasked;
    stayed = false;
    stayedUnasked = false;
    return unasked;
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
        waitForOwner ? null : dialog.type().equals("alert") ? Answer.ACCEPT : announced.poll();
    Page page = dialog.page();
    if (answer != null && answer.isPlaintextFor(new RawText(dialog.message()))) {
      refused = answer.text();
      note(dialog, "was dismissed");
      send(dialog::dismiss);
    } else if (answer != null) {
      reply(dialog, answer);
    } else if ((waitForAgent || waitForOwner) && page != null) {
      browsing.tabs().adopt(page);
      browsing.tabs().find(page).ifPresent(tab -> tab.dialog = dialog);
      if (!waitForOwner) {
        browsing.note(waiting(dialog));
      }
      browsing.process.thread.recheck();
    } else {
      stayedUnasked |= asksToLeave(dialog);
      stayed |= asksToLeave(dialog);
      note(dialog, "was dismissed, because no answer was given before the step");
      send(dialog::dismiss);
    }
  }

  private void reply(Dialog dialog, Answer answer) {
    stayed |= asksToLeave(dialog) && !answer.accept();
    note(dialog, answer.accept() ? "was accepted" : "was dismissed");
    send(
        answer.accept()
            ? () -> dialog.accept(Objects.requireNonNullElse(answer.text(), dialog.defaultValue()))
            : dialog::dismiss);
  }

  private void note(Dialog dialog, @CompileTimeConstant String outcome) {
    browsing.note(
        new BrowserEvent.DialogOpened(
            dialog.type(), messageOf(dialog), CleanText.of(outcome), false));
  }

  static BrowserEvent.DialogOpened waiting(Dialog dialog) {
    return new BrowserEvent.DialogOpened(
        dialog.type(), messageOf(dialog), CleanText.of("waits for an answer"), true);
  }

  private static boolean asksToLeave(Dialog dialog) {
    return dialog.type().equals("beforeunload");
  }

  /** A page cannot word the question whether to leave it. */
  private static RawText messageOf(Dialog dialog) {
    return new RawText(
        asksToLeave(dialog) ? "Leave this page? Changes may not be saved." : dialog.message());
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
