package io.diwall.core.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Json;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who drives a session, and what passes between the console and the run while its owner does. */
public final class Control {
  private static final int MAX_INPUTS = 2_000;

  private enum State {
    AGENT,
    /** The agent has asked, and nobody has come. */
    ASKED,
    /** The owner waits for a step to end. */
    WANTED,
    OWNER,
    /** The owner has handed back or refused, and the step is being put on record. */
    RETURNING
  }

  private final Board board;
  private final Duration patience;
  private final Deque<OwnerInput> inputs = new ArrayDeque<>();
  private volatile State state = State.AGENT;
  private Runnable onWanted = () -> {};
  private int driver;
  private long expires;
  private String message = "";
  private String note = "";
  private String notice = "";
  private Picture frame = Picture.NONE;
  private @Nullable JsonNode page;

  Control(Board board, Duration patience) {
    this.board = board;
    this.patience = Deadline.bounded(patience);
  }

  public Duration patience() {
    return patience;
  }

  /** Sets what starts a turn that nobody has asked for. It must not block. */
  public void whenWanted(Runnable action) {
    synchronized (board) {
      onWanted = action;
      if (isWanted()) {
        action.run();
      }
    }
  }

  public boolean isWanted() {
    return state == State.WANTED;
  }

  public boolean isReturning() {
    return state == State.RETURNING;
  }

  boolean isOwners() {
    return state == State.WANTED || state == State.OWNER;
  }

  public boolean hasExpired() {
    synchronized (board) {
      return System.currentTimeMillis() >= expires || board.isClosed();
    }
  }

  public void ask(String cleanedMessage, Duration limit) {
    board.change(
        () -> {
          message = cleanedMessage;
          expires = System.currentTimeMillis() + Deadline.bounded(limit).toMillis();
          state = state == State.AGENT ? State.ASKED : state;
        });
  }

  /** The page is the owner's from now on. */
  public void begin() {
    board.change(
        () -> {
          state = State.OWNER;
          extend();
        });
  }

  /** The page is the agent's again, and nothing unmasked is kept. */
  public void end() {
    board.change(
        () -> {
          state = State.AGENT;
          message = "";
          note = "";
          notice = "";
          frame = Picture.NONE;
          page = null;
          inputs.clear();
        });
  }

  /** What the owner wrote to the agent, not yet cleaned. */
  public String note() {
    synchronized (board) {
      return note;
    }
  }

  public boolean hasInput() {
    synchronized (board) {
      return !inputs.isEmpty();
    }
  }

  /** Of moves that have piled up, only the last is kept. */
  public Optional<OwnerInput> nextInput() {
    synchronized (board) {
      OwnerInput next = inputs.poll();
      while (isMove(next) && isMove(inputs.peek())) {
        next = inputs.poll();
      }
      return Optional.ofNullable(next);
    }
  }

  private static boolean isMove(@Nullable OwnerInput input) {
    return input != null && input.type() == OwnerInput.Type.MOVE;
  }

  /** Shows the driver, and nobody else, the unmasked page. */
  public void showRawFrame(String jpegInBase64) {
    synchronized (board) {
      if (state == State.OWNER) {
        frame = () -> "data:image/jpeg;base64," + jpegInBase64;
        board.notifyAll();
      }
    }
  }

  /** Shows the driver what no frame has: the address, the tabs, a dialog or an open list. */
  public void showRawPage(JsonNode facts) {
    synchronized (board) {
      if (state == State.OWNER && !facts.equals(page)) {
        board.change(() -> page = facts);
      }
    }
  }

  /** Tells the driver why something did not work. */
  public void tell(String words) {
    synchronized (board) {
      if (state == State.OWNER && !words.equals(notice)) {
        board.change(() -> notice = words);
      }
    }
  }

  /** A second console may take the page from the first, whose tab may be gone. */
  boolean takeOver(int viewer) {
    synchronized (board) {
      State before = state;
      if (before == State.RETURNING) {
        return false;
      }
      board.change(
          () -> {
            driver = viewer;
            state = before == State.OWNER ? State.OWNER : State.WANTED;
            extend();
          });
      if (before == State.AGENT) {
        onWanted.run();
      }
      return true;
    }
  }

  boolean handBack(int viewer, String words) {
    synchronized (board) {
      return isDrivenBy(viewer) && giveBack(words);
    }
  }

  boolean decline(String words) {
    synchronized (board) {
      return state == State.ASKED && giveBack(words);
    }
  }

  private boolean giveBack(String words) {
    board.change(
        () -> {
          note = words.strip();
          state = State.RETURNING;
        });
    return true;
  }

  boolean send(int viewer, List<OwnerInput> more) {
    synchronized (board) {
      if (!isDrivenBy(viewer) || inputs.size() + more.size() > MAX_INPUTS) {
        return false;
      }
      inputs.addAll(more);
      // Viewers hear of the new limit every few seconds, and not at each move.
      if (expires - System.currentTimeMillis() < patience.toMillis() * 0.99) {
        board.change(this::extend);
      }
      return true;
    }
  }

  private void extend() {
    expires = System.currentTimeMillis() + patience.toMillis();
  }

  private boolean isDrivenBy(int viewer) {
    return state == State.OWNER && driver == viewer;
  }

  Optional<Picture> frameFor(int viewer) {
    return Optional.of(frame).filter(raw -> isDrivenBy(viewer) && !raw.equals(Picture.NONE));
  }

  ObjectNode toJson(int viewer) {
    ObjectNode json =
        Json.object()
            .put("state", state.name().toLowerCase(Locale.ROOT))
            .put("driving", isDrivenBy(viewer))
            .put("message", message)
            .put("expires", expires);
    return isDrivenBy(viewer) ? json.put("notice", notice).set("page", page) : json;
  }
}
