package io.diwall.cli;

import io.diwall.core.PrivateSocket;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall serve}. */
@Command(
    name = "serve",
    description = {
      "Keep a browser session behind a Unix socket, for diwall do.",
      "",
      "  diwall serve --socket ~/diwall.sock --key-file ~/.config/diwall/key",
      "",
      "It runs until it is stopped. Run as another user, it keeps the key from the agent's shell.",
      ""
    })
final class Serve implements Callable<Integer> {
  @Option(
      names = "--socket",
      paramLabel = "PATH",
      required = true,
      description = "Where to create the socket. Only you can use it.")
  Path socket = Path.of("");

  @Option(
      names = "--group",
      paramLabel = "NAME",
      description = "Let the members of this group use the socket too.")
  @Nullable String group;

  @Mixin ToolboxOptions options = new ToolboxOptions();

  @Override
  public Integer call() {
    // Before the passphrase is asked for, so that a second server says so at once.
    try (PrivateSocket file = PrivateSocket.listen(socket, group)) {
      Runtime.getRuntime().addShutdownHook(new Thread(file::close));
      if (file.replacedStale()) {
        Output.note("Removed the stale socket " + socket + ": its server had ended.");
      }
      options.serve(
          "serve",
          server -> {
            Output.note(
                "Listening at " + socket + ". Try: diwall do --socket " + socket + " --list");
            new SocketServer(server).serve(file.channel());
          });
      return 0;
    }
  }
}
