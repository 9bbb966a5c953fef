package io.diwall.core.config;

import static io.diwall.core.testing.Refusals.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.core.platform.Os;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentTest {
  @TempDir Path home;

  private Environment with(String... pairs) {
    var variables = new HashMap<>(Map.of("HOME", home.toString()));
    for (int i = 0; i < pairs.length; i += 2) {
      variables.put(pairs[i], pairs[i + 1]);
    }
    return new Environment(variables);
  }

  private Path configure(String json) throws IOException {
    return Files.writeString(
        Files.createDirectories(home.resolve(".config/diwall")).resolve("diwall.conf"),
        json.replace('\'', '"'));
  }

  @Test
  void defaultsFollowXdgAndNameNoOutsideServer() {
    assertThat(with().journal(null))
        .isEqualTo(home.resolve(".local/state/diwall/operations.jsonl"));
    assertThat(with("XDG_STATE_HOME", "/state").runsDirectory())
        .isEqualTo(Path.of("/state/diwall/preuves"));
    assertThat(with("XDG_CACHE_HOME", "relative").cacheDirectory())
        .isEqualTo(home.resolve(".cache/diwall"));
    assertThat(with().secrets()).isEmpty();
    assertThat(with().ntfyServer()).isEmpty();
    assertThat(Environment.version()).matches("\\d+\\.\\d+\\.\\d+.*");
  }

  @Test
  void variablesBeatTheFileWhoseRelativePathsStartAtItsFolder() throws IOException {
    Path file =
        configure(
            "\uFEFF{'vault_dir':'secrets','journal':{'chemin':'~/ops.jsonl'},'ntfy':{'url':'https://a.example'}}");

    assertThat(with().secrets())
        .contains(new Environment.SecretsSetting(file.resolveSibling("secrets"), "conf:" + file));
    assertThat(with("DIWALL_SECRETS_DIR", "/s").secrets())
        .contains(new Environment.SecretsSetting(Path.of("/s"), "env:DIWALL_SECRETS_DIR"));
    assertThat(with().journal(null)).isEqualTo(home.resolve("ops.jsonl"));
    assertThat(with().journal(Path.of("/out"))).isEqualTo(Path.of("/out/operations.jsonl"));
    assertThat(with("DIWALL_JOURNAL", "/j").journal(Path.of("/out"))).isEqualTo(Path.of("/j"));
    assertThat(with("DIWALL_NTFY_URL", "https://b.example").ntfyServer())
        .contains("https://b.example");
  }

  @Test
  void capsAndRetentionAreRead() throws IOException {
    configure(
        "{'navigation':{'min_action_delay_ms':50,'max_pages_par_run':0},'preuves':{'retention_jours':7}}");
    Environment read = with();

    assertThat(List.of(read.actionDelay(), read.maxPages(), read.maxActions(), read.retention()))
        .containsExactly(
            Optional.of(Duration.ofMillis(50)),
            Optional.of(0),
            Optional.empty(),
            Optional.of(Duration.ofDays(7)));
  }

  @Test
  void aBadConfigurationIsReportedNotSkipped() throws IOException {
    refused(ErrorCodes.CONFIG_INVALID, () -> with("DIWALL_CONF", home + "/absent").secrets())
        .contains("absent", "does not exist");
    configure("{'navigation':{'max_pages_par_run':-1}}");
    refused(ErrorCodes.CONFIG_INVALID, () -> with().maxPages())
        .contains("navigation.max_pages_par_run");
    configure("{'secrets_dir':'s',}");
    refused(ErrorCodes.CONFIG_INVALID, () -> with().secrets()).contains("line 1", "extra comma");
    configure("\n");
    refused(ErrorCodes.CONFIG_INVALID, () -> with().secrets()).contains("it is empty");
  }

  @Test
  void aKeyWrittenWithItsDotCounts() throws IOException {
    configure("{'navigation.max_pages_par_run':7}");

    assertThat(with().maxPages()).hasValue(7);
  }

  @ParameterizedTest
  @CsvSource({
    "fr:en,de_DE.UTF-8,fr",
    "'',de_DE.UTF-8@euro,de-DE",
    "'',C.UTF-8,en-US",
    "'',POSIX,en-US"
  })
  void theLocaleIsALanguageTag(String language, String lang, String tag) {
    assertThat(with("LANGUAGE", language, "LANG", lang).locale()).isEqualTo(tag);
  }

  @ParameterizedTest
  @CsvSource({
    "WINDOWS,'',fr-CA,fr-CA",
    "MACOS,C.UTF-8,zh-Hant-TW,zh-TW",
    "MACOS,de_DE.UTF-8,fr-CA,de-DE",
    "LINUX,'',en,en-US"
  })
  void withoutVariablesTheLanguageIsTheSystems(Os os, String lang, String ofJava, String tag) {
    assertThat(with("LANG", lang).locale(os, Locale.forLanguageTag(ofJava))).isEqualTo(tag);
  }
}
