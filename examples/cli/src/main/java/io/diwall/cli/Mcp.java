package io.diwall.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code diwall mcp}. */
@Command(
    name = "mcp",
    description = {
      "Serve the browser tools to an MCP client on standard input and output.",
      "",
      "  diwall mcp --key-file ~/.config/diwall/key --allow-origin https://wiki.example",
      "",
      "The client starts this command. The browser ends when the client does.",
      ""
    })
final class Mcp implements Callable<Integer> {
  @Option(
      names = "--no-elicitation",
      description = "Put no question to the client: only the console or a phone can approve.")
  boolean noElicitation;

  @Mixin ToolboxOptions options = new ToolboxOptions();

  @Override
  public Integer call() {
    if (options.vault.passphraseOnStdin) {
      throw Refusal.incompatible("Standard input carries the protocol. Give --key-file FILE.");
    }
    options.vault.mayReadInput = false;
    // Whatever a library prints must not land between the messages.
    System.setOut(System.err);
    options.serve(
        "mcp",
        server ->
            (noElicitation ? server.withoutElicitation() : server).serve(System.in, Output.OUT));
    return 0;
  }
}
