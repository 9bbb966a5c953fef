package io.diwall.cli;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Scenario;
import io.diwall.core.Diwall;
import io.diwall.core.junit.DiwallTest;
import io.diwall.vision.VisionModels;
import io.diwall.watch.Watchers;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiMethod;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtNewMethod;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares today's classes with the public types of the release, using japicmp. */
class ReleasedApiTest {
  private static final File BASELINE = Release.FILES.resolve("api.jar").toFile();

  /** Hosts call these and never implement them, so they may gain abstract methods. */
  private static final Set<String> MAY_GROW =
      Set.of(
          """
          ActionHook$Request Effect Failure Journal Journal$Verification JournalEntry Mark
          Masker$Item Masker$Masks Observation RunResult Runner Session Signals StepResult Still
          Still$Line Toolbox Toolbox$Reply Toolbox$Tool VaultFile WatchResult WatchResult$TextChange
          Watcher Watcher$Schedule\
          """
              .split("\\s"));

  private final ClassPool today = new ClassPool(true);

  @Test
  void programsWrittenForTheReleaseStillCompileAndLink() throws Exception {
    assertThat(breaks()).isEmpty();
  }

  @Test
  void theCheckReportsWhatWouldBreakAHostAndNothingElse() throws Exception {
    for (String name : List.of("io.diwall.Vault", "io.diwall.RunResult")) {
      CtClass type = today.get(name);
      type.addMethod(CtNewMethod.abstractMethod(CtClass.voidType, "added", null, null, type));
    }
    CtClass session = today.get("io.diwall.Session");
    session.removeMethod(session.getDeclaredMethod("signals"));
    today
        .get("io.diwall.RunResult")
        .getDeclaredMethod("steps")
        .setGenericSignature("()Ljava/util/List<Ljava/lang/String;>;");

    assertThat(breaks())
        .containsExactlyInAnyOrder(
            "Vault.added METHOD_ADDED_TO_INTERFACE",
            "Session.signals METHOD_REMOVED",
            "RunResult.steps METHOD_RETURN_TYPE_GENERICS_CHANGED");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Scenario.class,
        Diwall.class,
        DiwallTest.class,
        VisionModels.class,
        Watchers.class
      })
  void releasedPackagesAreStillExported(Class<?> type) throws Exception {
    Path module = Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());

    assertThat(ModuleFinder.of(module).findAll().iterator().next().descriptor().exports())
        .anyMatch(export -> export.source().equals(type.getPackageName()) && !export.isQualified());
  }

  private List<String> breaks() throws Exception {
    var breaks = new ArrayList<String>();
    for (JApiClass type :
        new JarArchiveComparator(new JarArchiveComparatorOptions())
            .compare(
                new JApiCmpArchive(BASELINE, "0.1.0"),
                new JApiCmpArchive(releasedTypesAsTheyAreToday(), "today", "today"))) {
      String name = type.getFullyQualifiedName().replace("io.diwall.", "");
      Stream.of(List.of(type, type.getSuperclass()), type.getInterfaces(), type.getConstructors())
          .flatMap(List::stream)
          .forEach(part -> collect(name, "", part, breaks));
      type.getFields().forEach(field -> collect(name, "." + field.getName(), field, breaks));
      for (JApiMethod method : type.getMethods()) {
        if (isNewWithADefault(method)) {
          continue;
        }
        Stream.concat(Stream.of(method, method.getReturnType()), method.getParameters().stream())
            .forEach(part -> collect(name, "." + method.getName(), part, breaks));
      }
    }
    return breaks.stream().distinct().toList();
  }

  /** An annotation may gain an element that has a default, though japicmp calls it abstract. */
  private static boolean isNewWithADefault(JApiMethod method) {
    return !method.getOldMethod().isPresent()
        && method.getNewMethod().get().getMethodInfo2().getAttribute("AnnotationDefault") != null;
  }

  private static void collect(String type, String member, JApiCompatibility part, List<String> to) {
    part.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .filter(change -> change.getType() != METHOD_ADDED_TO_INTERFACE || !MAY_GROW.contains(type))
        .forEach(change -> to.add(type + member + " " + change.getType()));
  }

  private byte[] releasedTypesAsTheyAreToday() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var baseline = new JarFile(BASELINE);
        var jar = new JarOutputStream(bytes)) {
      for (JarEntry entry : Collections.list(baseline.entries())) {
        CtClass type = today.getOrNull(entry.getName().replace(".class", "").replace('/', '.'));
        if (type != null) {
          jar.putNextEntry(new JarEntry(entry.getName()));
          jar.write(type.toBytecode());
        }
      }
    }
    return bytes.toByteArray();
  }
}
