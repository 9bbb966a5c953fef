package io.diwall.core.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.ErrorCodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads every fault in the source, since no test could provoke them all. */
class ModelAdviceTest {
  private static final Path CORE = Path.of("src/main/java/io/diwall/core");
  private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
  private static final Pattern FAULT =
      Pattern.compile("new Fault\\(\\s*ErrorCodes\\.(\\w+),((?:" + STRING + "|[^;\"]++)*+);");

  /** A Java name, a flag, a variable, a key of a scenario, or a setting to raise. */
  private static final Pattern FOR_A_HOST =
      Pattern.compile("\\b[a-z]+[A-Z]\\w+|--\\w|DIWALL_|\\b[a-z]+(_[a-z]+)+|[Rr]aise ");

  private static final Pattern OF_A_TOOL =
      Pattern.compile("(list|fill|store)_secrets?|http_credentials|exceptionDetails|className");

  /** No tool call leads to their faults. */
  private static final Pattern EXEMPT =
      Pattern.compile(
          ".*/(wire|syntax|rules|junit|journal|vault)/.*|.*/(ScenarioPlayer|Checkpoints|Parameters|FirstPage)\\.java");

  @Test
  void adviceThatNamesWhatOnlyAHostCanCallIsReplacedForAModel() throws Exception {
    var forHosts = new ArrayList<String>();
    var unreplaced = new ArrayList<String>();
    for (Path file : sources()) {
      Matcher fault = FAULT.matcher(Files.readString(file));
      while (fault.find()) {
        String code = (String) ErrorCodes.class.getField(fault.group(1)).get(null);
        String words =
            Pattern.compile(STRING)
                .matcher(fault.group(2))
                .results()
                .map(MatchResult::group)
                .collect(Collectors.joining());
        if (FOR_A_HOST.matcher(OF_A_TOOL.matcher(words).replaceAll("")).find()) {
          forHosts.add(code);
          // The model must pass on word for word what the owner has to install.
          if (!ModelAdvice.BY_CODE.containsKey(code)
              && !code.equals(ErrorCodes.DEPENDENCY_MISSING)) {
            unreplaced.add(file.getFileName() + ": " + words);
          }
        }
      }
    }

    assertThat(forHosts).contains(ErrorCodes.PLAINTEXT_SECRET, ErrorCodes.DIALOG_OPEN);
    assertThat(unreplaced).isEmpty();
  }

  private static List<Path> sources() throws IOException {
    try (Stream<Path> files = Files.walk(CORE)) {
      return files
          .filter(
              file ->
                  file.toString().endsWith(".java") && !EXEMPT.matcher(file.toString()).matches())
          .toList();
    }
  }
}
