package io.diwall.core.export;

import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Cleans an export's texts. What that takes out becomes a parameter that needs a value. */
final class ExportParameters {
  private static final Pattern BLANK =
      Pattern.compile(
          String.join("|", Placeholders.SECRET, Placeholders.WITHHELD, Placeholders.PARAMETER));

  private final Map<String, Optional<String>> parameters;
  private final String written;
  private final TextGuard guard;
  private final Consumer<String> warn;

  /** A text that comes again gets the same parameters. */
  private final Map<List<?>, String> cleaned = new HashMap<>();

  ExportParameters(
      Map<String, Optional<String>> parameters,
      List<ActionSpec> steps,
      TextGuard guard,
      Consumer<String> warn) {
    this.parameters = parameters;
    this.written =
        steps.stream()
            .flatMap(step -> step.texts().stream())
            .filter(text -> text.contains("{{"))
            .collect(Collectors.joining());
    this.guard = guard;
    this.warn = warn;
  }

  String clean(Syntax syntax, String text) {
    return cleaned.computeIfAbsent(
        List.of(syntax, text),
        unused ->
            switch (syntax) {
              // A name that equals a value must still find its entry.
              case VAULT_NAME -> text;
              case URL ->
                  filled(guard.link(new RawText(text)), "of " + guard.url(new RawText(text)));
              case PAGE_WORDS -> filled(guard.own(text), "of a target");
              case PLAIN, CSS, JSON, REGEX -> filled(guard.literal(text), "of a step's text");
              // No parameter can stand inside a script, so the whole script becomes one.
              case SCRIPT ->
                  guard.literal(text).toString().equals(text)
                      ? text
                      : "(0, eval)(params." + declare("of a script") + ")";
            });
  }

  private String filled(CleanText text, String place) {
    return BLANK.matcher(text.toString()).replaceAll(found -> "{{" + declare(place) + "}}");
  }

  private String declare(String place) {
    String name =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(number -> "value_" + number)
            .filter(free -> !parameters.containsKey(free) && !written.contains("{{" + free + "}}"))
            .findFirst()
            .orElseThrow();
    parameters.put(name, Optional.empty());
    warn.accept(
        "The export leaves out a part %s that may be a secret. To replay it, give the parameter %s a value."
            .formatted(place, name));
    return name;
  }
}
