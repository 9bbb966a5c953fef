package io.diwall.core;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static io.diwall.core.ArchitectureTest.CODE;
import static io.diwall.core.ArchitectureTest.onlyUsedFrom;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.text.ScriptValue;
import io.diwall.core.guard.text.SelectorWords;
import io.diwall.core.handlers.Outcome;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.capture.Camera;
import io.diwall.core.page.secrets.HttpLogins;
import io.diwall.core.page.secrets.MailedLinks;
import io.diwall.core.page.secrets.Passkeys;
import io.diwall.core.page.secrets.SecretStoring;
import io.diwall.core.page.secrets.SecretTyping;
import io.diwall.core.pipeline.Author;
import io.diwall.core.pipeline.RunContext;
import io.diwall.core.pipeline.RunState;
import io.diwall.core.pipeline.Step;
import io.diwall.core.result.StepFacts;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.support.Regexes;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every step goes one way, and each part of it has one owner. */
class PipelineArchitectureTest {
  private static final Path SOURCES = Path.of("src/main/java/io/diwall/core");

  @Test
  void aHandlerTouchesNothingButTheGuardedPage() {
    classes()
        .that()
        .resideInAPackage("..core.handlers")
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(
                    "java..",
                    "",
                    "com.fasterxml..",
                    "com.google.errorprone..",
                    "org.jspecify..",
                    "io.diwall",
                    "io.diwall.internal",
                    "..core.handlers",
                    "..core.support",
                    "..core.result",
                    "..core.observe",
                    "..core.page.input",
                    "..core.page.find")
                .or(
                    belongToAnyOf(
                        GuardedPage.class,
                        Camera.class,
                        SecretTyping.class,
                        SecretStoring.class,
                        Passkeys.class,
                        MailedLinks.class,
                        HttpLogins.class))
                .or(
                    belongToAnyOf(
                        CleanText.class,
                        Texts.class,
                        ScriptValue.class,
                        Element.class,
                        Rejected.class))
                .or(describe("an array of them", JavaClass::isArray))
                .or(belongToAnyOf(Placeholders.class, SelectorWords.class, Regexes.class)))
        .check(CODE);
  }

  @Test
  void toAHandlerAnElementIsOnlyAName() {
    noClasses()
        .that()
        .resideInAPackage("..core.handlers")
        .should()
        .accessTargetWhere(
            describe(
                "it asks an element",
                access ->
                    access.getTargetOwner().isEquivalentTo(Element.class)
                        && !access.getName().equals("equals")))
        .check(CODE);
    onlyUsedFrom("(Element|PageDocument)\\.(call|start)", "browser", "guard", "page", "export");
  }

  @Test
  void handlersShareNothingAndTheirOutcomesCannotChange() {
    fields()
        .that()
        .areDeclaredInClassesThat()
        .resideInAPackage("..core.handlers")
        .and()
        .areStatic()
        .should()
        .beFinal()
        .check(CODE);
    classes()
        .that()
        .belongToAnyOf(Outcome.class, Step.class, StepFacts.class, RunContext.class)
        .should()
        .beRecords()
        .check(CODE);
    onlyUsedFrom("StepActivity\\.(mark|add).*", "page");
  }

  @Test
  void onlyThePipelineChangesARunsState() {
    onlyUsedFrom(
        "RunState\\.add.*|RunRecord\\.step|Export\\.add|RequestGate\\.(begin|end)Step", "pipeline");
    assertThat(CODE.get(RunState.class).getFields())
        .allMatch(field -> field.getModifiers().contains(JavaModifier.PRIVATE));
  }

  @Test
  void onlyThePipelineKnowsWhoAskedForAStep() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..core.pipeline", "..core.run")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Author.class)
        .check(CODE);
    onlyUsedFrom("Step\\.author", "pipeline");
  }

  @Test
  void outsideTheGuardsAPagesTextIsCleanedOnlyAfterItsSecretsAreLearnt() {
    // The gate words a request while the page is held, with what was learnt before its step.
    onlyUsedFrom("TextGuard\\.(text|message|value|attribute|fileName|ifHarmless)", "guard", "gate");
  }

  @Test
  void theCommandsAreThoseOfThePageScript() throws IOException {
    String agent = Files.readString(Path.of("src/main/resources/io/diwall/core/page/agent.js"));
    String table =
        agent.substring(agent.indexOf("const commands = {"), agent.indexOf("const agent ="));

    assertThat(
            Pattern.compile("(?m)^  (?:/\\*.*?\\*/ )?(\\w+)[,:(]")
                .matcher(table)
                .results()
                .map(name -> name.group(1).toUpperCase(Locale.ROOT)))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Command.values()).map(command -> command.name().replace("_", "")).toList());
  }

  @Test
  void theFrenchKeysStandInOnePackage() throws IOException {
    Pattern key =
        Pattern.compile(
            "\"(succes|erreur|etapes?\\w*|ecritures?|valeur|resultat|nom|compte|origines?\\w*|cible\\w*|chiffre"
                + "|boussole|empreinte\\w*|horodatage\\w*|entrees|secret_cle|selecteur|texte)\"");
    var packages = new TreeSet<Path>();
    try (Stream<Path> files = Files.walk(SOURCES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (key.matcher(Files.readString(file)).find()) {
          packages.add(SOURCES.relativize(file).getName(0));
        }
      }
    }

    assertThat(packages).containsExactly(Path.of("wire"));
  }
}
