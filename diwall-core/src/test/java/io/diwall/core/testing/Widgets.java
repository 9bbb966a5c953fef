package io.diwall.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;

/** Serves real widgets from the packages that scripts/install-widgets has installed. */
public final class Widgets {
  private Widgets() {}

  /** Serves files by their paths in node_modules, and returns the tags that load them. */
  public static String load(Site site, String... files) {
    var tags = new StringBuilder();
    for (String file : files) {
      tags.append(
          (file.endsWith(".css") ? "<link rel=stylesheet href='%s'>" : "<script src='%s'></script>")
              .formatted(serve(site, file)));
    }
    return tags.toString();
  }

  /** Serves one file, and returns its URL. */
  public static String serve(Site site, String file) {
    Path path =
        Repository.file("diwall-core/src/test/widgets").resolve("node_modules").resolve(file);
    assertThat(path).as("Run scripts/install-widgets").exists();
    String type = file.endsWith(".css") ? "text/css" : "text/javascript";
    return site.route(
        "/npm/" + file,
        exchange -> Site.reply(exchange, 200, type + "; charset=utf-8", Files.readString(path)));
  }
}
