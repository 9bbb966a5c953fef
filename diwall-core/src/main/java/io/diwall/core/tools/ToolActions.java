package io.diwall.core.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.Action;
import io.diwall.Target;
import io.diwall.core.support.Json;
import io.diwall.core.support.PlainSelectors;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns checked arguments into actions. A combination that makes no sense is an
 * IllegalArgumentException.
 */
final class ToolActions {

  private ToolActions() {}

  static Action open(JsonNode arguments) {
    String url = arguments.get("url").asText();
    Action action =
        arguments.path("new_tab").asBoolean() ? Action.openTab(url) : Action.navigate(url);
    return arguments.path("http_credentials").asBoolean() ? action.withHttpCredentials() : action;
  }

  static Action click(JsonNode arguments) {
    Action action = gesture(arguments);
    if (!arguments.path("passkey").asText().isBlank()) {
      action = forAccount(action.withPasskey(arguments.get("passkey").asText()), arguments);
    }
    return arguments.has("holding")
        ? action.holding(
            Json.items(arguments.get("holding"))
                .map(key -> KeyNames.standard(key.asText()))
                .toArray(String[]::new))
        : action;
  }

  private static Action gesture(JsonNode arguments) {
    Optional<Target> point = point(arguments, "x", "y");
    Optional<Target> end = point(arguments, "to_x", "to_y");
    if ((point.isPresent() && (arguments.has("mark") || !arguments.path("text").asText().isEmpty()))
        || (end.isPresent() && arguments.has("drag_to"))) {
      throw new IllegalArgumentException("Give a mark, a text or a point, not several.");
    }
    Target target = point.orElseGet(() -> target(arguments, "mark", "text"));
    if (end.isPresent() || arguments.has("drag_to")) {
      return Action.drag(
          target, end.orElseGet(() -> Target.mark(arguments.get("drag_to").asInt())));
    }
    return switch (arguments.path("how").asText()) {
      case "double" -> Action.doubleClick(target);
      case "right" -> Action.rightClick(target);
      case "hover" -> Action.hover(target);
      case "check" -> Action.check(target);
      case "uncheck" -> Action.uncheck(target);
      case "download" -> Action.download(target);
      default -> Action.click(target);
    };
  }

  /** A 0 counts as left out, so one coordinate alone may be a slip, and is not guessed at. */
  private static Optional<Target> point(JsonNode arguments, String x, String y) {
    if (arguments.has(x) != arguments.has(y)) {
      throw new IllegalArgumentException(x + " and " + y + " go together, each from 1 up.");
    }
    return Optional.ofNullable(arguments.get(x))
        .map(across -> Target.point(across.asInt(), arguments.get(y).asInt()));
  }

  static Action fill(JsonNode arguments) {
    Target field = target(arguments, "mark");
    String given = oneOf(arguments, "text", "options", "files");
    Stream<String> values = Json.items(arguments.get(given)).map(JsonNode::asText);
    return switch (given) {
      case "options" -> Action.select(field, values.toArray(String[]::new));
      case "files" -> Action.upload(field, values.map(Path::of).toArray(Path[]::new));
      default -> Action.fill(field, arguments.get("text").asText());
    };
  }

  static Action fillSecret(JsonNode arguments) {
    Target field = target(arguments, "mark");
    String name = arguments.get("name").asText();
    Action action =
        switch (arguments.path("as").asText()) {
          case "totp" -> Action.fillTotp(field, name);
          case "email_code" -> Action.fillEmailCode(field, name);
          case "new_password" -> Action.fillNewPassword(field, name);
          case "replacement" -> Action.fillReplacement(field, name);
          default -> Action.fillSecret(field, name);
        };
    return forAccount(action, arguments);
  }

  static Action confirmReplacement(JsonNode arguments) {
    return forAccount(Action.confirmReplacement(arguments.get("name").asText()), arguments);
  }

  private static Action forAccount(Action action, JsonNode arguments) {
    return arguments.path("account").asText().isBlank()
        ? action
        : action.forAccount(arguments.get("account").asText());
  }

  static Action storeSecret(JsonNode arguments) {
    return forAccount(
        Action.storeSecret(
            target(arguments, "mark", "css", "label", "role"), arguments.get("name").asText()),
        arguments);
  }

  static Action press(JsonNode arguments) {
    if (oneOf(arguments, "key", "text").equals("key")) {
      String key = KeyNames.standard(arguments.get("key").asText());
      return arguments.has("mark")
          ? Action.press(target(arguments, "mark"), key)
          : Action.press(key);
    }
    if (arguments.has("mark")) {
      throw new IllegalArgumentException(
          "text goes where the focus is: click the mark first, or use fill.");
    }
    return Action.type(arguments.get("text").asText());
  }

  static Action scroll(JsonNode arguments) {
    if (!arguments.has("pixels") && !arguments.has("pixels_x")) {
      oneOf(arguments, "pixels", "mark", "text");
      return Action.scrollTo(target(arguments, "mark", "text"));
    }
    String axis = oneOf(arguments, "pixels", "pixels_x");
    int pixels = arguments.get(axis).asInt();
    if (!arguments.has("mark") && arguments.path("text").asText().isEmpty()) {
      return axis.equals("pixels") ? Action.scroll(pixels) : Action.scrollSideways(pixels);
    }
    Target pane = target(arguments, "mark", "text");
    return axis.equals("pixels")
        ? Action.scroll(pane, pixels)
        : Action.scrollSideways(pane, pixels);
  }

  static Action go(JsonNode arguments) {
    return switch (arguments.get("to").asText()) {
      case "back" -> Action.back();
      case "forward" -> Action.forward();
      case "reload" -> Action.reload();
      case "close_tab" -> Action.closeTab();
      case "email_link" ->
          forAccount(
              Action.openEmailLink(arguments.get(oneOf(arguments, "name")).asText()), arguments);
      default -> Action.switchTab(arguments.get(oneOf(arguments, "tab")).asInt());
    };
  }

  static Action answerDialog(JsonNode arguments) {
    if (!arguments.get("accept").asBoolean()) {
      return Action.dismissDialog();
    }
    return !arguments.path("text").asText().isEmpty()
        ? Action.acceptDialog(arguments.get("text").asText())
        : Action.acceptDialog();
  }

  static Action await(JsonNode arguments) {
    Target text = target(arguments, "text");
    return arguments.path("gone").asBoolean() ? Action.waitForAbsence(text) : Action.waitFor(text);
  }

  static Target target(JsonNode arguments, String... ways) {
    String way = oneOf(arguments, ways);
    String value = arguments.get(way).asText();
    if (way.equals("css") && !PlainSelectors.isPlain(value)) {
      throw new IllegalArgumentException(PlainSelectors.RULE);
    }
    return switch (way) {
      case "mark" -> Target.mark(Integer.parseInt(value));
      case "text" -> Target.text(value);
      case "label" -> Target.label(value);
      case "role" -> Target.role(value);
      default -> Target.css(value);
    };
  }

  private static String oneOf(JsonNode arguments, String... names) {
    List<String> given = Arrays.stream(names).filter(arguments::has).toList();
    if (given.size() > 1) {
      // Empty text is kept as far as here, since it can mean clearing a field.
      given =
          given.stream().filter(name -> !arguments.get(name).equals(TextNode.valueOf(""))).toList();
    }
    if (given.size() != 1) {
      throw new IllegalArgumentException(
          names.length == 1
              ? names[0] + " is missing."
              : "Give exactly one of " + String.join(", ", names) + ".");
    }
    return given.get(0);
  }
}
