package io.diwall.core.guard.text;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.PageReply;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.support.Regexes;
import io.diwall.core.text.Texts;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.util.Optional;

/** Checks a script's raw value against its step's assertion. */
public final class ScriptAssertions {
  private ScriptAssertions() {}

  /** Refuses an assertion that cannot be read, before anything runs. */
  public static void validate(ActionSpec action) {

    action.find(Arg.EXPECTED_MATCH).ifPresent(Regexes::requireValid);
    action.find(Arg.EXPECTED_JSON).ifPresent(ScriptAssertions::parse);
  }

  /** Says what was expected, if the value is not that. */
  public static Optional<String> unmet(ActionSpec action, PageReply reply, Deadline deadline) {
    JsonNode value = reply.open();
    return action
        .find(Arg.EXPECTED_JSON)
        .filter(json -> !Json.same(parse(json), value))
        .map(json -> "the value " + Texts.cut(json, 300))
        .or(
            () ->
                action
                    .find(Arg.EXPECTED_PART)
                    .filter(part -> !value.isTextual() || !value.asText().contains(part))
                    .map(part -> "a string that contains " + Texts.quote(part, 300)))
        .or(
            () ->
                action
                    .find(Arg.EXPECTED_MATCH)
                    .filter(
                        regex ->
                            !value.isTextual() || !Regexes.isFound(regex, value.asText(), deadline))
                    .map(regex -> "a string that matches " + Texts.quote(regex, 300)));
  }

  private static JsonNode parse(String json) {
    try {
      return Json.MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new Fault(
          ErrorCodes.SCENARIO_INVALID,
          "the expected value as JSON",
          "text that is not JSON",
          "Put a string in double quotes.");
    }
  }
}
