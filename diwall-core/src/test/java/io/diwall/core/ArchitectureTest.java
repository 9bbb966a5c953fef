package io.diwall.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.RestrictedApi;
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
import io.diwall.core.text.GuardsOnly;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is raw stays with the guards. */
class ArchitectureTest {
  static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.diwall");

  static void onlyUsedFrom(String member, String... packages) {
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
        .allMatch(user -> Stream.of(packages).anyMatch(own -> (user + ".").startsWith(own + ".")));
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

  @Test
  void permissionsAndMountsAreThePlatformPackagesBusiness() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..core.platform")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.file\\.attribute\\.(Posix|Acl).*|java\\.io\\.Console")
        .check(CODE);
    onlyUsedFrom("FileStore\\.type|FileSystem\\.supportedFileAttributeViews", "platform");
  }

  @Test
  void thePackagesOfTheCoreFormNoCircle() {
    slices().matching("io.diwall.core.(**)").should().beFreeOfCycles().check(CODE);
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
                    "(AllowList|BrowserPool|Purpose|Ruling|Rejected|Unanswered)\\..*|BrowserProcess\\.(warnings|isNew|isLost|kill)|Traffic\\.(beforeUpload|answerChallenges)"));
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
    assertThat(restrictedMethods())
        .as("what the compiler refuses elsewhere")
        .contains(
            "RawText.open",
            "RawRequest.open",
            "PageReply.open",
            "PageDocument.read",
            "CleanText.vouch",
            "Tab.rawPixels");
    onlyUsedFrom("RawRequest\\.open", "guard");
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
                .filter(method -> !method.isAnnotatedWith(RestrictedApi.class))
                .filter(
                    method ->
                        method.getReturnType().getAllInvolvedRawTypes().stream()
                            .anyMatch(type -> type.getSimpleName().matches("String|byte|Json.*")))
                .map(method -> method.getOwner().getSimpleName() + "." + method.getName()))
        .as("the owner's own words, and the browser's")
        .containsExactlyInAnyOrder(
            "Answer.text",
            "Ceremony.errorName",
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
          """)
  void aStepThatPutsRawPageTextIntoAFailureDoesNotCompile(
      String found, String error, @TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Careless.java"),
            """
            package io.diwall.core.page;
            import io.diwall.core.browser.*;
            import io.diwall.core.guard.text.*;
            import io.diwall.core.support.*;
            import io.diwall.core.text.*;
            class Careless {
              void fail(Element field, TextGuard guard) {
                PageReply value = field.call(Command.SETTLED_VALUE);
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

  @ParameterizedTest
  @CsvSource({
    "guard/page/PageText.java, true",
    "page/GuardedPage.java, false",
    "guardian/Sly.java, false"
  })
  void theCompilerLetsOnlyTheGuardsOpenWhatIsRaw(String file, boolean allowed) {
    assertThat(("src/main/java/io/diwall/core/" + file).matches(GuardsOnly.PATH))
        .isEqualTo(allowed);
  }

  private static List<String> restrictedMethods() {
    return CODE.stream()
        .flatMap(type -> type.getMethods().stream())
        .filter(method -> method.isAnnotatedWith(RestrictedApi.class))
        .map(method -> method.getOwner().getSimpleName() + "." + method.getName())
        .toList();
  }

  @Test
  void anUnmaskedPageLeavesByOneClassAndOnlyForTheConsole() {
    assertThat(
            CODE.stream()
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .filter(
                    access ->
                        (access.getTargetOwner().getSimpleName() + "." + access.getName())
                            .matches("Screencast\\.start|Control\\.showRaw.*"))
                .map(access -> access.getOriginOwner().getSimpleName()))
        .containsOnly("OwnersScreen");
    noClasses()
        .that()
        .resideInAPackage("..core.console")
        .or()
        .haveSimpleName("OwnersScreen")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.slf4j..", "..core.journal", "..core.tools")
        .check(CODE);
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
        .resideOutsideOfPackage("..core.guard..")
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
            "..core.journal",
            "..core.tools",
            "..core.wire",
            "..core.junit",
            "..core.mcp",
            "..core.ntfy",
            "..core.console")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..core.browser..", "..core.guard..", "..core.page..")
        .check(CODE);
  }

  @Test
  void vaultValuesAreRevealedOnlyToBeTypedStoredOrSentAsAToken() {
    // The API reads password rules, which vaults keep as values.
    onlyUsedFrom(
        "Secret\\.insecureReveal",
        "secrets",
        "vault",
        "mail",
        "ntfy",
        "io.diwall.internal",
        "io.diwall");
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
