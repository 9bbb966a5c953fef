package io.diwall.core.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Specs;
import io.diwall.internal.Syntax;
import io.diwall.internal.Urls;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fills a scenario's parameters into its steps, escaped so that a value stays data wherever it
 * lands.
 */
final class Parameters {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");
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

  /** The names in double braces that are no parameter, and so stay as they are written. */
  Stream<String> undeclaredIn(String template) {
    return PLACEHOLDER
        .matcher(template)
        .results()
        .map(found -> found.group(1))
        .filter(name -> !values.containsKey(name));
  }

  ActionSpec bind(ActionSpec action) {
    return values.isEmpty() ? action : action.mapTexts(this::bind);
  }

  private String bind(Syntax syntax, String template) {
    return switch (syntax) {
      case PLAIN, PAGE_WORDS, VAULT_NAME -> fill(template, UnaryOperator.identity());
      case URL -> url(template);
      case CSS -> fill(template, Parameters::escapeCss);
      case JSON ->
          fill(template, value -> TextNode.valueOf(value).toString().replaceAll("^\"|\"$", ""));
      case REGEX -> fill(template, Pattern::quote);
      case SCRIPT ->
          fill(
              template,
              value -> {
                throw new Fault(
                    ErrorCodes.SCENARIO_INVALID,
                    "a script that reads its parameters as params.NAME",
                    "a {{placeholder}} in a script",
                    "Write params.NAME, so that the value cannot turn into code.");
              });
    };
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
    if (!Urls.isPath(url)) {
      Urls.origin(url);
    }
    return url;
  }

  Target bind(Target target) {
    return Specs.target(Specs.of(target).mapTexts(this::bind));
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
