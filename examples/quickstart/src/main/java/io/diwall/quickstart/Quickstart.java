package io.diwall.quickstart;

import static io.diwall.Target.label;
import static io.diwall.Target.role;
import static io.diwall.Target.text;

import io.diwall.DiwallException;
import io.diwall.Observation;
import io.diwall.RunOptions;
import io.diwall.Runner;
import io.diwall.Scenario;
import io.diwall.Secret;
import io.diwall.Session;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.io.PrintStream;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Logs in to a small site and prints what an agent would see. Given a URL, observes that page. */
public final class Quickstart {
  private Quickstart() {}

  public static void main(String[] args) throws IOException {
    if (args.length > 0 && args[0].equals("--site")) {
      servePracticeSite();
      return;
    }
    Path runs = Files.createTempDirectory("diwall-demo");
    try {
      if (args.length > 0 && args[0].equals("--console")) {
        ConsoleDemo.run(runs, System.out);
      } else if (args.length > 0) {
        observe(args[0], runs, System.out);
      } else {
        logIn(UUID.randomUUID().toString(), runs, System.out);
      }
    } catch (DiwallException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  /** The server's thread keeps the JVM alive until it is stopped. */
  private static void servePracticeSite() throws IOException {
    try {
      String origin = CarelessSite.forPractice(CarelessSite.PRACTICE_PORT).origin();
      System.out.printf(
          "The practice site is at %s. Log in as %s with the password %s.%nPress Ctrl-C to stop"
              + " it.%n",
          origin, CarelessSite.USER, CarelessSite.PASSWORD);
    } catch (BindException e) {
      System.err.println(
          CarelessSite.PRACTICE_ORIGIN
              + " is in use. If that is the practice site, go on with it. Otherwise stop what"
              + " listens there.");
      System.exit(1);
    }
  }

  static void logIn(String password, Path runs, PrintStream out) throws IOException {
    try (var site = new CarelessSite("alice", password);
        WritableVault vault = Diwall.inMemoryVault();
        Runner runner = Diwall.runner().vault(vault).outputDirectory(runs).build()) {
      vault.put(site.origin(), "username", Secret.copyOf("alice".toCharArray()));
      vault.put(site.origin(), "password", Secret.copyOf(password.toCharArray()));

      // The scenario names its secrets. Their values go from the vault to the field.
      Scenario login =
          Scenario.at(site.origin())
              .intention("Log in to the demo site")
              .fillSecret(label("Username"), "username")
              .fillSecret(label("Password"), "password")
              .click(role("button", "Log in"))
              .expectVisible(text("Welcome, alice"));

      try (Session session = runner.open(login, RunOptions.defaults())) {
        out.println("Logged in. This site prints the password back; here is what an agent sees:\n");
        show(session, out);
      }
    }
  }

  static void observe(String url, Path runs, PrintStream out) {
    try (Runner runner = Diwall.runner().outputDirectory(runs).build();
        Session session = runner.open(url)) {
      show(session, out);
    }
  }

  private static void show(Session session, PrintStream out) {
    Observation seen = session.observe();
    out.println(seen.text().strip() + "\n");
    seen.capture().ifPresent(capture -> out.println("Masked capture: " + capture));
    out.println("Every capture:  " + session.directory());
    out.println("Report:         " + session.report());
  }
}
