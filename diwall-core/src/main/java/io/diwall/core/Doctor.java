package io.diwall.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Failure;
import io.diwall.RunResult;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Vault;
import io.diwall.core.Installation.Finding;
import io.diwall.core.config.Environment;
import io.diwall.core.io.Folders;
import io.diwall.core.io.IoErrors;
import io.diwall.core.journal.DiskUse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries what a run needs from this machine. */
final class Doctor {
  private static final String INSTALL_BROWSER =
      "On Debian: sudo apt-get install chromium-headless-shell. Elsewhere install Chrome, or set"
          + " DIWALL_BROWSER to a Chromium.";

  private record Found(
      String name, String detail, boolean ok, Optional<String> errorCode, Optional<String> remedy)
      implements Finding {}

  private final Installation installation;
  private final List<Finding> findings = new ArrayList<>();

  Doctor(Installation installation) {
    this.installation = installation;
  }

  List<Finding> examine() {
    ok("java", Runtime.version().toString());
    check(
        "configuration",
        "Correct " + installation.configFile() + ", or unset DIWALL_CONF.",
        this::configuration);
    check(
        "journal",
        "Set DIWALL_JOURNAL to a file of your own.",
        () -> writable(installation.journal()));
    check("preuves", "Set DIWALL_OUTPUT_DIR to a folder of your own.", this::runs);
    check("secrets", "Set DIWALL_SECRETS_DIR, or run: diwall vault create", this::secrets);
    if (System.getenv().getOrDefault("DEBUG", "").matches("(?s).*(pw:|\\*).*")) {
      warn("debogage", "DEBUG could make Playwright print what is typed.", "unset DEBUG");
    }
    try {
      browser();
    } catch (IOException e) {
      fail(
          "navigateur",
          "No test page could be served: " + IoErrors.reason(e) + ".",
          ErrorCodes.WRITE_FAILED,
          "Check java.io.tmpdir and the loopback interface.");
    }
    return List.copyOf(findings);
  }

  private String configuration() {
    Diwall.runner().configureFromEnvironment();
    Environment.current()
        .unknownKeys()
        .forEach(key -> warn("configuration", key, "Correct the key, or remove it."));
    return installation.configFile()
        + (Files.exists(installation.configFile()) ? "" : " (absent, so defaults apply)");
  }

  private String runs() {
    String folder = writable(installation.runsDirectory());
    DiskUse use = DiskUse.of(installation.runsDirectory());
    if (use.isLarge() && Environment.current().retention().isEmpty()) {
      warn("retention", "Every run is kept, and they take more than 1 GB.", DiskUse.REMEDY);
    }
    return folder + " (" + use + ")";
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
    Optional<Path> folder = installation.secretsDirectoryInUse();
    if (folder.isPresent()) {
      try (Vault vault = Diwall.secretsDirectory(folder.get())) {
        vault.entries("https://doctor.invalid");
        vault
            .warnings()
            .forEach(
                warning ->
                    warn(
                        "chiffrement",
                        warning,
                        "diwall vault create && diwall vault import " + folder.get()));
      }
      return folder.get().toString();
    } else if (Files.exists(installation.vaultFile())) {
      return installation.vaultFile().toString();
    }
    warn("coffre", "There is no vault, so no run can log in.", "diwall vault create");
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
    Path scratch = Files.createTempDirectory("diwall-doctor");
    server.start();
    try (Runner runner =
        Diwall.runner()
            .outputDirectory(scratch)
            .journal(scratch.resolve("journal.jsonl"))
            .build()) {
      RunResult result =
          runner.run(
              Scenario.at("http://127.0.0.1:" + server.getAddress().getPort())
                  .evaluate("document.querySelector('span').offsetWidth > 0"));
      if (result.failure().isPresent()) {
        Failure failure = result.failure().get();
        fail("navigateur", failure.message(), failure.code(), INSTALL_BROWSER);
        return;
      }
      ok("navigateur", "Chromium took a capture in " + result.duration().toMillis() + " ms");
      if (!result.steps().get(0).value().orElse("").equals("true")) {
        warn(
            "polices",
            "The browser has no font, so captures show no text.",
            "sudo apt-get install fonts-dejavu-core");
      }
      result.signals().warnings().forEach(warning -> warn("navigateur", warning, null));
    } finally {
      server.stop(0);
      Folders.deleteQuietly(scratch);
    }
  }

  private void check(String name, String remedy, Supplier<String> check) {
    try {
      ok(name, check.get());
    } catch (DiwallException e) {
      fail(name, e.getMessage(), e.code(), remedy);
    }
  }

  private void ok(String name, String detail) {
    findings.add(new Found(name, detail, true, Optional.empty(), Optional.empty()));
  }

  private void warn(String name, String detail, @Nullable String remedy) {
    findings.add(new Found(name, detail, false, Optional.empty(), Optional.ofNullable(remedy)));
  }

  private void fail(String name, String detail, String code, String remedy) {
    findings.add(new Found(name, detail, false, Optional.of(code), Optional.of(remedy)));
  }
}
