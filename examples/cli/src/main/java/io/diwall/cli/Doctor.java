package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.core.Diwall;
import io.diwall.core.Installation;
import io.diwall.core.UserTerminal;
import java.util.Locale;
import java.util.concurrent.Callable;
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
  @Override
  public Integer call() {
    Installation installation = Diwall.installation();
    ObjectNode document = Output.success().put("version", installation.version());
    int exit = 0;
    for (Installation.Finding found : installation.diagnose()) {
      String state = found.ok() ? "ok" : found.errorCode().isEmpty() ? "avertissement" : "echec";
      ObjectNode check = document.withArrayProperty("controles").addObject();
      check.put("nom", found.name()).put("etat", state).put("detail", found.detail());
      found.remedy().ifPresent(remedy -> check.put("remede", remedy));
      if (UserTerminal.showsErrors()) {
        Output.note(
            String.format(Locale.ROOT, "%-14s%-14s%s", state, found.name(), found.detail()));
        found.remedy().ifPresent(remedy -> Output.note(" ".repeat(28) + "Fix: " + remedy));
      }
      if (found.errorCode().isPresent()) {
        exit = found.name().equals("navigateur") ? Output.exitStatus(found.errorCode().get()) : 1;
      }
    }
    return Output.print(document.put("succes", exit == 0), exit);
  }
}
