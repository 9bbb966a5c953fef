package io.diwall.core.platform;

import static java.nio.file.attribute.AclEntryFlag.DIRECTORY_INHERIT;
import static java.nio.file.attribute.AclEntryFlag.FILE_INHERIT;
import static java.nio.file.attribute.AclEntryFlag.INHERIT_ONLY;
import static java.nio.file.attribute.AclEntryPermission.DELETE;
import static java.nio.file.attribute.AclEntryPermission.DELETE_CHILD;
import static java.nio.file.attribute.AclEntryPermission.EXECUTE;
import static java.nio.file.attribute.AclEntryPermission.READ_ACL;
import static java.nio.file.attribute.AclEntryPermission.READ_ATTRIBUTES;
import static java.nio.file.attribute.AclEntryPermission.SYNCHRONIZE;
import static java.nio.file.attribute.AclEntryPermission.WRITE_ACL;
import static java.nio.file.attribute.AclEntryPermission.WRITE_OWNER;

import io.diwall.core.platform.Permissions.NotPrivate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.UserPrincipal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Who may use a file on Windows. */
final class AccessLists {
  /** Like root, these can read any file anyway, or stand for its owner. By name and by SID. */
  private static final Map<String, String> TRUSTED =
      Map.of(
          "NT AUTHORITY\\SYSTEM", "S-1-5-18",
          "BUILTIN\\Administrators", "S-1-5-32-544",
          "\\CREATOR OWNER", "S-1-3-0",
          "\\OWNER RIGHTS", "S-1-3-4",
          "NT SERVICE\\TrustedInstaller",
              "S-1-5-80-956008885-3418522649-1831038044-1853292631-2271478464");

  /** Windows lets apps pass through a user profile, which shows them no content. */
  private static final Set<AclEntryPermission> HARMLESS =
      EnumSet.of(SYNCHRONIZE, EXECUTE, READ_ATTRIBUTES, READ_ACL);

  private record Attribute(String name, List<AclEntry> value)
      implements FileAttribute<List<AclEntry>> {}

  private AccessLists() {}

  static FileAttribute<?> forNew(Path path, boolean folder) throws IOException {
    view(path);
    return new Attribute("acl:acl", ownerOnly(path, folder));
  }

  static void restrict(Path path) throws IOException {
    view(path).setAcl(ownerOnly(path, Files.isDirectory(path)));
    requirePrivate(path);
  }

  /** Of a folder, this holds for what it hands down too. */
  static void requirePrivate(Path path) throws IOException {
    Optional<UserPrincipal> stranger =
        stranger(path, entry -> !HARMLESS.containsAll(entry.permissions()));
    if (stranger.isPresent()) {
      throw new NotPrivate(
          path,
          "%s has access to it; run icacls \"%s\" /reset, then icacls \"%2$s\" /inheritance:r /grant:r \"%s:%sF\""
              .formatted(
                  stranger.get().getName(),
                  path,
                  user(path).getName(),
                  Files.isDirectory(path) ? "(OI)(CI)" : ""));
    }
  }

  /** Returns another user who could rename the folder, or one in it, and so put their own there. */
  static Optional<UserPrincipal> whoCanReplace(Path folder) throws IOException {
    Set<AclEntryPermission> enough = EnumSet.of(DELETE_CHILD, WRITE_ACL, WRITE_OWNER);
    if (folder.getParent() != null) {
      enough.add(DELETE);
    }
    return stranger(
        folder,
        entry ->
            !entry.flags().contains(INHERIT_ONLY)
                && !Collections.disjoint(entry.permissions(), enough));
  }

  private static Optional<UserPrincipal> stranger(Path path, Predicate<AclEntry> matters)
      throws IOException {
    AclFileAttributeView view = view(path);
    List<AclEntry> entries = view.getAcl();
    // Java gives the same for no list at all, which lets everyone in.
    if (entries.isEmpty()) {
      throw unknowable(path);
    }
    UserPrincipal user = user(path);
    UserPrincipal owner = view.getOwner();
    if (!isTrusted(owner, user)) {
      throw new NotPrivate(path, "it is " + owner.getName() + "'s; use one of your own");
    }
    return entries.stream()
        .filter(entry -> entry.type() == AclEntryType.ALLOW && matters.test(entry))
        .map(AclEntry::principal)
        .filter(principal -> !isTrusted(principal, user))
        .findFirst();
  }

  /** Windows translates these names. Java shows a principal's SID only as its hash code. */
  private static boolean isTrusted(UserPrincipal principal, UserPrincipal user) {
    return principal.equals(user)
        || TRUSTED.containsKey(principal.getName())
        || TRUSTED.values().stream().anyMatch(sid -> sid.hashCode() == principal.hashCode());
  }

  private static List<AclEntry> ownerOnly(Path path, boolean folder) throws IOException {
    return List.of(
        AclEntry.newBuilder()
            .setType(AclEntryType.ALLOW)
            .setPrincipal(user(path))
            .setPermissions(EnumSet.allOf(AclEntryPermission.class))
            .setFlags(folder ? Set.of(FILE_INHERIT, DIRECTORY_INHERIT) : Set.of())
            .build());
  }

  private static UserPrincipal user(Path path) throws IOException {
    return path.getFileSystem()
        .getUserPrincipalLookupService()
        .lookupPrincipalByName(System.getProperty("user.name"));
  }

  private static AclFileAttributeView view(Path path) throws NotPrivate {
    return Optional.ofNullable(Files.getFileAttributeView(path, AclFileAttributeView.class))
        .orElseThrow(() -> unknowable(path));
  }

  private static NotPrivate unknowable(Path path) {
    return new NotPrivate(
        path, "its drive cannot keep other users out; use a folder in your user profile");
  }
}
