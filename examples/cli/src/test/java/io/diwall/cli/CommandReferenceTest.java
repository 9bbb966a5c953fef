package io.diwall.cli;

import static io.diwall.core.testing.GeneratedPart.row;
import static java.util.Map.entry;

import io.diwall.core.testing.GeneratedPart;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the reference's page of commands from their help. */
class CommandReferenceTest {
  private static final String HEAD = "| Argument | What it does |\n|---|---|\n";

  /** The options that several commands share stand once, under these titles. */
  private static final Map<Class<?>, String> GROUPS =
      Map.ofEntries(
          entry(Play.class, "a run"),
          entry(ToolboxOptions.class, "the tools"),
          entry(VaultFileOptions.class, "the vault file"),
          entry(VaultOptions.class, "plain secrets"),
          entry(RunnerOptions.class, "the browser and its limits"),
          entry(GateOptions.class, "the request gate"),
          entry(ConsoleOptions.class, "the console"),
          entry(ModelOptions.class, "a vision model"));

  private final StringBuilder commands = new StringBuilder();
  private final Map<String, Set<String>> sharedRows = new LinkedHashMap<>();

  @Test
  void everyCommandAndOptionIsListed() throws IOException {
    var overview = new StringBuilder("| Command | What it does |\n|---|---|\n");
    for (Class<?> type : Main.COMMANDS) {
      CommandSpec command = new CommandLine(type).getCommandSpec();
      String name = "diwall " + command.name();
      overview.append(row(link("`" + name + "`", name), command.usageMessage().description()[0]));
      describe("##", name, command);
    }
    sharedRows.forEach(
        (group, rows) ->
            commands.append(
                "## Options for " + group + "\n\n" + HEAD + String.join("", rows) + "\n"));
    var french = new StringBuilder("| Also accepted | Name |\n|---|---|\n");
    new TreeMap<>(PythonFlags.ENGLISH)
        .forEach((old, name) -> french.append(row("`" + old + "`", "`" + name + "`")));

    GeneratedPart.of("commands.md", "overview").mustBe(overview.toString());
    GeneratedPart.of("commands.md", "commands").mustBe(commands.toString());
    GeneratedPart.of("commands.md", "french").mustBe(french.toString());
  }

  private void describe(String level, String name, CommandSpec command) {
    String description =
        String.join("\n", command.usageMessage().description())
            .replaceAll("(?m)(^  .*\n?)+", "```text\n$0\n```\n")
            .replace("\n\n```\n", "\n```\n")
            .replaceAll("(?m)^  ", "");
    commands.append(level + " " + name + "\n\n" + description.strip() + "\n\n");
    var own = new StringBuilder();
    var groups = new LinkedHashSet<String>();
    command.positionalParameters().forEach(argument -> own.append(rowOf(argument)));
    for (OptionSpec option : command.options()) {
      if (option.hidden() || option.usageHelp() || option.versionHelp()) {
        continue;
      }
      groupOf(option)
          .ifPresentOrElse(
              group -> {
                groups.add(link(group, "options for " + group));
                sharedRows.computeIfAbsent(group, key -> new LinkedHashSet<>()).add(rowOf(option));
              },
              () -> own.append(rowOf(option)));
    }
    commands.append(own.isEmpty() ? "" : HEAD + own + "\n");
    commands.append(groups.isEmpty() ? "" : "It takes the options for " + listed(groups) + ".\n\n");
    new TreeMap<>(command.subcommands())
        .forEach((sub, line) -> describe("###", name + " " + sub, line.getCommandSpec()));
  }

  private static Optional<String> groupOf(OptionSpec option) {
    return option.userObject() instanceof Field field
        ? Optional.ofNullable(GROUPS.get(field.getDeclaringClass()))
        : Optional.empty();
  }

  private static String rowOf(ArgSpec argument) {
    String value = argument.arity().max() > 0 ? argument.paramLabel() : "";
    String usage =
        argument instanceof OptionSpec option
            ? String.join(", ", option.names()) + " " + value
            : value;
    return row("`" + usage.strip() + "`", String.join(" ", argument.description()));
  }

  private static String listed(Set<String> items) {
    List<String> all = List.copyOf(items);
    String others = all.stream().limit(all.size() - 1L).collect(Collectors.joining(", "));
    return (others.isEmpty() ? "" : others + " and ") + all.get(all.size() - 1);
  }

  private static String link(String text, String heading) {
    return "[" + text + "](#" + heading.toLowerCase(Locale.ROOT).replace(' ', '-') + ")";
  }
}
