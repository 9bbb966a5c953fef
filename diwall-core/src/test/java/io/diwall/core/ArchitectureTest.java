package io.diwall.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.PlaywrightException;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.diwall.core.observe.PageNode;
import io.diwall.core.text.GuardAccess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is raw stays with the guards. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.diwall");

  private static void onlyUsedFrom(String member, String... packages) {
    Predicate<JavaAccess<?>> uses =
        access ->
            (access.getTargetOwner().getSimpleName() + "." + access.getName()).matches(member);
    assertThat(
            CODE.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(uses)
                .map(
                    access ->
                        access.getOriginOwner().getPackageName().replace("io.diwall.core.", "")))
        .as("packages that use " + member)
        .isNotEmpty()
        .isSubsetOf(packages);
  }

  @Test
  void playwrightAndItsExceptionsStayInTheBrowserPackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..core.browser..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.microsoft.playwright..")
        .check(CODE);
  }

  @Test
  void onlyOneClassReachesIntoPlaywright() {
    assertThat(
            CODE.stream()
                .filter(type -> type.getPackageName().contains("core.browser"))
                .filter(
                    type ->
                        type.getAccessesFromSelf().stream()
                            .anyMatch(
                                access ->
                                    access
                                        .getTargetOwner()
                                        .getPackageName()
                                        .equals("java.lang.reflect")))
                .map(JavaClass::getSimpleName))
        .containsExactly("PlaywrightInternals");
    noClasses()
        .that()
        .resideOutsideOfPackage("..browser.driver")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..playwright.impl..")
        .check(CODE);
  }

  @ParameterizedTest
  @CsvSource({"io.diwall.core.browser", "io.diwall.core.secrets"})
  void theSubpackagesFormNoCircle(String packages) {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().startsWith(packages)
                    ? SliceIdentifier.of(type.getPackageName())
                    : SliceIdentifier.ignore();
              }

              @Override
              public String getDescription() {
                return packages;
              }
            })
        .should()
        .beFreeOfCycles()
        .check(CODE);
  }

  @Test
  void noValueTypeOfTheApiIsPartOfACircle() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                String file = type.getName().replaceFirst("\\$.*", "");
                return file.matches(
                        "io\\.diwall\\.(internal\\.\\w+|Action|Target|Scenario|MaskedImage|VaultEntry)")
                    ? SliceIdentifier.of(file)
                    : SliceIdentifier.ignore();
              }

              @Override
              public String getDescription() {
                return "files";
              }
            })
        .should()
        .beFreeOfCycles()
        .check(CODE);
  }

  /** They are public for one another's sake, and some hand out what a page has sent. */
  @Test
  void theBrowsersSubpackagesShowOthersOnlyTheseMembers() {
    assertThat(
            CODE.stream()
                .filter(type -> !type.getPackageName().contains("core.browser"))
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(
                    access -> access.getTargetOwner().getPackageName().contains("core.browser."))
                .map(access -> access.getTargetOwner().getSimpleName() + "." + access.getName()))
        .isNotEmpty()
        .allMatch(
            member ->
                member.matches(
                    "(AllowList|BrowserPool|Purpose|Ruling|Rejected|Unanswered)\\..*|BrowserProcess\\.(warnings|isNew|isLost|kill)|Traffic\\.beforeUpload"));
  }

  @Test
  void whereTheyAreCaughtNoExceptionIsChainedOrLogged() {
    List<JavaCodeUnit> catchers =
        CODE.stream()
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(
                code ->
                    code.getTryCatchBlocks().stream()
                        .flatMap(block -> block.getCaughtThrowables().stream())
                        .anyMatch(type -> type.isAssignableTo(PlaywrightException.class)))
            .toList();

    assertThat(catchers.stream().flatMap(code -> code.getCallsFromSelf().stream()))
        .isNotEmpty()
        .noneMatch(
            call ->
                call.getTargetOwner().getPackageName().startsWith("org.slf4j")
                    || call.getName().equals("printStackTrace")
                    || (call.getName().matches("<init>|initCause")
                        && call.getTarget().getRawParameterTypes().stream()
                            .anyMatch(type -> type.isEquivalentTo(Throwable.class))));
  }

  @Test
  void rawTextIsOpenedAndCleanTextIsMadeByTheGuardsAlone() {
    onlyUsedFrom("(RawText|PageReply)\\.open|PageDocument\\.read|CleanText\\.vouch", "guard");
    onlyUsedFrom("SavedLogin\\.storageState", "browser", "state");
  }

  @Test
  void theBrowserHandsOutNoPlainTextOrJsonOfAPage() {
    assertThat(
            CODE.stream()
                .filter(
                    type ->
                        type.getPackageName().endsWith("core.browser")
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMethods().stream())
                .filter(
                    method ->
                        method.getModifiers().contains(JavaModifier.PUBLIC)
                            && !method.getName().equals("toString"))
                .filter(
                    method ->
                        method.getRawParameterTypes().stream()
                            .noneMatch(type -> type.isEquivalentTo(GuardAccess.class)))
                .filter(
                    method ->
                        method.getReturnType().getAllInvolvedRawTypes().stream()
                            .anyMatch(type -> type.getSimpleName().matches("String|byte|Json.*")))
                .map(method -> method.getOwner().getSimpleName() + "." + method.getName()))
        .as("the owner's own words, and the browser's")
        .containsExactlyInAnyOrder(
            "Answer.text",
            "BasicAuth.origin",
            "BasicAuth.user",
            "BasicAuth.password",
            "DialogOpened.type",
            "Dialogs.takeRefusedText",
            "Loading.error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          guard.text(value.text()).toString()                 |
          value.text()                                        | no suitable constructor
          value.asText()                                      | cannot find symbol
          value.text().open(Access.GUARD)                     | GUARD is not public
          value.text().open(new Access())                     | private access
          value.text().open(new GuardAccess() {})             | sealed
          """)
  void aStepThatPutsRawPageTextIntoAFailureDoesNotCompile(
      String found, String error, @TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Careless.java"),
            """
            package io.diwall.core.act;
            import io.diwall.core.browser.*;
            import io.diwall.core.guard.*;
            import io.diwall.core.support.*;
            import io.diwall.core.text.*;
            class Careless {
              void fail(Element field, TextGuard guard) {
                PageReply value = field.call("value");
                throw new Fault("code", "another value", %s, "Try again.");
              }
            }\
            """
                .formatted(found));
    var complaints = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                complaints,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());

    assertThat(status == 0).as(complaints.toString(UTF_8)).isEqualTo(error == null);
    assertThat(complaints.toString(UTF_8)).contains(Objects.requireNonNullElse(error, ""));
  }

  @Test
  void rawPixelsReachOnlyTheGuards() {
    onlyUsedFrom("Tab\\.rawPixels|Raster\\.decode", "guard");
  }

  @Test
  void onlyTheGuardsMakeTheNodesAndImagesThatAreShown() {
    onlyUsedFrom("PageNode\\.<init>|PageView\\.<init>", "guard");
    noClasses()
        .that()
        .resideOutsideOfPackage("..core.guard")
        .should()
        .setFieldWhere(
            DescribedPredicate.describe(
                "it is a node's text",
                access ->
                    access.getTargetOwner().isEquivalentTo(PageNode.class)
                        && !access.getName().equals("mark")
                        && !access.getOriginOwner().isEquivalentTo(PageNode.class)))
        .check(CODE);
    onlyUsedFrom("Specs\\.maskedImage", "guard");
  }

  @Test
  void whatWritesForPeopleAndModelsCannotAskThePage() {

    noClasses()
        .that()
        .resideInAnyPackage(
            "..core.journal", "..core.tools", "..core.wire", "..core.junit", "..core.ntfy")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..core.browser..", "..core.guard")
        .check(CODE);
  }

  @Test
  void vaultValuesAreRevealedOnlyToBeTypedStoredOrSentAsAToken() {
    // The API reads password rules, which vaults keep as values.
    onlyUsedFrom("Secret\\.insecureReveal", "secrets", "vault", "ntfy", "io.diwall.internal");
  }

  @Test
  void thePublicApiNamesNoPlaywrightOrJacksonType() {
    assertThat(
            CODE.stream()
                .filter(
                    type ->
                        type.getPackageName().matches("io\\.diwall(\\.core(\\.junit)?)?")
                            && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .map(JavaClass::getPackageName)
                .distinct())
        .isNotEmpty()
        .allMatch(
            name -> name.matches("|java\\..*|org\\.junit\\..*|io\\.diwall(\\.core(\\.junit)?)?"));
  }
}
