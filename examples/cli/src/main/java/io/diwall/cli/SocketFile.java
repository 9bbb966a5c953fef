package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static java.util.Objects.requireNonNullElse;

import io.diwall.ErrorCodes;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A listening Unix socket that has its final permissions before anyone can reach it. */
final class SocketFile implements AutoCloseable {
  /** What Linux and macOS both take. */
  private static final int MAX_PATH_BYTES = 102;

  private static final int TYPE = 0170000;
  private static final int SOCKET = 0140000;

  final ServerSocketChannel channel;
  private final Path path;
  private final Object identity;

  private SocketFile(ServerSocketChannel channel, Path path) throws IOException {
    this.channel = channel;
    this.path = path;
    identity = identity(path);
  }

  static SocketFile create(Path path, @Nullable String group) {
    Path folder = requireNonNullElse(path.getParent(), Path.of("."));
    // A socket is born with the umask's permissions, so it is born where nobody else can look.
    Path nursery =
        folder.resolve("." + HexFormat.of().toHexDigits(new SecureRandom().nextInt(), 6));
    Path newborn = nursery.resolve("s");
    if (tooLong(path) || tooLong(newborn)) {
      throw refusal("The path " + path + " is too long for a socket. Choose a shorter one.");
    } else if (!Files.isDirectory(folder)) {
      throw refusal("There is no folder " + folder + " for the socket. Create it first.");
    }
    try {
      Files.createDirectory(nursery, asFileAttribute(fromString("rwx------")));
      try {
        new SocketFolders(Files.getOwner(nursery), group).check(folder);
        makeRoom(path);
        var channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        channel.bind(UnixDomainSocketAddress.of(newborn));
        if (group != null) {
          share(newborn, group);
        }
        Files.setPosixFilePermissions(
            newborn, fromString(group == null ? "rw-------" : "rw-rw----"));
        // Unlike a rename, a link cannot replace the socket of a server that started meanwhile.
        return new SocketFile(channel, Files.createLink(path, newborn));
      } finally {
        Files.deleteIfExists(newborn);
        Files.delete(nursery);
      }
    } catch (FileAlreadyExistsException e) {
      throw taken(path);
    } catch (IOException e) {
      throw refusal(
          "No socket can be created at " + path + ". Choose a local folder that you can write to.");
    } catch (UnsupportedOperationException e) {
      throw refusal("This system has no Unix permissions to protect a socket. Use diwall mcp.");
    }
  }

  static boolean tooLong(Path path) {
    return path.toString().getBytes(UTF_8).length > MAX_PATH_BYTES;
  }

  private static void makeRoom(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return;
    } else if (((int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & TYPE) != SOCKET) {
      throw refusal(path + " is not a socket, and was left as it is. Choose another path.");
    }
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(path)).close();
    } catch (ConnectException nobodyListens) {
      Files.delete(path);
      Output.note("Removed the stale socket " + path + ": its server had ended.");
      return;
    } catch (IOException notOurs) {
      throw refusal("The socket " + path + " is another user's. Choose another path.");
    }
    throw taken(path);
  }

  private static void share(Path socket, String group) {
    try {
      Files.getFileAttributeView(socket, PosixFileAttributeView.class)
          .setGroup(
              socket
                  .getFileSystem()
                  .getUserPrincipalLookupService()
                  .lookupPrincipalByGroupName(group));
    } catch (UserPrincipalNotFoundException e) {
      throw refusal("There is no group " + group + ". Create it with groupadd, or name another.");
    } catch (IOException e) {
      throw refusal(
          "The socket cannot be given to " + group + ". Add the server's user to that group.");
    }
  }

  private static Refusal taken(Path path) {
    return refusal(
        "A server is already listening at " + path + ". Use it, stop it, or choose another path.");
  }

  static Refusal refusal(String message) {
    return new Refusal(ErrorCodes.PATH_REFUSED, 2, message);
  }

  private static Object identity(Path path) throws IOException {
    return Files.getAttribute(path, "unix:ino", NOFOLLOW_LINKS);
  }

  /** Removes the file, unless it has become another server's. */
  void remove() {
    try {
      if (identity.equals(identity(path))) {
        Files.delete(path);
      }
    } catch (IOException alreadyGone) {
      // If not, the next server finds it stale.
    }
  }

  @Override
  public void close() {
    remove();
    try {
      channel.close();
    } catch (IOException e) {
      // The process is ending.
    }
  }
}
