package io.diwall.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.Urls;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Fills a scenario's parameters into its steps, escaped so that a value stays data wherever it
 * lands.
 */
final class Parameters {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
  private static final List<Arg<String>> TEXTS =
      List.of(Arg.TEXT, Arg.SECRET_NAME, Arg.STORE_NAME, Arg.ACCOUNT, Arg.NAME, Arg.EXPECTED_PART);
  private static final List<Arg<Target>> TARGETS =
      List.of(Arg.TARGET, Arg.DROP_TARGET, Arg.STORE_TARGET);

  private final Map<String, String> values = new LinkedHashMap<>();

  Parameters(Map<String, Optional<String>> declared) {
    declared.forEach(
        (name, value) ->
            values.put(
                name,
                value.orElseThrow(
                    () ->
                        new Fault(
                            ErrorCodes.SCENARIO_INVALID,
                            "a value for the parameter " + name,
                            "none",
                            "Give it one with parameter(name, value), or on the command line."))));
  }

  /** The start URL as far as it can be told before the scenario is checked. */
  static String preview(String url, Map<String, Optional<String>> declared) {
    return PLACEHOLDER
        .matcher(url)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    declared.getOrDefault(found.group(1), Optional.empty()).orElse(found.group())));
  }

  Map<String, String> values() {
    return values;
  }

  /** Applies a change to every target of an action. */
  static ActionSpec mapTargets(ActionSpec action, UnaryOperator<Target> change) {
    ActionSpec changed = action;
    for (Arg<Target> arg : TARGETS) {
      changed = map(changed, arg, change);
    }
    return map(changed, Arg.HIDE, targets -> targets.stream().map(change).toList());
  }

  static <T> ActionSpec map(ActionSpec action, Arg<T> arg, UnaryOperator<T> change) {
    return action.find(arg).map(value -> action.with(arg, change.apply(value))).orElse(action);
  }

  ActionSpec bind(ActionSpec action) {
    if (values.isEmpty()) {
      return action;
    }
    action
        .find(Arg.SCRIPT)
        .filter(script -> !text(script).equals(script))
        .ifPresent(
            script -> {
              throw new Fault(
                  ErrorCodes.SCENARIO_INVALID,
                  "a script that reads its parameters as params.NAME",
                  "a {{placeholder}} in a script",
                  "Write params.NAME, so that the value cannot turn into code.");
            });
    ActionSpec bound = map(mapTargets(action, this::target), Arg.URL, this::url);
    for (Arg<String> arg : TEXTS) {
      bound = map(bound, arg, this::text);
    }
    for (Arg<List<String>> arg : List.of(Arg.OPTIONS, Arg.FILES)) {
      bound = map(bound, arg, list -> list.stream().map(this::text).toList());
    }
    bound =
        map(
            bound,
            Arg.EXPECTED_JSON,
            json ->
                fill(json, value -> TextNode.valueOf(value).toString().replaceAll("^\"|\"$", "")));
    return map(
        bound,
        Arg.PATTERN,
        pattern -> action.kind() == Kind.EVALUATE ? fill(pattern, Pattern::quote) : text(pattern));
  }

  /** A parameter that starts a URL is its base. Any other is percent-encoded. */
  String url(String template) {
    Matcher first = PLACEHOLDER.matcher(template);
    boolean based = first.lookingAt() && values.containsKey(first.group(1));
    String rest =
        fill(
            based ? template.substring(first.end()) : template,
            value -> URLEncoder.encode(value, UTF_8).replace("+", "%20"));
    String base = based ? requireNonNull(values.get(first.group(1))).strip() : "";
    String url = (rest.startsWith("/") ? base.replaceFirst("/$", "") : base) + rest;
    Urls.origin(url);
    return url;
  }

  Target target(Target target) {
    TargetSpec spec = Specs.of(target);
    return Specs.target(
        new TargetSpec(
            spec.by(),
            spec.by() == TargetSpec.By.CSS
                ? fill(spec.value(), Parameters::escapeCss)
                : text(spec.value()),
            spec.name() == null ? null : text(spec.name()),
            spec.row() == null ? null : text(spec.row()),
            spec.index(),
            spec.frames().stream().map(this::target).toList()));
  }

  private String text(String template) {
    return fill(template, UnaryOperator.identity());
  }

  /** Braces around anything but a declared name are left as they are. */
  private String fill(String template, UnaryOperator<String> escape) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            found -> {
              String value = values.get(found.group(1));
              return Matcher.quoteReplacement(value == null ? found.group() : escape.apply(value));
            });
  }

  /** Hexadecimal escapes mean the same in an identifier and between quotes. */
  private static String escapeCss(String value) {
    return value
        .codePoints()
        .mapToObj(
            c ->
                c < 128 && !Character.isLetterOrDigit(c) && c != '_' && c != '-'
                    ? String.format(Locale.ROOT, "\\%06x", c)
                    : Character.toString(c))
        .collect(Collectors.joining());
  }
}
