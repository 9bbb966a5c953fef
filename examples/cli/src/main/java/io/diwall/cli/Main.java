package io.diwall.cli;

import static java.util.Objects.requireNonNull;

import io.diwall.core.Diwall;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code diwall} command. */
@Command(
    name = "diwall",
    description = "A browser for AI agents that never shows them a credential.",
    footer = "%nRun diwall COMMAND --help for a command's options.",
    synopsisSubcommandLabel = "COMMAND")
public final class Main {
  static final List<Class<?>> COMMANDS =
      List.of(
          Setup.class,
          Shot.class,
          Rpa.class,
          Mcp.class,
          Serve.class,
          Do.class,
          ConsoleCommand.class,
          WatchCommand.class,
          JournalCommand.class,
          RulesCommand.class,
          VaultCommand.class,
          LoginsCommand.class,
          Doctor.class,
          VisionCheck.class);

  private Main() {}

  public static void main(String[] args) {
    var line = new CommandLine(new Main());
    // Modelling a command takes time, so only the one that is named gets loaded.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> args.length > 0 && name(command).equals(args[0]))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    if (named.stream().anyMatch(List.of(Setup.class, Mcp.class, Serve.class, Do.class)::contains)) {
      Output.reportFailuresOnStandardError();
    }
    if (named.contains(Shot.class) || named.contains(Rpa.class)) {
      // The result holds every warning, and scripts parse a replay's verdict from standard error.
      System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.diwall", "off");
    }
    addStandardOptions(line);
    line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(32)
        .setParameterExceptionHandler(Main::misused)
        .setExecutionExceptionHandler((e, command, parsed) -> Output.failure(e));
    System.exit(line.execute(PythonFlags.inEnglish(args)));
  }

  private static String name(Class<?> command) {
    return requireNonNull(command.getAnnotation(Command.class)).name();
  }

  private static void addStandardOptions(CommandLine line) {
    var command = line.getCommandSpec();
    // A command that is a method must declare these itself, or picocli misplaces its arguments.
    if (!command.mixinStandardHelpOptions()) {
      command.mixinStandardHelpOptions(true);
    }
    command.usageMessage().sortOptions(false).abbreviateSynopsis(true);
    command.versionProvider(
        () ->
            new String[] {
              Output.object()
                  .put("outil", command.qualifiedName())
                  .put("version", Diwall.installation().version())
                  .toString()
            });
    line.getSubcommands().values().forEach(Main::addStandardOptions);
  }

  private static int misused(ParameterException e, String[] arguments) {
    // In a pixel comparison, 2 says that the sizes differ.
    int exit =
        Arrays.stream(arguments).anyMatch(word -> word.startsWith("--compare-pixels")) ? 3 : 2;
    String message = String.valueOf(e.getMessage());
    if (e instanceof UnmatchedArgumentException unmatched) {
      // A stray argument may be a password, so only what looks like an option is quoted.
      String first =
          unmatched.getUnmatched().stream().findFirst().orElse("").replaceFirst("(?s)=.*", "");
      message =
          first.matches("--[a-z0-9-]+")
              ? "Unknown option " + first + "."
              : e.getCommandLine().getCommand() instanceof Rpa
                  ? "An argument is not understood. A scenario is named with --scenario FILE."
                  : e.getCommandLine().getCommand() instanceof Do
                      ? "An argument is not understood. Put the JSON in single quotes, as one"
                          + " argument."
                      : "An argument is not understood. Secrets are never taken as arguments.";
      message +=
          unmatched.getSuggestions().stream()
              .findFirst()
              .map(name -> " Did you mean " + name + "?")
              .orElse("");
    }
    String help = "Run " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.";
    if (e.getCommandLine().getParent() == null) {
      e.getCommandLine().usage(System.err);
    }
    return Output.failure(
        new Refusal(Refusal.INVALID_ARGUMENT, exit, message.replaceFirst("\\.?$", ". ") + help));
  }
}
