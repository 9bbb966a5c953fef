package io.diwall.core.console;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Approver;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.support.Json;
import io.diwall.core.support.Tokens;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Shows one session's question until it is answered here, or withdrawn by an interruption. */
final class ConsoleApprover implements Approver {
  private static final class Open {
    /** An answer names it, so that a late one cannot count for the next question. */
    final String id = Tokens.next();

    final Request request;
    @Nullable Answer answer;

    Open(Request request) {
      this.request = request;
    }
  }

  private final Board board;
  private final BooleanSupplier stopped;
  private @Nullable Open open;

  ConsoleApprover(Board board, BooleanSupplier stopped) {
    this.board = board;
    this.stopped = stopped;
  }

  @Override
  public boolean approves(Request request) {
    return answer(request).outcome().isApproval();
  }

  @Override
  public Answer answer(Request request) {
    var question = new Open(request);
    synchronized (board) {
      board.change(() -> open = question);
      try {
        while (question.answer == null && !stopped.getAsBoolean()) {
          if (board.isClosed()) {
            throw new DiwallException(ErrorCodes.NOT_APPROVED, "the console is closed");
          }
          board.wait();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } finally {
        board.change(() -> open = question.equals(open) ? null : open);
      }
      return question.answer == null ? Answer.no() : question.answer;
    }
  }

  /** Returns whether it was in time, and the first. */
  boolean give(String id, Answer answer) {
    synchronized (board) {
      Optional<Open> question = waiting(id);
      question.ifPresent(found -> board.change(() -> found.answer = answer));
      return question.isPresent();
    }
  }

  Picture capture(String id) {
    synchronized (board) {
      return waiting(id)
          .flatMap(found -> found.request.capture())
          .map(Picture::of)
          .orElse(Picture.NONE);
    }
  }

  private Optional<Open> waiting(String id) {
    return Optional.ofNullable(open).filter(found -> found.id.equals(id) && found.answer == null);
  }

  @Nullable ObjectNode toJson() {
    if (open == null) {
      return null;
    }
    Request request = open.request;
    return Json.object()
        .put("id", open.id)
        .put("headline", request.summary().lines().findFirst().orElse(""))
        .put("step", request.step().orElse(""))
        .put("rule", request.rule())
        .put("always", request.offersAlways())
        .put("expires", request.expires().toEpochMilli())
        .set("fields", Json.MAPPER.valueToTree(request.fields()));
  }
}
