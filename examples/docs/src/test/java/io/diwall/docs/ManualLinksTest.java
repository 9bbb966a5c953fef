package io.diwall.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualLinksTest {
  private static final Pattern LINK = Pattern.compile("(?<=]\\()(?!https?:)[^)\\s]+");
  private static final Pattern MENTION =
      Pattern.compile("(?<![\\w/])docs/[\\w/.-]+\\.(md|json)(#[\\w-]+)?");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @Test
  void everyRelativeLinkAndAnchorResolves() throws IOException {
    var broken = new ArrayList<String>();
    for (Path page : Manual.pages()) {
      brokenLinks(page).forEach(link -> broken.add(Manual.name(page) + ": " + link));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void aMissingPageOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            "## 1. A `step`, then more\n[a](#1-a-step-then-more) [b](page.md#gone) ![c](gone.png)");

    assertThat(brokenLinks(page)).containsExactly("page.md#gone", "gone.png");
  }

  @Test
  void everyPageThatTheSourceNamesExists() throws IOException, IllegalAccessException {
    var named = new ArrayList<String>();
    for (Path source : Manual.sources()) {
      named.addAll(found(MENTION, Files.readString(source)));
    }
    for (var code : ErrorCodes.class.getFields()) {
      named.add(ErrorCodes.manualEntry((String) code.get(null)));
    }
    var broken = new ArrayList<String>();
    for (String path : named) {
      if (!resolves(Repository.file("README.md"), path)) {
        broken.add(path);
      }
    }
    assertThat(named).contains("docs/reference/vault-format.md");
    assertThat(broken).isEmpty();
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    var broken = new ArrayList<String>();
    for (String link : found(LINK, Manual.withoutCode(Files.readString(page)))) {
      if (!resolves(page, link)) {
        broken.add(link);
      }
    }
    return broken;
  }

  private static boolean resolves(Path from, String link) throws IOException {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1 || anchors(target).anyMatch(parts[1]::equals));
  }

  /** As GitHub makes them from the headings. */
  private static Stream<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Manual.withoutCode(Files.readString(page)))
        .results()
        .map(
            heading ->
                heading
                    .group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\w -]", "")
                    .replace(' ', '-'));
  }

  private static List<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group).toList();
  }
}
