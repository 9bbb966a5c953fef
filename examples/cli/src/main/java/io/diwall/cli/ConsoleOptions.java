package io.diwall.cli;

import io.diwall.OwnerConsole;
import io.diwall.Secret;
import io.diwall.core.Diwall;
import io.diwall.core.RunnerBuilder;
import io.diwall.core.UserTerminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for the ways to reach the owner, beside the terminal. */
final class ConsoleOptions {
  @Option(
      names = "--console",
      description = "Serve a page to watch, answer and take over. diwall console prints its link.")
  boolean wanted;

  @Option(
      names = "--console-port",
      paramLabel = "PORT",
      description = "Serve the console on this loopback port. Default: a free one.")
  @Nullable Integer port;

  @Option(
      names = "--ntfy-approvals",
      paramLabel = "TOPIC",
      description =
          "Also ask on your phone: a topic's URL, or its name on --ntfy-server. The access token"
              + " goes in DIWALL_NTFY_TOKEN.")
  @Nullable String topic;

  private @Nullable OwnerConsole console;

  void applyTo(RunnerBuilder builder) {
    if (topic != null) {
      String token = System.getenv().getOrDefault("DIWALL_NTFY_TOKEN", "").strip();
      if (token.isEmpty()) {
        builder.ntfyApprovals(topic);
      } else {
        builder.ntfyApprovals(topic, Secret.copyOf(token.toCharArray()));
      }
    }
    if (wanted || port != null) {
      builder.console(started());
    }
  }

  /** It lasts as long as the process. */
  private OwnerConsole started() {
    if (console == null) {
      console = Diwall.console().port(port == null ? 0 : port).start();
      Runtime.getRuntime().addShutdownHook(new Thread(console::close));
      // An MCP client keeps standard error in a file, which a model may read.
      Output.note(
          UserTerminal.showsErrors()
              ? "The console is at " + console.link()
              : "The console is open. For its link, run: diwall console");
    }
    return console;
  }
}
