package io.diwall.core.console;

import com.sun.net.httpserver.HttpServer;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.OwnerConsole;
import io.diwall.core.support.Daemon;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The console's server, on loopback. */
public final class ConsoleServer implements OwnerConsole {
  private final HttpServer server;
  private final Duration patience;
  private final Entrance entrance;
  private final Routes routes;
  private final Board board = new Board();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> Daemon.of("diwall-console", work));

  private ConsoleServer(HttpServer server, Duration patience, Path linkFolder) {
    int port = server.getAddress().getPort();
    this.server = server;
    this.patience = patience;
    this.entrance = new Entrance(port, new LinkFile(linkFolder, port));
    this.routes = new Routes(entrance, board);
    server.setExecutor(threads);
    server.createContext("/", routes);
    server.start();
  }

  public static OwnerConsole start(int port, Duration patience, Path linkFolder) {
    HttpServer server;
    try {
      server =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
    } catch (IOException e) {
      throw new DiwallException(
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          "The console cannot listen on port " + port + ": " + e.getMessage() + ". Take another.");
    }
    try {
      return new ConsoleServer(server, patience, linkFolder);
    } catch (DiwallException e) {
      server.stop(0);
      throw e;
    }
  }

  /** A place for one run, which is not listed until it begins. */
  public WatchedSession newSession() {
    return new WatchedSession(board, patience);
  }

  @Override
  public URI link() {
    return entrance.link();
  }

  @Override
  public synchronized void close() {
    if (board.isClosed()) {
      return;
    }
    entrance.close();
    board.close();
    try {
      routes.awaitStreams();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.shutdownNow();
    server.stop(0);
  }

  /** Without the link, which is a credential. */
  @Override
  public String toString() {
    return "Console on port " + server.getAddress().getPort();
  }
}
