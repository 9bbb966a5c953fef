package io.diwall.core.config;

import io.diwall.core.io.TextFiles;
import io.diwall.core.platform.Os;

/** Facts that hold for the life of the JVM. */
final class Machine {
  static final String VERSION =
      TextFiles.resource(Machine.class.getResourceAsStream("version.txt")).strip();
  static final String HOSTNAME = Os.current().hostname();

  private Machine() {}
}
