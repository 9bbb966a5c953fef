package io.diwall.core;

import io.diwall.DiwallException;
import io.diwall.core.platform.SocketFile;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A listening Unix domain socket that other users can neither reach nor replace. */
public final class PrivateSocket implements AutoCloseable {
  /** The longest path that Linux, macOS and Windows all take. */
  public static final int MAX_PATH_BYTES = SocketFile.MAX_PATH_BYTES;

  private final SocketFile file;

  private PrivateSocket(SocketFile file) {
    this.file = file;
  }

  /**
   * Listens at a path. The socket of a server that has ended is replaced.
   *
   * @param group a Unix group whose members may connect too
   * @throws DiwallException if the path is taken, or its folders are not safe
   */
  public static PrivateSocket listen(Path path, @Nullable String group) {
    return new PrivateSocket(SocketFile.create(path, group));
  }

  /** Returns the channel that accepts clients. */
  public ServerSocketChannel channel() {
    return file.channel;
  }

  /** Returns whether it took the place of a socket whose server had ended. */
  public boolean replacedStale() {
    return file.replacedStale;
  }

  /** Stops listening, and removes the file unless it has become another server's. */
  @Override
  public void close() {
    file.close();
  }
}
