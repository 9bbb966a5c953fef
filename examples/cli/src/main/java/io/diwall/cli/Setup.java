package io.diwall.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.Diwall;
import io.diwall.core.Installation;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code diwall setup}. */
@Command(
    name = "setup",
    description = {
      "Make a key file and a vault, check the browser, and print the MCP configuration.",
      "A key file or a vault that exists is kept as it is, so this can be run again.",
      ""
    },
    footer =
        "%nExit status: 0 ready, 3 no browser, 42 the vault does not open with the key, else 1.")
final class Setup implements Callable<Integer> {
  /** Clients pass few variables on. These say where things are, and none holds a secret. */
  private static final String PASSED_ON =
      "DIWALL_(BROWSER|CONF|JOURNAL|OUTPUT_DIR)|XDG_(CACHE|CONFIG|DATA|STATE)_HOME"
          + "|PLAYWRIGHT_(BROWSERS|NODEJS)_PATH|LANG|LANGUAGE|LC_ALL|LC_CTYPE";

  @Option(
      names = "--vault",
      paramLabel = "FILE",
      description = "Default: DIWALL_VAULT, else diwall/coffre.diwall in the XDG data folder.")
  @Nullable Path vault;

  @Option(
      names = "--key-file",
      paramLabel = "FILE",
      description = "Default: DIWALL_KEY_FILE, else diwall/key in the XDG configuration folder.")
  @Nullable Path keyFile;

  @Override
  public Integer call() {
    Installation installation = Diwall.installation();
    Path file = Objects.requireNonNullElseGet(vault, installation::vaultFile).toAbsolutePath();
    Path key =
        Optional.ofNullable(keyFile)
            .or(installation::keyFile)
            .orElseGet(Setup::defaultKeyFile)
            .toAbsolutePath();
    prepare(file, key);
    int exit = check(installation);
    Output.note(
        "\nStore a login. Each command asks for the value:\n"
            + put("username", file, key)
            + put("password", file, key)
            + (exit == 0 ? "\nThen add" : "\nOnce the faults above are mended, add")
            + " this to your MCP client's configuration:");
    Output.OUT.println(configuration(file, key).toPrettyString());
    return exit;
  }

  static Path defaultKeyFile() {
    return Diwall.installation().configDirectory().resolve("key");
  }

  private static void prepare(Path file, Path key) {
    boolean hasVault = Files.exists(file, NOFOLLOW_LINKS);
    if (file.normalize().equals(key.normalize())) {
      throw Refusal.incompatible("The vault and its key file must be two files.");
    } else if (file.toString().matches("(?is).*\\.kdbx")) {
      throw Refusal.incompatible(
          "A KeePass file needs no setup. Give it to diwall mcp with --vault and --key-file.");
    } else if (Files.exists(key, NOFOLLOW_LINKS)) {
      Output.note("Kept the key file " + key);
    } else if (hasVault) {
      throw new DiwallException(
          ErrorCodes.SECRETS_CLOSED,
          "The vault %s exists, and a new key would not open it. Nothing was changed. Write its passphrase into %s, readable by you alone, or name its key file with --key-file."
              .formatted(file, key));
    } else {
      Diwall.createKeyFile(key);
      Output.note("Made the key file " + key + ". Keep a copy: nothing else opens the vault.");
    }
    char[] passphrase = Diwall.readKeyFile(key);
    try {
      (hasVault ? Diwall.openVault(file, passphrase) : Diwall.createVault(file, passphrase))
          .close();
    } finally {
      Arrays.fill(passphrase, '\0');
    }
    Output.note((hasVault ? "Kept the vault " : "Made the vault ") + file);
  }

  private static int check(Installation installation) {
    int exit = 0;
    for (Installation.Finding found : installation.diagnose()) {
      // The configuration names its vault, so what is said of the default one does not apply.
      if (List.of("coffre", "secrets", "chiffrement").contains(found.name())) {
        continue;
      }
      if (!found.ok() || found.name().equals("navigateur")) {
        Output.note(found.detail());
        found
            .remedy()
            .filter(remedy -> !found.errorCode().equals(Optional.of(ErrorCodes.BROWSER_MISSING)))
            .ifPresent(remedy -> Output.note("  Fix: " + remedy));
      }
      exit = found.errorCode().map(Output::exitStatus).orElse(exit);
    }
    return exit;
  }

  private static String put(String name, Path file, Path key) {
    return "  diwall vault put https://wiki.example %s%s --key-file %s\n"
        .formatted(
            name,
            file.equals(Diwall.installation().vaultFile()) ? "" : " --vault " + quoted(file),
            quoted(key));
  }

  /** For a shell. Windows has no single quotes, and no double quote in a path. */
  private static String quoted(Path file) {
    String text = file.toString();
    return text.matches("[\\w./-]+")
        ? text
        : text.startsWith("/") ? "'" + text.replace("'", "'\\''") + "'" : '"' + text + '"';
  }

  /** It names Java itself: a client may have none on its path, or be unable to run a script. */
  private static ObjectNode configuration(Path file, Path key) {
    ObjectNode document = Output.object();
    ObjectNode server = document.putObject("mcpServers").putObject("diwall");
    server.put("command", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ArrayNode arguments =
        server.putArray("args").add("-XX:+UseSerialGC").add("-XX:TieredStopAtLevel=1").add("-cp");
    arguments.add(
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .map(entry -> Path.of(entry).toAbsolutePath().normalize().toString())
            .collect(Collectors.joining(File.pathSeparator)));
    List.of(Main.class.getName(), "mcp", "--vault", file.toString(), "--key-file", key.toString())
        .forEach(arguments::add);
    new TreeMap<>(System.getenv())
        .forEach(
            (name, value) -> {
              if (name.matches(PASSED_ON) && !value.isBlank()) {
                // A client starts the server in a folder of its own.
                boolean isPath =
                    !name.startsWith("L")
                        && (!name.equals("DIWALL_BROWSER") || Files.exists(Path.of(value)));
                server
                    .withObjectProperty("env")
                    .put(name, isPath ? Path.of(value).toAbsolutePath().toString() : value);
              }
            });
    return document;
  }
}
