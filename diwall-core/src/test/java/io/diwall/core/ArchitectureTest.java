package io.diwall.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.PlaywrightException;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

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
        .resideOutsideOfPackage("..core.browser")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.microsoft.playwright..")
        .check(CODE);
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
  void rawPixelsReachOnlyTheGuards() {
    onlyUsedFrom("Tab\\.rawPixels|Raster\\.decode", "guard");
  }

  @Test
  void onlyTheGuardsMakeTheNodesAndImagesThatAreShown() {
    onlyUsedFrom("Node\\.<init>|PageView\\.<init>", "guard", "wire");
    onlyUsedFrom("Specs\\.maskedImage", "guard");
  }

  @Test
  void whatWritesForPeopleAndModelsCannotAskThePage() {
    onlyUsedFrom("(PageDocument|Element)\\.(call|read)", "browser", "guard", "act");
    noClasses()
        .that()
        .resideInAnyPackage(
            "..core.journal", "..core.tools", "..core.wire", "..core.junit", "..core.ntfy")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..core.browser", "..core.guard")
        .check(CODE);
  }

  @Test
  void vaultValuesAreRevealedOnlyToBeTypedStoredOrSentAsAToken() {
    onlyUsedFrom("Secret\\.insecureReveal", "secrets", "vault", "ntfy");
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
