package io.diwall.docs;

import io.diwall.core.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The README and the pages under docs. */
final class Manual {
  private Manual() {}

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Repository.file(""));
        Stream<Path> docs = Files.walk(Repository.file("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  /** Returns the Java files of the libraries and the command, without their tests. */
  static List<Path> sources() throws IOException {
    var sources = new ArrayList<Path>();
    for (String module :
        List.of("diwall-api", "diwall-core", "diwall-vision", "diwall-watch", "examples/cli")) {
      try (Stream<Path> files = Files.walk(Repository.file(module + "/src/main/java"))) {
        files.filter(Files::isRegularFile).forEach(sources::add);
      }
    }
    return sources;
  }

  static String name(Path page) {
    return Repository.file("").relativize(page).toString();
  }

  static String withoutCode(String markdown) {
    return markdown.replaceAll("(?ms)^ *```.*?^ *```", "");
  }
}
