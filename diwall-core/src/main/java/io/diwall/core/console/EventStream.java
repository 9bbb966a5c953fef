package io.diwall.core.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.core.support.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** Sends one viewer the latest state and picture, as server-sent events, until either side ends. */
final class EventStream {
  /** Only a write tells that a viewer has gone, and only a read tells them that we have. */
  private static final long HEARTBEAT_MILLIS = 3_000;

  private final Board board;
  private final String chosen;
  private final int viewer;
  private final Optional<WatchedSession> session;
  private long versionSent = -1;
  private Picture pictureSent = Picture.NONE;

  EventStream(Board board, String chosen, int viewer) {
    this.board = board;
    this.chosen = chosen;
    this.viewer = viewer;
    this.session = board.find(each -> each.hasId(chosen));
  }

  void serve(OutputStream out) throws IOException, InterruptedException {
    session.ifPresent(watched -> watched.viewers.incrementAndGet());
    try {
      boolean last = false;
      while (!last) {
        last = sendNext(out);
      }
    } finally {
      session.ifPresent(watched -> watched.viewers.decrementAndGet());
    }
  }

  /** Writes outside the lock. Returns whether the console has closed. */
  private boolean sendNext(OutputStream out) throws IOException, InterruptedException {
    Object state = null;
    Picture picture;
    boolean closed;
    synchronized (board) {
      Deadline beat = Deadline.inMillis(HEARTBEAT_MILLIS);
      while (board.version() == versionSent && picture().equals(pictureSent) && !beat.passed()) {
        board.wait(beat.millisLeft() + 1);
      }
      if (board.version() != versionSent) {
        versionSent = board.version();
        state = board.state(chosen, viewer);
      }
      picture = picture();
      closed = board.isClosed();
    }
    send(out, state == null ? "beat" : "state", state == null ? "" : state.toString());
    if (!picture.equals(pictureSent)) {
      pictureSent = picture;
      send(out, "picture", picture.dataUrl());
    }
    if (closed) {
      send(out, "closed", "");
    }
    out.flush();
    return closed;
  }

  private Picture picture() {
    return session.map(watched -> watched.pictureFor(viewer)).orElse(Picture.NONE);
  }

  private static void send(OutputStream out, String event, String line) throws IOException {
    out.write(("event: " + event + "\ndata: " + line + "\n\n").getBytes(UTF_8));
  }
}
