package io.diwall.cli;

import io.diwall.core.Diwall;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code diwall console}. */
@Command(
    name = "console",
    description = {
      "Print the link of each running console, one a line.",
      "",
      "A link works once, and whoever opens it acts as the owner: give it to no model.",
      ""
    })
final class ConsoleCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    List<URI> links = Diwall.installation().consoleLinks();
    if (links.isEmpty()) {
      Output.note("No console is running. Start one with --console, as in: diwall mcp --console");
      return 1;
    }
    links.forEach(Output.OUT::println);
    return 0;
  }
}
