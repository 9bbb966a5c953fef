package io.diwall.core;

import static java.util.Objects.requireNonNull;

import io.diwall.Toolbox;
import io.diwall.core.mcp.Service;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Offers a toolbox over the Model Context Protocol, one JSON message a line, as on standard input
 * and output. Thread-safe.
 *
 * <p>The client's user is asked Diwall's questions, beside the runner's own approvers. That needs a
 * toolbox whose session has not been opened yet.
 */
public final class McpServer implements AutoCloseable {
  /** The longest message that a client may send. */
  public static final int MAX_MESSAGE_BYTES = Service.MAX_MESSAGE_BYTES;

  private final Toolbox toolbox;
  private final Service service;
  private boolean elicits = true;
  private boolean started;

  McpServer(Toolbox toolbox) {
    this.toolbox = requireNonNull(toolbox, "toolbox");
    this.service = new Service(toolbox);
  }

  /**
   * Puts no question to a client, which leaves them to the runner's approvers. Use it when the
   * model can write to the stream itself, or the client answers forms without its user.
   *
   * @throws IllegalStateException if a client has been served already
   */
  public synchronized McpServer withoutElicitation() {
    if (started) {
      throw new IllegalStateException("Call withoutElicitation before serve.");
    }
    elicits = false;
    return this;
  }

  /**
   * Serves one client until {@code in} ends, and then cancels its calls that have no reply yet. It
   * closes neither stream, nor the toolbox. Nothing else may write to {@code out}, so keep your log
   * off standard output.
   *
   * <p>Several threads may each serve a client. All share the toolbox's session and its logins, and
   * their calls take turns.
   */
  public void serve(InputStream in, OutputStream out) {
    requireNonNull(in, "in");
    requireNonNull(out, "out");
    start();
    service.serve(in, out);
  }

  private synchronized void start() {
    if (elicits && !started) {
      toolbox.addApprover(service);
    }
    started = true;
  }

  /**
   * Cancels every client's calls, and those to come. A server whose clients have gone needs none.
   */
  @Override
  public void close() {
    service.close();
  }
}
