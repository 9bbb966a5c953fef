package io.diwall.core.junit;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunOptions;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Makes dynamic tests of scenario files, for a {@code @TestFactory} method to return. */
public final class ScenarioTests {
  private static final Pattern SCENARIO = Pattern.compile("(?i)[^._].*\\.(json|ya?ml)");

  private ScenarioTests() {}

  /**
   * Returns a test for each JSON or YAML file of a folder, by name. Subfolders and names that start
   * with {@code _} are left out, for sub-scenarios. A malformed file fails its own test alone.
   *
   * @throws DiwallException if the folder is missing or has no scenario
   */
  public static Stream<DynamicTest> in(Path folder, Runner runner) {
    return in(folder, runner, UnaryOperator.identity());
  }

  /** Like {@link #in(Path, Runner)}; {@code prepare} can give each scenario its parameters. */
  public static Stream<DynamicTest> in(
      Path folder, Runner runner, UnaryOperator<Scenario> prepare) {
    List<Path> files;
    try (Stream<Path> all = Files.list(folder)) {
      files =
          all.filter(
                  file ->
                      SCENARIO.matcher(file.getFileName().toString()).matches()
                          && !Files.isDirectory(file))
              .sorted()
              .toList();
    } catch (IOException e) {
      files = List.of();
    }
    if (files.isEmpty()) {
      throw new DiwallException(
          ErrorCodes.FILE_NOT_FOUND,
          "No .json or .yaml scenario can be read in "
              + folder.toAbsolutePath()
              + ". Check the path.");
    }
    return files.stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getFileName().toString(),
                    file.toUri(),
                    () -> play(runner, prepare.apply(Diwall.readScenario(file)), file)));
  }

  private static void play(Runner runner, Scenario scenario, Path file) throws Throwable {
    RunResult result =
        runner.run(
            scenario, RunOptions.defaults().tool("junit").named(file.getFileName().toString()));

    try {
      result.orThrow();
    } catch (DiwallException e) {
      throw Failures.translated(e, List.of(result.report()));
    }
  }
}
