package io.diwall.core.guard.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a date or time field takes, which is not what it draws. */
final class DateFormats {
  private static final Map<String, String> BY_TYPE =
      Map.of(
          "date",
          "date as YYYY-MM-DD",
          "time",
          "time as HH:MM",
          "datetime-local",
          "date and time as YYYY-MM-DDTHH:MM",
          "month",
          "month as YYYY-MM",
          "week",
          "week as YYYY-Www",
          "color",
          "colour as #rrggbb");

  private DateFormats() {}

  /** The states of a field, and its format if its type has one. */
  static List<String> among(List<String> states, String type) {
    String format = BY_TYPE.get(type);
    return format == null ? states : Stream.concat(states.stream(), Stream.of(format)).toList();
  }
}
