package io.diwall.core.console;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.MaskedImage;
import io.diwall.Write;
import io.diwall.core.result.StepFacts;
import io.diwall.core.support.Json;
import io.diwall.core.support.Tokens;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One run or session as a console has it. All that a run tells it must be cleaned already. */
public final class WatchedSession {
  /** A login that the owner has typed, and may want in the vault. */
  private record Offer(String id, String words, Runnable store) {}

  final AtomicInteger viewers = new AtomicInteger();
  final ConsoleApprover questions;

  private final Board board;
  private final Control control;
  private final History history = new History();
  private final String reportKey = Tokens.next();
  private final long started = System.currentTimeMillis();
  private String id = "";
  private String name = "";
  private String url = "";
  private @Nullable Path report;
  private Picture view = Picture.NONE;
  private @Nullable Offer offer;
  private @Nullable String ending;
  private Runnable onStop = () -> {};
  private volatile boolean stopped;

  WatchedSession(Board board, Duration patience) {
    this.board = board;
    this.control = new Control(board, patience);
    this.questions = new ConsoleApprover(board, this::isStopped);
  }

  public Approver approver() {
    return questions;
  }

  public Control control() {
    return control;
  }

  /** Lists it, once it is on record. */
  public void begin(String operationId, String title, String startUrl, Path reportFile) {
    synchronized (board) {
      id = operationId;
      name = title;
      url = startUrl;
      report = reportFile;
      board.add(this);
    }
  }

  public boolean isWatched() {
    return viewers.get() > 0;
  }

  public void stepStarted(String description) {
    board.change(() -> history.started(description));
  }

  public void stepFinished(StepFacts step) {
    board.change(
        () -> {
          history.add(step);
          url = step.url();
          step.capture().ifPresent(file -> view = Picture.of(file));
        });
  }

  public void show(MaskedImage image, String address) {
    Picture picture = Picture.of(image.png());
    board.change(
        () -> {
          view = picture;
          url = address;
        });
  }

  /** The writes since the last step. */
  public void wroteLater(List<Write> writes) {
    synchronized (board) {
      if (history.wroteLater(writes)) {
        board.change(() -> {});
      }
    }
  }

  public void offerToStore(String words, Runnable store) {
    board.change(() -> offer = new Offer(Tokens.next(), words, store));
  }

  /** Lets go of the run. */
  public void end(String outcome, Optional<Path> lastCapture) {
    board.change(
        () -> {
          ending = outcome;
          history.started("");
          lastCapture.ifPresent(file -> view = Picture.of(file));
          onStop = () -> {};
          control.end();
          control.whenWanted(() -> {});
        });
  }

  /** Sets what ends the run, which must not block. The action before is never run after this. */
  public void whenStopped(Runnable action) {
    synchronized (board) {
      onStop = action;
      if (stopped) {
        action.run();
      }
    }
  }

  public boolean isStopped() {
    return stopped;
  }

  public void stop() {
    synchronized (board) {
      if (!stopped && !hasEnded()) {
        board.change(() -> stopped = true);
        onStop.run();
      }
    }
  }

  /** Returns whether that offer still stood. One that could not be stored goes on standing. */
  boolean answerOffer(String offerId, boolean store) {
    Offer standing;
    synchronized (board) {
      standing = offer;
    }
    if (standing == null || !standing.id().equals(offerId)) {
      return false;
    }
    if (store) {
      standing.store().run();
    }
    board.change(() -> offer = standing.equals(offer) ? null : offer);
    return true;
  }

  boolean hasId(String wanted) {
    return id.equals(wanted);
  }

  boolean hasEnded() {
    synchronized (board) {
      return ending != null;
    }
  }

  Optional<Path> reportFor(String key) {
    return Optional.ofNullable(report).filter(file -> Tokens.same(reportKey, key));
  }

  Picture pictureFor(int viewer) {
    return control.frameFor(viewer).orElse(view);
  }

  ObjectNode toJson(boolean withHistory, int viewer) {
    ObjectNode json =
        Json.object()
            .put("id", id)
            .put("name", name)
            .put("url", url)
            .put("started", started)
            .put("stopped", stopped)
            .put("ending", ending)
            .put("report", ending == null ? null : "report/" + reportKey);
    json.set("control", control.toJson(viewer));
    json.set("question", questions.toJson());
    json.set(
        "offer",
        offer == null ? null : Json.object().put("id", offer.id()).put("text", offer.words()));
    return json.set("history", withHistory ? history.toJson() : null);
  }
}
