package io.diwall.core.platform;

import static io.diwall.core.platform.WindowsDrive.allow;
import static java.nio.file.attribute.AclEntryFlag.FILE_INHERIT;
import static java.nio.file.attribute.AclEntryFlag.INHERIT_ONLY;
import static java.nio.file.attribute.AclEntryPermission.APPEND_DATA;
import static java.nio.file.attribute.AclEntryPermission.DELETE;
import static java.nio.file.attribute.AclEntryPermission.EXECUTE;
import static java.nio.file.attribute.AclEntryPermission.READ_DATA;
import static java.nio.file.attribute.AclEntryPermission.SYNCHRONIZE;
import static java.nio.file.attribute.AclEntryPermission.WRITE_DATA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.diwall.core.Diwall;
import io.diwall.core.PrivateSocket;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Windows and macOS, as far as an in-memory file system can stand for them. */
class OtherSystemsTest {
  /** A principal as Java has it on Windows. */
  private record Account(String name, String sid) implements UserPrincipal {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Account account && account.sid.equals(sid);
    }

    @Override
    public int hashCode() {
      return sid.hashCode();
    }
  }

  private static final UserPrincipal USERS = new Account("BUILTIN\\Users", "S-1-5-32-545");

  private final WindowsDrive drive = new WindowsDrive();
  private final Path profile = drive.files.getPath("C:\\Users\\Zoé");
  private final Path key = profile.resolve("key");

  @BeforeEach
  void makeAProfile() throws IOException {
    drive.asInAProfile(Files.createDirectories(profile));
    drive.asInAProfile(profile.getParent(), allow(USERS, Set.of(READ_DATA)));
    drive.asInAProfile(
        profile.getRoot(),
        allow(USERS, Set.of(APPEND_DATA)),
        allow(USERS, Set.of(DELETE, WRITE_DATA), INHERIT_ONLY, FILE_INHERIT));
    drive.asInAProfile(Files.writeString(key, "a passphrase\r\n"));
  }

  @AfterEach
  void unmount() throws IOException {
    drive.files.close();
  }

  @Test
  void aKeyInAProfileIsReadWhateverWindowsCallsItsAdministrators() throws IOException {
    var french = new Account("BUILTIN\\Administrateurs", "S-1-5-32-544");
    drive.asInAProfile(key, allow(french, Set.of(READ_DATA)));

    assertThat(new String(Diwall.readKeyFile(key))).isEqualTo("a passphrase");
  }

  @Test
  void aKeyOrSecretsFileThatAnotherUserCanReadOrOwnsIsRefused() throws IOException {
    drive.asInAProfile(key, allow(USERS, Set.of(READ_DATA)));
    assertThatThrownBy(() -> Diwall.readKeyFile(key))
        .hasMessageContainingAll("BUILTIN\\Users", "icacls \"C:\\Users\\Zoé\\key\" /inheritance:r");
    assertThatThrownBy(() -> Diwall.secretsFile(key).entries("https://a.example"))
        .hasMessageContaining("BUILTIN\\Users");

    Files.setOwner(drive.asInAProfile(key), drive.user("PC\\guest"));
    assertThatThrownBy(() -> Diwall.readKeyFile(key)).hasMessageContaining("PC\\guest");
  }

  @Test
  void aNewKeyAndItsFolderKeepNothingThatIsHandedDown() throws IOException {
    drive.handedDown.add(allow(USERS, Set.of(READ_DATA)));
    Path made = profile.resolve("diwall\\key");

    Diwall.createKeyFile(made);

    for (Path path : List.of(made, made.getParent())) {
      assertThat(Files.getFileAttributeView(path, AclFileAttributeView.class).getAcl())
          .map(AclEntry::principal)
          .containsExactly(drive.user(WindowsDrive.ME));
    }
    char[] first = Diwall.readKeyFile(made);
    assertThatThrownBy(() -> Diwall.createKeyFile(made)).hasMessageContaining("is in the way");
    assertThat(Diwall.readKeyFile(made)).hasSize(44).isEqualTo(first);
  }

  @Test
  void aDriveThatCannotKeepOthersOutGetsNoKeyAndGivesNone() throws IOException {
    drive.keepsLists = false;
    try (FileSystem bare = Jimfs.newFileSystem(Configuration.windows())) {
      for (Path file : List.of(key, Files.writeString(bare.getPath("C:\\key"), "words"))) {
        Path other = file.resolveSibling("other");
        assertThatThrownBy(() -> Diwall.readKeyFile(file)).hasMessageContaining("cannot keep");
        assertThatThrownBy(() -> Diwall.createKeyFile(other)).hasMessageContaining("cannot keep");
        assertThat(other).doesNotExist();
      }
    }
  }

  @Test
  void aSocketNeedsAPrivateFolderThatNobodyElseCanRename() throws IOException {
    Path socket = profile.resolve("diwall.sock");
    drive.asInAProfile(profile, allow(drive.user("S-1-15-3-1"), Set.of(SYNCHRONIZE, EXECUTE)));
    SocketFolders.checkOnWindows(profile);
    assertThatThrownBy(() -> PrivateSocket.listen(key, null)).hasMessageContaining("not a socket");
    assertThatThrownBy(() -> PrivateSocket.listen(socket, "Users")).hasMessageContaining("group");

    drive.asInAProfile(profile.getParent(), allow(USERS, Set.of(DELETE)));
    assertThatThrownBy(() -> PrivateSocket.listen(socket, null))
        .hasMessageContaining("BUILTIN\\Users could replace a socket below C:\\Users.");
    drive.asInAProfile(profile, allow(USERS, Set.of(WRITE_DATA), INHERIT_ONLY, FILE_INHERIT));
    assertThatThrownBy(() -> PrivateSocket.listen(socket, null)).hasMessageContaining("icacls");
  }

  @Test
  void aBrowserIsLookedForWhereWindowsPutsIt() {
    var variables = Map.of("ProgramFiles", "C:\\Program Files", "LocalAppData", "C:\\Local");

    assertThat(Os.WINDOWS.browsers(drive.files, variables))
        .map(Path::toString)
        .contains("C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe");
    assertThat(Os.WINDOWS.playwrightCaches(profile, variables))
        .map(Path::toString)
        .containsExactly("C:\\Local\\ms-playwright");
  }

  @ParameterizedTest
  @CsvSource({
    "macfuse, /Users/me/cipher, true",
    "macfuse, cryfs@/Users/me/box, true",
    "osxfuse, encfs@osxfuse0, true",
    "macfuse, /Users/me, false",
    "macfuse, me@server:/home, false",
    "macfuse, encfs@server:/home, false",
    "macfuse, rclone@macfuse1, false",
    "apfs, /Users/me/cipher, false",
    "fuse.gocryptfs, /home/me/cipher, true",
    "fuse.sshfs, encfs, false"
  })
  void aFuseMountIsEncryptedOnlyIfItsProgramEncrypts(String type, String source, boolean encrypts)
      throws IOException {
    try (FileSystem mac = Jimfs.newFileSystem(Configuration.osX())) {
      Path cipher = Files.createDirectories(mac.getPath("/Users/me/cipher"));
      Files.createFile(cipher.resolve("gocryptfs.conf"));

      assertThat(Mounts.encrypts(type, source, mac.getPath("/Volumes/x"))).isEqualTo(encrypts);
    }
  }
}
