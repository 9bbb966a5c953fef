package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A first setup is tried on the archive itself, by scripts/check-dist. */
@Tag("integration")
class SetupTest {
  @Test
  void aVaultThatExistsIsNeverGivenAnotherKeyOrReplaced(@TempDir Path folder) throws IOException {
    Home home = new Home(folder).withLogin("https://wiki.example", "alice", "Qv7kX2mZ9wTn");
    byte[] vault = Files.readAllBytes(home.vault());
    var shell = new Shell(folder);
    shell.environment.put("DIWALL_BROWSER", "no-such-browser");
    shell.environment.put("DIWALL_NTFY_TOKEN", "tk_not_for_the_configuration");

    Shell.Ended keyless = shell.run("setup");
    assertThat(keyless.exit() + keyless.out()).isEqualTo("42");
    assertThat(keyless.err()).contains("a new key would not open it", "--key-file");
    assertThat(folder.resolve(".config")).doesNotExist();

    Path wrong = shell.write("wrong", "another passphrase");
    assertThat(shell.run("setup --key-file wrong").exit()).isEqualTo(42);
    assertThat(wrong).hasContent("another passphrase");

    Path usual = shell.write(".config/diwall/key", "a key");
    assertThat(shell.run("vault list").out()).contains("set DIWALL_KEY_FILE to " + usual);

    Shell.Ended browserless = shell.run("setup --key-file key");
    assertThat(browserless.exit()).isEqualTo(3);
    assertThat(browserless.err()).contains("Kept the vault", "no executable at no-such-browser");
    assertThat(browserless.out()).contains(home.keyFile().toString(), home.vault().toString());
    assertThat(home.vault()).hasBinaryContent(vault);
    shell.assertNowhere("tk_not_for_the_configuration");
  }
}
