package io.diwall.core.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * All that a console shows, and the one lock over it. Runs change it and go on. Viewers fetch the
 * latest state when they are ready for it, so nothing queues up for a slow one.
 */
final class Board {
  private static final int MAX_ENDED = 20;

  private final List<WatchedSession> sessions = new ArrayList<>();
  private long version;
  private boolean closed;

  synchronized void add(WatchedSession session) {
    List<WatchedSession> ended = sessions.stream().filter(WatchedSession::hasEnded).toList();
    sessions.removeAll(ended.subList(0, Math.max(0, ended.size() - MAX_ENDED)));
    change(() -> sessions.add(session));
  }

  synchronized Optional<WatchedSession> find(Predicate<WatchedSession> wanted) {
    return sessions.stream().filter(wanted).findFirst();
  }

  synchronized void change(Runnable change) {
    change.run();
    version++;
    notifyAll();
  }

  synchronized long version() {
    return version;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  /** Every session in brief, and the steps of the chosen one. */
  synchronized ObjectNode state(String chosen, int viewer) {
    ObjectNode state = Json.object().put("now", System.currentTimeMillis());
    ArrayNode list = state.putArray("sessions");
    sessions.forEach(session -> list.add(session.toJson(session.hasId(chosen), viewer)));
    return state;
  }

  void close() {
    List<WatchedSession> open;
    synchronized (this) {
      change(() -> closed = true);
      open = List.copyOf(sessions);
    }
    open.stream().filter(session -> session.control().isOwners()).forEach(WatchedSession::stop);
  }
}
