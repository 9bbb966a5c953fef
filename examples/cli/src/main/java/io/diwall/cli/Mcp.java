package io.diwall.cli;

import io.diwall.core.RunnerBuilder;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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
  @Mixin ToolboxOptions options = new ToolboxOptions();

  @Override
  public Integer call() {
    if (options.vault.passphraseOnStdin) {
      throw Refusal.incompatible("Standard input carries the protocol. Give --key-file FILE.");
    }
    options.vault.mayReadInput = false;
    // Whatever a library prints must not land between the messages.
    System.setOut(System.err);
    var client = new McpPeer(Output.OUT);
    RunnerBuilder builder = options.builder().addApprover(new McpApprover(client));
    options.serve("mcp", builder, calls -> new McpServer(calls, client).serve(System.in));
    return 0;
  }
}
