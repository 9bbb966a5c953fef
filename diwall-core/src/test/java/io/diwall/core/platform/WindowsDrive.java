package io.diwall.core.platform;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.jimfs.AttributeProvider;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.File;
import com.google.common.jimfs.FileLookup;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Access lists for an in-memory drive C:. Unlike Jimfs's own, and like Windows, it takes a list for
 * a new file, and adds to it what the folder hands down.
 */
final class WindowsDrive extends AttributeProvider {
  static final String ME = System.getProperty("user.name");

  final List<AclEntry> handedDown = new ArrayList<>();
  final FileSystem files =
      Jimfs.newFileSystem(
          Configuration.windows().toBuilder()
              .setAttributeViews("basic", "owner")
              .addAttributeProvider(this)
              .setDefaultAttributeValue("owner:owner", ME)
              .build());

  /** FAT takes a list without complaint, and keeps none. */
  boolean keepsLists = true;

  UserPrincipal user(String name) throws IOException {
    return files.getUserPrincipalLookupService().lookupPrincipalByName(name);
  }

  static AclEntry allow(UserPrincipal who, Set<AclEntryPermission> what, AclEntryFlag... flags) {
    return AclEntry.newBuilder()
        .setType(AclEntryType.ALLOW)
        .setPrincipal(who)
        .setPermissions(what)
        .setFlags(flags)
        .build();
  }

  /** Gives a file the list that all in a user's profile have, and some more entries. */
  Path asInAProfile(Path path, AclEntry... more) throws IOException {
    var entries = new ArrayList<>(List.of(more));
    for (String name : List.of(ME, "NT AUTHORITY\\SYSTEM", "BUILTIN\\Administrators")) {
      entries.add(allow(user(name), EnumSet.allOf(AclEntryPermission.class)));
    }
    return Files.setAttribute(path, "acl:acl", entries);
  }

  @Override
  public String name() {
    return "acl";
  }

  @Override
  public ImmutableSet<String> inherits() {
    return ImmutableSet.of("owner");
  }

  @Override
  public ImmutableSet<String> fixedAttributes() {
    return ImmutableSet.of("acl");
  }

  @Override
  public Class<AclFileAttributeView> viewType() {
    return AclFileAttributeView.class;
  }

  @Override
  public List<AclEntry> get(File file, String attribute) {
    return keepsLists && file.getAttribute("acl", "acl") instanceof List<?> entries
        ? entries.stream().map(AclEntry.class::cast).toList()
        : List.of();
  }

  @Override
  public void set(File file, String view, String attribute, Object value, boolean create) {
    var entries = new ArrayList<Object>((List<?>) value);
    entries.addAll(create ? handedDown : List.of());
    file.setAttribute("acl", "acl", entries);
  }

  @Override
  public AclFileAttributeView view(FileLookup file, ImmutableMap<String, FileAttributeView> views) {
    var owner = (FileOwnerAttributeView) views.get("owner");
    return new AclFileAttributeView() {
      @Override
      public String name() {
        return "acl";
      }

      @Override
      public List<AclEntry> getAcl() throws IOException {
        return get(file.lookup(), "acl");
      }

      @Override
      public void setAcl(List<AclEntry> acl) throws IOException {
        set(file.lookup(), "acl", "acl", acl, false);
      }

      @Override
      public UserPrincipal getOwner() throws IOException {
        return owner.getOwner();
      }

      @Override
      public void setOwner(UserPrincipal user) throws IOException {
        owner.setOwner(user);
      }
    };
  }
}
