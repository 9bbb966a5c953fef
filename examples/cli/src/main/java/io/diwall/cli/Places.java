package io.diwall.cli;

import io.diwall.core.Diwall;
import java.nio.file.Path;

/** The command line's own files, each with the variable that moves it. */
final class Places {
  private Places() {}

  static Path scenarios() {
    return folder("DIWALL_SCENARIOS_DIR", "scenarios");
  }

  static Path skills() {
    return folder("DIWALL_SKILLS_DIR", "skills");
  }

  private static Path folder(String variable, String name) {
    String value = System.getenv().getOrDefault(variable, "");
    return value.isBlank() ? Diwall.installation().dataDirectory().resolve(name) : Path.of(value);
  }
}
