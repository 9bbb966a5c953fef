package io.diwall.core.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.Action;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.Target;
import io.diwall.core.Diwall;
import io.diwall.core.testing.Owner;
import io.diwall.core.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the forms of a public set for which a model's login password would be a question.
 * docs/reference/measurements.md says where the set comes from.
 */
public final class SignInBench {
  private static final String MARK_THE_FIELD =
      """
      (() => {

        const field = [...document.querySelectorAll('input[type=password]')]
          .filter(each => each.offsetWidth > 1 && !each.disabled && !each.readOnly
            && each.checkVisibility({visibilityProperty: true, opacityProperty: true}))
          .find(each => each.dataset.manualScoring?.startsWith('password'));
        field?.classList.add('measured');
        return field !== undefined;
      })()
      """;

  private SignInBench() {}

  /** Takes a folder of forms. */
  public static void main(String[] args) throws IOException {
    List<Path> forms;
    try (Stream<Path> files = Files.list(Path.of(args[0]))) {
      forms = files.sorted().toList();
    }
    measure("sign-in forms", forms, "(?i)(?!.*sign[-_]?up).*(log|sign)[-_]?in.*\\.html");
    measure("sign-up forms", forms, "(?i).*sign[-_]?up.*\\.html");
  }

  private static void measure(String set, List<Path> forms, String names) throws IOException {
    var owner = new Owner();
    var asking = new ArrayList<String>();
    int total = 0;
    try (var site = new Site()) {
      var vault = Diwall.inMemoryVault();
      vault.put(site.origin(), "password", Secret.copyOf("Tn4-vX9q+Lm27".toCharArray()));
      try (Runner runner =
          Diwall.runner()
              .outputDirectory(Path.of("target/runs"))
              .allowOrigins(site.origin())
              .vault(vault)
              .approver(owner)
              .timeout(Duration.ofSeconds(3))
              .build()) {
        for (Path form : forms) {
          if (!form.getFileName().toString().matches(names)) {
            continue;
          }
          String html = new String(Files.readAllBytes(form), UTF_8);
          owner.reset();
          try (Session session =
              runner.open(
                  Scenario.at(DetectionBench.serve(site, html)),
                  RunOptions.defaults().captures(RunOptions.Captures.NONE).marks(false))) {
            if (session
                .perform(Action.evaluate(MARK_THE_FIELD))
                .value()
                .orElse("")
                .equals("true")) {
              boolean typed =
                  session
                      .asAgent()
                      .perform(Action.fillSecret(Target.css(".measured"), "password"))
                      .succeeded();
              total += typed || !owner.asked.isEmpty() ? 1 : 0;
              owner.asked.forEach(
                  question -> asking.add(form.getFileName() + ": " + question.rule()));
            }
          }
        }
      }
    }
    System.out.printf(
        "%s that ask: %d of %d.%n%s%n", set, asking.size(), total, String.join("\n", asking));
  }
}
