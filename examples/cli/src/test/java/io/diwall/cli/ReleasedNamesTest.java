package io.diwall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Names may be added. None that the release had may go without an upgrade step. */
@Tag("integration")
class ReleasedNamesTest {
  @TempDir Path folder;

  private static List<String> released(String list) throws IOException {
    return Files.readAllLines(Release.FILES.resolve(list + ".txt"));
  }

  @Test
  void commandsAndFlagsAreStillAcceptedOrTheChangelogGivesTheirName() throws IOException {
    // A line is a command and then a flag, which may since have been given an English name.
    var changelog = Files.readString(Repository.file("docs/changelog.md"));
    Map<String, String> renamed =
        Pattern.compile("`(--[a-z-]+)` \\| `(--[a-z-]+)`")
            .matcher(changelog)
            .results()
            .collect(Collectors.toMap(row -> row.group(1), row -> row.group(2)));
    assertThat(Names.flags())
        .containsAll(
            released("flags").stream()
                .map(
                    line ->
                        Stream.of(PythonFlags.inEnglish(line.split(" ", -1)))
                            .map(word -> renamed.getOrDefault(word, word))
                            .collect(Collectors.joining(" ")))
                .toList());
    assertThat(Repository.file("docs/reference/commands.md"))
        .content()
        .contains(
            PythonFlags.ENGLISH.entrySet().stream()
                .map(pair -> "`" + pair.getKey() + "` | `" + pair.getValue() + "`")
                .toList());
  }

  @Test
  void errorCodesKeepTheirSpellingAndExitStatus() throws Exception {
    assertThat(Names.errorCodes()).containsAll(released("error-codes"));
  }

  @ParameterizedTest
  @CsvSource({
    "watch, 1, mode_requis",
    "watch --comparer-pixel absent.png, 3, reference_introuvable",
    "watch --comparer-pixel ., 3, capture_manquante"
  })
  void theWatchCommandKeepsItsOwnCodes(String line, int exit, String code) throws IOException {
    new Shell(folder).run(line).failed(exit, code);
  }

  @Test
  void toolsKeepTheirArgumentsAndRequireNoNewOne() throws IOException {
    List<String> released = released("tools");
    Set<String> today = Names.tools(folder);

    assertThat(today).containsAll(released.stream().filter(line -> !isDemand(line)).toList());
    assertThat(today)
        .filteredOn(line -> isDemand(line) && released.contains(line.replaceFirst(" .*", "")))
        .isSubsetOf(released);
  }

  private static boolean isDemand(String line) {
    return line.contains(" requires ");
  }

  @Test
  void resultsKeepTheirKeys() throws IOException {
    Set<String> today = Names.resultKeys(folder);

    assertThat(today).containsAll(released("result-keys"));
    assertThat(Repository.file("docs/reference/results.md"))
        .content()
        .contains(
            today.stream()
                .filter(path -> !path.startsWith("journal"))
                .map(path -> "`" + path.replaceAll(".*\\.|\\[]", "") + "`")
                .toList());
  }
}
