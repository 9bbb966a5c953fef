package io.diwall.core.browser;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs a user's script in the page's own world. */
public final class UserScript {
  private static final int MAX_RESULT = 1 << 20;
  private static final String GROUP = "diwall-script";

  /** A raw value. {@code asText} says that it had no JSON form and was turned into a string. */
  public record Result(PageReply value, boolean asText) {}

  private UserScript() {}

  /**
   * Runs a script and returns its value, raw.
   *
   * @param parameters what the script sees as {@code params}, if there are any
   * @param clean makes the page's error message fit to be shown
   */
  public static Result run(
      Tab tab, String script, Map<String, String> parameters, Function<RawText, CleanText> clean) {
    String trimmed = script.strip();
    boolean anonymous = trimmed.matches("(?s)(async\\s+)?function\\s*\\(.*}");
    // A block keeps the script's declarations to itself and still has the value of its last
    // statement.
    String block =
        "{"
            + (parameters.isEmpty() ? "" : "const params = " + Json.line(parameters) + ";")
            + "\n"
            + (anonymous ? "(" + trimmed + ")" : trimmed)
            + "\n}";
    Cdp cdp = tab.cdp();
    try {
      JsonObject value =
          checked(
              cdp.send(
                  "Runtime.evaluate",
                  Map.of(
                      "expression",
                      block,
                      "awaitPromise",
                      true,
                      "userGesture",
                      true,
                      "objectGroup",
                      GROUP)),
              clean);
      if (!value.has("objectId")) {
        String odd = Cdp.text(value, "unserializableValue");
        String json =
            value.has("value")
                ? value.get("value").toString()
                : odd.isEmpty() ? "null" : new Gson().toJson(odd);
        return result(json.length() > MAX_RESULT ? "" : json, !odd.isEmpty());
      }
      String id = Cdp.text(value, "objectId");
      JsonObject written =
          checked(
              cdp.send(
                  "Runtime.callFunctionOn",
                  Map.of(
                      "objectId",
                      id,
                      "functionDeclaration",
                      PageScripts.SCRIPT_RESULT,
                      "arguments",
                      List.of(Map.of("objectId", id), Map.of("value", MAX_RESULT)),
                      "awaitPromise",
                      true,
                      "userGesture",
                      true,
                      "returnByValue",
                      true)),
              clean);
      cdp.send("Runtime.releaseObjectGroup", Map.of("objectGroup", GROUP));
      return result(
          Cdp.text(written, "value", "json"), Cdp.text(written, "value", "asText").equals("true"));
    } catch (Rejected e) {
      throw new Fault(
          ErrorCodes.SCRIPT_FAILED,
          "the script's value",
          "the page navigated before the script had one",
          "Return first, and navigate in a step of its own.");
    }
  }

  private static Result result(String json, boolean asText) {
    if (json.isEmpty()) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "a script result of at most 1 MB",
          "a larger one",
          "Return only the part that you need.");
    }
    try {
      return new Result(new PageReply(Json.MAPPER.readTree(json)), asText);
    } catch (JsonProcessingException e) {
      throw new Fault(
          ErrorCodes.SCRIPT_FAILED,
          "a value that has a JSON form",
          "one nested too deep to read",
          "Return a simpler value.");
    }
  }

  private static JsonObject checked(JsonObject reply, Function<RawText, CleanText> clean) {
    if (reply.has("exceptionDetails")) {
      String thrown =
          Cdp.text(reply, "exceptionDetails", "exception", "description")
              + Cdp.text(reply, "exceptionDetails", "exception", "value");
      throw new Fault(
          ErrorCodes.SCRIPT_FAILED,
          "the script to return",
          Texts.quote(
              clean.apply(new RawText(thrown)).toString().replaceFirst("(?s)\\n\\s+at .*", ""),
              500),
          "Correct the script.");
    }
    return reply.getAsJsonObject("result");
  }
}
