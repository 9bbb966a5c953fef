package io.diwall.core.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketFoldersTest {
  @TempDir Path top;

  private Path folder(String name, int mode) throws IOException {
    return Files.setAttribute(Files.createDirectory(top.resolve(name)), "unix:mode", mode);
  }

  private void assertListens(String name) {
    try (SocketFile socket = SocketFile.create(top.resolve(name), null)) {
      assertThat(socket.channel.isOpen()).isTrue();
    }
  }

  private void assertRefused(String name, Path culprit, String fix) {
    assertThatThrownBy(() -> SocketFile.create(top.resolve(name), null))
        .hasMessageContainingAll(culprit.getFileName().toString(), fix);
    assertThat(top.resolve(name)).doesNotExist();
  }

  @Test
  void aFolderAboveThatOthersCanWriteToIsRefusedUnlessItIsSticky() throws IOException {
    Path open = folder("open", 0777);
    folder("open/a", 0700);
    folder("open/a/b", 0700);
    assertRefused("open/a/b/s", open, "chmod go-w");

    Files.setAttribute(open, "unix:mode", 01777);
    assertListens("open/a/b/s");
    assertListens("open/s");
  }

  @Test
  void bothEndsOfASymbolicLinkAreChecked() throws IOException {
    Path open = folder("open", 0777);
    Path safe = folder("safe", 0700);
    folder("open/own", 0700);
    Files.createSymbolicLink(open.resolve("out"), safe);
    Files.createSymbolicLink(safe.resolve("in"), Path.of("../open/own"));
    Files.createSymbolicLink(safe.resolve("through"), open.resolve("out"));
    Files.createSymbolicLink(top.resolve("short"), Path.of("safe"));

    assertRefused("open/out/s", open, "chmod go-w");
    assertRefused("safe/in/s", open, "chmod go-w");
    assertRefused("safe/through/s", open, "chmod go-w");
    assertListens("short/s");
  }

  @Test
  void anotherUsersFolderOrLinkOnTheWayIsRefused() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "Only root can be two users.");
    Path sticky = folder("sticky", 01777);
    Path theirs = Files.setAttribute(folder("sticky/theirs", 0755), "unix:uid", 1);
    folder("sticky/theirs/own", 0700);
    Path link = Files.createSymbolicLink(sticky.resolve("link"), folder("safe", 0700));
    assertListens("sticky/link/s");
    Files.setAttribute(link, "unix:uid", 1, LinkOption.NOFOLLOW_LINKS);

    assertRefused("sticky/theirs/own/s", theirs, "another user's");
    assertRefused("sticky/link/s", link, "another user's");
  }
}
