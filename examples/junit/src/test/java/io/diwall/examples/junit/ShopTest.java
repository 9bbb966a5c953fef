package io.diwall.examples.junit;

import static io.diwall.Target.css;
import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;

import io.diwall.Action;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Session;
import io.diwall.Watch;
import io.diwall.Watcher;
import io.diwall.core.junit.DiwallTest;
import io.diwall.core.junit.ScenarioTests;
import io.diwall.watch.Watchers;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

@DiwallTest(ShopSetup.class)
@Tag("integration")
class ShopTest {
  @Test
  void aVisitorMustLogIn(Runner runner) {
    runner
        .run(
            Scenario.at(ShopSetup.url())
                .expectVisible(label("Password"))
                .expectHidden(text("Your order")))
        .orThrow();
  }

  @Test
  void theTotalFollowsTheOrder(Session session) {
    session.perform(Action.click(role("button", "Add a lamp"))).orThrow();

    // The page updates a moment later; the expectation waits for it.
    session.perform(Action.expectText(css("#total"), "18 €")).orThrow();
  }

  @TestFactory
  Stream<DynamicTest> scenarioFiles(Runner runner) {
    return ScenarioTests.in(
        Path.of("src/test/scenarios"), runner, file -> file.startingAt(ShopSetup.url()));
  }

  @Test
  void theLoginPageLooksLikeItsReference(Runner runner, @TempDir Path references) {
    Watcher watcher = Watchers.builder(runner).references(references).build();
    Watch login = Watch.of(ShopSetup.url()).storedAs("login");
    // A real project commits its references. This one must pass with any machine's fonts.
    watcher.saveReference(login).orThrow();

    watcher.assertLooksLikeReference(login);
  }
}
