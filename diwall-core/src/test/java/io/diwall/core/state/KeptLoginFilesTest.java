package io.diwall.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.support.Json;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Repository;
import io.diwall.internal.Urls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptLoginFilesTest {
  private static final String WIKI = "https://wiki.example.org";
  private static final String GIT = "https://git.example.org";

  @TempDir Path folder;
  private Vault vault;

  @BeforeEach
  void openTheFrozenVault() {
    vault = Diwall.openVault(sample("vault/v1.diwall"), "clé de test".toCharArray());
  }

  private static Path sample(String name) {
    return Repository.file("diwall-core/src/test/resources/io/diwall/core/" + name);
  }

  private static SavedLogin cookie(String origin, String value) {
    JsonNode cookie =
        Json.object()
            .put("name", "sid")
            .put("value", value)
            .put("domain", Urls.host(origin))
            .put("path", "/");
    return new SavedLogin(
        "",
        0,
        0,
        SavedLogin.storageStateOf(value.isEmpty() ? List.of() : List.of(cookie)),
        List.of(),
        List.of());
  }

  private List<String> keptValues(Path state) {
    return new KeptLoginFiles(vault, state)
        .resume(warning -> {}).cookies().stream()
            .map(cookie -> cookie.path("value").asText())
            .toList();
  }

  @Test
  void twoSessionsOnOneSiteKeepEachOthersLoginsAndALogoutEndsOnlyItsOwn() {
    var first = new KeptLoginFiles(vault, folder);
    var second = new KeptLoginFiles(vault, folder);
    first.keep(cookie(WIKI, "canary-wiki"), Map.of(WIKI, false));
    second.keep(cookie(GIT, "canary-git"), Map.of(GIT, false));
    first.keep(cookie(WIKI, "canary-renewed"), Map.of(WIKI, false));

    assertThat(keptValues(folder)).containsExactlyInAnyOrder("canary-renewed", "canary-git");
    assertThat(Evidence.text(folder)).doesNotContain("canary", "example.org");

    second.keep(cookie(GIT, ""), Map.of(GIT, false));
    assertThat(keptValues(folder)).containsExactly("canary-renewed");
  }

  @Test
  void onlyTheSitesOfALoginAreKeptAndEachCanBeForgotten() {
    var files = new KeptLoginFiles(vault, folder);
    files.keep(cookie("https://tracker.example", "id"), Map.of(WIKI, false));
    assertThat(keptValues(folder)).isEmpty();
    files.keep(cookie(GIT, "git"), Map.of(WIKI, false, GIT, true));

    assertThat(files.forget("https://other.example.org")).isFalse();
    assertThat(files.forget(GIT)).isTrue();

    assertThat(files.origins()).containsExactly(WIKI);
    assertThat(keptValues(folder)).isEmpty();
  }

  @Test
  void aDamagedFileIsReportedAndReplaced() throws IOException {
    new KeptLoginFiles(vault, folder).keep(cookie(WIKI, "old"), Map.of(WIKI, false));
    try (Stream<Path> files = Files.walk(folder)) {
      Files.writeString(
          files.filter(file -> file.toString().endsWith(".json")).findFirst().orElseThrow(), "{");
    }
    var warnings = new ArrayList<String>();
    var later = new KeptLoginFiles(vault, folder);

    assertThat(later.resume(warnings::add).cookies()).isEmpty();
    later.keep(cookie(WIKI, "new"), Map.of(WIKI, false));

    assertThat(warnings).singleElement().asString().contains("Log in there again");
    assertThat(keptValues(folder)).containsExactly("new");
  }

  @Test
  void theFrozenSampleIsRead() {
    assertThat(keptValues(sample("state/v1-kept"))).containsExactly("frozen");
  }

  @Test
  void aChangedPreferenceDoesNotUndoATokenThatAnotherSessionRenewed() {
    new KeptLoginFiles(vault, folder).keep(storage("old", "light"), Map.of(WIKI, false));
    var first = new KeptLoginFiles(vault, folder);
    var second = new KeptLoginFiles(vault, folder);
    Stream.of(first, second).forEach(files -> files.resume(warning -> {}));

    first.keep(storage("renewed", "light"), Map.of(WIKI, false));
    second.keep(storage("old", "dark"), Map.of(WIKI, false));

    assertThat(new KeptLoginFiles(vault, folder).resume(warning -> {}).storage())
        .isEqualTo(storage("renewed", "dark").storage());
  }

  private static SavedLogin storage(String token, String theme) {
    JsonNode origin =
        Evidence.json(
            "{'origin':'%s','localStorage':[['theme','%s'],['token','%s']],'sessionStorage':[],'indexedDB':[]}"
                .formatted(WIKI, theme, token)
                .replace('\'', '"'));
    return new SavedLogin(
        "", 0, 0, SavedLogin.storageStateOf(List.of()), List.of(origin), List.of());
  }
}
