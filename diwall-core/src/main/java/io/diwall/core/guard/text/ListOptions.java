package io.diwall.core.guard.text;

import io.diwall.core.browser.PageReply;
import io.diwall.core.support.Json;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.Texts;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The options of a native list, which are chosen among without being shown. */
public final class ListOptions {
  private final List<List<String>> options;

  /** Takes the label and the value of each. */
  public ListOptions(PageReply reply, Function<String, CleanText> clean) {
    this.options =
        Json.items(reply.open())
            .map(
                option ->
                    Json.items(option)
                        .map(part -> Texts.squeeze(clean.apply(part.asText()).toString()))
                        .toList())
            .toList();
  }

  /** By label and by value, in either order, and then by label in any case. */
  public OptionalInt indexOf(String wanted, boolean valueFirst) {
    List<Predicate<List<String>>> ways =
        List.of(
            option -> option.get(valueFirst ? 1 : 0).equals(wanted),
            option -> option.get(valueFirst ? 0 : 1).equals(wanted),
            option -> option.get(0).equalsIgnoreCase(wanted));
    return ways.stream()
        .flatMapToInt(
            way -> IntStream.range(0, options.size()).filter(i -> way.test(options.get(i))))
        .findFirst();
  }
}
