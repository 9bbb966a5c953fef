package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Vault;
import io.diwall.core.Diwall;
import io.diwall.core.Installation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** {@code diwall doctor}. */
@Command(
    name = "doctor",
    description = {
      "Say what is missing, and the command that fixes it.",
      "Starts the browser on a page of its own. Exits 0 if runs can work, 3 without a browser, else"
          + " 1.",
      ""
    })
final class Doctor implements Callable<Integer> {
  private static final String INSTALL_BROWSER =
      "On Debian: sudo apt-get install chromium-headless-shell. Elsewhere install Chrome, or set"
          + " DIWALL_BROWSER to a Chromium.";

  private final Installation installation = Diwall.installation();
  private final ArrayNode checks = Output.object().arrayNode();
  private int exit;

  @Override
  public Integer call() throws IOException {
    ok("java", Runtime.version().toString());
    check(
        "configuration",
        "Correct " + installation.configFile() + ", or unset DIWALL_CONF.",
        this::configuration);
    check(
        "journal",
        "Set DIWALL_JOURNAL to a file of your own.",
        () -> writable(installation.journal()));
    check(
        "preuves",
        "Set DIWALL_PREUVES to a folder of your own.",
        () -> writable(installation.runsDirectory()));
    check("secrets", "Set DIWALL_SECRETS_DIR, or run: diwall vault create", this::secrets);
    if (System.getenv().getOrDefault("DEBUG", "").matches("(?s).*(pw:|\\*).*")) {
      add(
          "debogage",
          "avertissement",
          "DEBUG could make Playwright print what is typed.",
          "unset DEBUG");
    }
    browser();
    ObjectNode document =
        Output.object().put("succes", exit == 0).put("version", installation.version());
    return Output.print(document.set("controles", checks), exit);
  }

  private String configuration() {
    Diwall.runner().configureFromEnvironment();
    return installation.configFile()
        + (Files.exists(installation.configFile()) ? "" : " (absent, so defaults apply)");
  }

  private static String writable(Path path) {
    Path existing = path;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isWritable(existing) || (!existing.equals(path) && !Files.isDirectory(existing))) {
      throw new DiwallException(
          ErrorCodes.WRITE_FAILED, path + " cannot be written, because of " + existing + ".");
    }
    return path.toString();
  }

  private String secrets() {
    Optional<Path> folder =
        installation.secretsDirectory().filter(named -> Places.namedVault().isEmpty());
    if (folder.isPresent()) {
      try (Vault vault = Diwall.secretsDirectory(folder.get())) {
        vault.entries("https://doctor.invalid");
        vault
            .warnings()
            .forEach(
                warning ->
                    add(
                        "chiffrement",
                        "avertissement",
                        warning,
                        "diwall vault create && diwall vault import " + folder.get()));
      }
      return folder.get().toString();
    } else if (Files.exists(Places.vault())) {
      return Places.vault().toString();
    }
    add(
        "coffre",
        "avertissement",
        "There is no vault, so no run can log in.",
        "diwall vault create");
    return "none";
  }

  /** Finding a browser proves little: it must start, and draw text. */
  private void browser() throws IOException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            byte[] page = "<!doctype html><title>Doctor</title><span>Diwall</span>".getBytes(UTF_8);
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
          }
        });
    server.start();
    Path scratch = Files.createTempDirectory("diwall-doctor");
    try (Runner runner =
        Diwall.runner()
            .cacheDriver()
            .outputDirectory(scratch)
            .journal(scratch.resolve("journal.jsonl"))
            .build()) {
      RunResult result =
          runner.run(
              Scenario.at("http://127.0.0.1:" + server.getAddress().getPort())
                  .evaluate("document.querySelector('span').offsetWidth > 0"));
      if (result.failure().isPresent()) {
        add("navigateur", "echec", result.failure().get().message(), INSTALL_BROWSER);
        exit = Output.exitStatus(result.failure().get().code());
        return;
      }
      ok("navigateur", "Chromium took a capture in " + result.duration().toMillis() + " ms");
      if (!result.steps().get(0).value().orElse("").equals("true")) {
        add(
            "polices",
            "avertissement",
            "The browser has no font, so captures show no text.",
            "sudo apt-get install fonts-dejavu-core");
      }
      result
          .signals()
          .warnings()
          .forEach(warning -> add("navigateur", "avertissement", warning, null));
    } finally {
      server.stop(0);
      try (Stream<Path> files = Files.walk(scratch)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void check(String name, String remedy, Supplier<String> check) {
    try {
      ok(name, check.get());
    } catch (DiwallException e) {
      add(name, "echec", e.getMessage(), remedy);
      exit = 1;
    }
  }

  private void ok(String name, String detail) {
    add(name, "ok", detail, null);
  }

  private void add(String name, String state, String detail, @Nullable String remedy) {
    ObjectNode check = checks.addObject().put("nom", name).put("etat", state).put("detail", detail);
    if (remedy != null) {
      check.put("remede", remedy);
    }
    if (Terminal.showsErrors()) {
      Output.note(
          String.format(Locale.ROOT, "%-14s%-14s%s", state, name, detail)
              + (remedy == null ? "" : "\n" + " ".repeat(28) + "Fix: " + remedy));
    }
  }
}
