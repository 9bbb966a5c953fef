package io.diwall.quickstart;

import static io.diwall.Target.role;

import io.diwall.Action;
import io.diwall.OwnerConsole;
import io.diwall.RequestPolicy;
import io.diwall.Runner;
import io.diwall.Session;
import io.diwall.WritableVault;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;

/** Plays an agent that cannot log in by itself, with you as its owner. */
final class ConsoleDemo {
  private ConsoleDemo() {}

  static void run(Path runs, PrintStream out) throws IOException {
    try (var site = CarelessSite.forPractice(0);
        WritableVault vault = Diwall.inMemoryVault();
        OwnerConsole console = Diwall.console().start();
        Runner runner =
            Diwall.runner()
                .vault(vault)
                .console(console)
                .addRequestPolicy(ConsoleDemo::askAboutPosts)
                .outputDirectory(runs)
                .build()) {
      // This console leads only to the embedded site. Never print a real one's link to a log.
      out.println("Open this link in your browser:\n\n  " + console.link() + "\n");
      out.println(
          "Then take over, log in as alice with the password "
              + CarelessSite.PASSWORD
              + ", and hand back.");
      try (Session session = runner.open(site.origin())) {
        String message = "I have no password for this site. Could you log in for me?";
        while (!session.observe().text().contains("Welcome")) {
          out.println("\n" + session.perform(Action.askOwner(message)).orThrow());
          message = "This is still the login page. Could you try again?";
        }
        out.println(
            "\nThe site prints your password back. The agent sees:\n\n" + session.observe().text());
        out.println("\nNow it wants to deploy. Answer in the console.\n");
        out.println(session.asAgent().perform(Action.click(role("button", "Deploy again"))));
        out.println("\nReport: " + session.report());
      }
      out.println("The console links to it too. Press Enter to end the demo.");
      System.in.read();
    }
  }

  private static RequestPolicy.Decision askAboutPosts(RequestPolicy.Request request) {
    return request.method().equals("POST")
        ? RequestPolicy.Decision.ask("the demo asks about every POST")
        : RequestPolicy.Decision.allow();
  }
}
