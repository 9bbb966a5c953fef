package io.diwall.core.platform;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks that no other user can put their own socket where clients look for ours. Whoever can
 * rename a folder or a symbolic link on the way there could.
 *
 * @param sharedWith the group that may use the socket, whose members are other users
 */
record SocketFolders(UserPrincipal user, @Nullable String sharedWith) {
  private static final int STICKY = 01000;
  private static final int GROUP_WRITES = 020;
  private static final int OTHERS_WRITE = 02;
  private static final int MAX_LINKS = 40;

  void check(Path folder) throws IOException {
    walk(folder.toAbsolutePath(), 0);
  }

  /** The folder must be private, since the socket inherits from it. */
  static void checkOnWindows(Path folder) throws IOException {
    try {
      AccessLists.requirePrivate(folder);
      for (Path way : List.of(folder.toAbsolutePath().normalize(), folder.toRealPath())) {
        for (Path above = way.getParent(); above != null; above = above.getParent()) {
          Optional<UserPrincipal> other = AccessLists.whoCanReplace(above);
          if (other.isPresent()) {
            throw SocketFile.refusal(
                other.get().getName()
                    + " could replace a socket below "
                    + above
                    + ". Choose a path in your user profile.");
          }
        }
      }
    } catch (Permissions.NotPrivate e) {
      throw SocketFile.refusal(
          "A socket is not safe in " + e.getFile() + ": " + e.getReason() + ".");
    }
  }

  /** Follows a path name by name, as the kernel does, and returns the folder that it leads to. */
  private Path walk(Path path, int links) throws IOException {
    if (links > MAX_LINKS) {
      throw new IOException("too many symbolic links");
    }
    Path here = requireNonNull(path.getRoot());
    checkFolder(here);
    for (Path name : path) {
      Path next = here.resolve(name).normalize();
      if (Files.isSymbolicLink(next)) {
        // Even in a sticky folder, a link's owner can replace it.
        if (othersCanWrite(here)) {
          checkOwner(next);
        }
        here = walk(here.resolve(Files.readSymbolicLink(next)), links + 1);
      } else {
        checkFolder(next);
        here = next;
      }
    }
    return here;
  }

  private void checkFolder(Path folder) throws IOException {
    checkOwner(folder);
    if (othersCanWrite(folder) && (mode(folder) & STICKY) == 0) {
      throw SocketFile.refusal(
          "Other users can write to "
              + folder
              + ", so they could replace a socket below it. Run chmod go-w on that folder, or"
              + " choose a path outside it.");
    }
  }

  private void checkOwner(Path path) throws IOException {
    if (!Files.getOwner(path, NOFOLLOW_LINKS).equals(user)
        && (int) Files.getAttribute(path, "unix:uid", NOFOLLOW_LINKS) != 0) {
      throw SocketFile.refusal(
          path
              + " is another user's, who could replace the socket. Choose a path whose folders and"
              + " links are all yours or root's.");
    }
  }

  private boolean othersCanWrite(Path folder) throws IOException {
    // Many systems give each user a group of the same name, and let it write to every new folder.
    String group = Files.readAttributes(folder, PosixFileAttributes.class).group().getName();
    boolean ownGroup = group.equals(user.getName()) && !group.equals(sharedWith);
    return (mode(folder) & (OTHERS_WRITE | (ownGroup ? 0 : GROUP_WRITES))) != 0;
  }

  private static int mode(Path folder) throws IOException {
    return (int) Files.getAttribute(folder, "unix:mode");
  }
}
