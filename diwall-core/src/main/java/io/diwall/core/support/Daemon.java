package io.diwall.core.support;

/** Threads that keep no JVM from ending. */
public final class Daemon {
  private Daemon() {}

  public static Thread of(String name, Runnable work) {
    var thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
