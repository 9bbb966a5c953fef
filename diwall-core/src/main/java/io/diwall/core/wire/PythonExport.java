package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Scenario;
import io.diwall.core.support.Json;
import java.util.List;

/** Makes a scenario from an entry of the Python tool, whose journal has lost the typed texts. */
final class PythonExport {
  private PythonExport() {}

  /**
   * Each lost text becomes a parameter that needs a value, so that no placeholder is ever typed.
   */
  static Scenario of(JournalLine entry) {
    ObjectNode json = Json.object().put("url", entry.url());
    entry.intention().ifPresent(intention -> json.put("description", intention));
    JsonNode actions = entry.json().path("actions_raw").deepCopy();
    json.set("actions", actions);
    for (int i = 0; i < actions.size(); i++) {
      if (actions.path(i).path("script").asText().equals(StepJson.WITHHELD_SCRIPT)) {
        throw new DiwallException(
            ErrorCodes.SCENARIO_INVALID,
            "The run cannot be exported: the journal withheld the script of step " + (i + 1) + ".");
      }
      if (actions.path(i) instanceof ObjectNode action
          && action.path("valeur").asText().equals(ActionKeys.PLACEHOLDER)) {
        String parameter = "saisie_" + (i + 1);
        json.withObject("/parametres").putNull(parameter);
        action.put("valeur", "{{" + parameter + "}}");
      }
    }
    return ScenarioFiles.parse(json.toString(), List.of());
  }
}
