package io.diwall.core.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static java.util.Objects.requireNonNullElse;

import io.diwall.DiwallException;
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
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A listening Unix socket that has its final permissions before anyone can reach it. */
public final class SocketFile implements AutoCloseable {
  public static final int MAX_PATH_BYTES = 102;

  private static final int TYPE = 0170000;
  private static final int SOCKET = 0140000;

  public final ServerSocketChannel channel;
  public final boolean replacedStale;
  private final Path path;
  private final Object identity;

  private SocketFile(ServerSocketChannel channel, Path path, boolean replacedStale)
      throws IOException {
    this.channel = channel;
    this.replacedStale = replacedStale;
    this.path = path;
    identity = identity(path);
  }

  public static SocketFile create(Path path, @Nullable String group) {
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
      if (!Permissions.hasModes(path)) {
        return createOnWindows(path, folder, group);
      }
      Files.createDirectory(nursery, asFileAttribute(fromString("rwx------")));
      try {
        new SocketFolders(Files.getOwner(nursery), group).check(folder);
        boolean stale = makeRoom(path);
        var channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        channel.bind(UnixDomainSocketAddress.of(newborn));
        if (group != null) {
          share(newborn, group);
        }
        Files.setPosixFilePermissions(
            newborn, fromString(group == null ? "rw-------" : "rw-rw----"));
        // Unlike a rename, a link cannot replace the socket of a server that started meanwhile.
        return new SocketFile(channel, Files.createLink(path, newborn), stale);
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
      throw refusal("This system has no Unix domain sockets. Use diwall mcp.");
    }
  }

  /** A socket there takes its permissions from its folder. */
  private static SocketFile createOnWindows(Path path, Path folder, @Nullable String group)
      throws IOException {
    if (group != null) {
      throw refusal("A socket cannot be shared with a group on Windows. Leave the group out.");
    }
    SocketFolders.checkOnWindows(folder);
    boolean stale = makeRoom(path);
    var channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      return new SocketFile(channel.bind(UnixDomainSocketAddress.of(path)), path, stale);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static boolean tooLong(Path path) {
    return path.toString().getBytes(UTF_8).length > MAX_PATH_BYTES;
  }

  /** Returns whether a stale socket was removed. */
  private static boolean makeRoom(Path path) throws IOException {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      return false;
    } else if (!isSocket(path)) {
      throw refusal(path + " is not a socket, and was left as it is. Choose another path.");
    }
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(path)).close();
    } catch (ConnectException nobodyListens) {
      Files.delete(path);
      return true;
    } catch (IOException notOurs) {
      throw refusal("The socket " + path + " is another user's. Choose another path.");
    }
    throw taken(path);
  }

  private static boolean isSocket(Path path) throws IOException {
    if (Permissions.hasModes(path)) {
      return ((int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & TYPE) == SOCKET;
    }
    var file = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    return file.isOther() && !file.isDirectory() && file.size() == 0;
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

  private static DiwallException taken(Path path) {
    return refusal(
        "A server is already listening at " + path + ". Use it, stop it, or choose another path.");
  }

  static DiwallException refusal(String message) {
    return new DiwallException(ErrorCodes.PATH_REFUSED, message);
  }

  private static Object identity(Path path) throws IOException {
    return Files.getAttribute(
        path, Permissions.hasModes(path) ? "unix:ino" : "creationTime", NOFOLLOW_LINKS);
  }

  /** Removes the file, unless it has become another server's. */
  private void remove() {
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
