package io.diwall.cli;

/** Threads that do not keep a server alive. */
final class Daemons {
  private Daemons() {}

  static Thread create(String name, Runnable work) {
    var thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
