package io.diwall.cli;

import io.diwall.core.Diwall;
import java.nio.file.Path;
import java.util.Optional;

/** The command line's own files, each with the variable that moves it. */
final class Places {
  private Places() {}

  static Path vault() {
    return namedVault().orElseGet(() -> data("coffre.diwall"));
  }

  static Optional<Path> namedVault() {
    return variable("DIWALL_COFFRE");
  }

  static Optional<Path> keyFile() {
    return variable("DIWALL_FICHIER_CLE");
  }

  static Path scenarios() {
    return variable("DIWALL_SCENARIOS_DIR").orElseGet(() -> data("scenarios"));
  }

  static Path skills() {
    return variable("DIWALL_SKILLS_DIR").orElseGet(() -> data("skills"));
  }

  private static Path data(String name) {
    return Diwall.installation().dataDirectory().resolve(name);
  }

  private static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank()).map(Path::of);
  }
}
