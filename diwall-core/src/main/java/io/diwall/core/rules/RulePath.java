package io.diwall.core.rules;

import io.diwall.internal.Urls;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A rule's path, in which {@code *} stands for one segment or part of one, and {@code **} for any.
 */
record RulePath(List<String> segments) {
  private static final Pattern AMBIGUOUS =
      Pattern.compile(
          "(?i)%(2f|5c|[01]\\p{XDigit}|25(25|2e|2f|5c|3b)|c[01])|\\\\|/(\\.|%2e){0,2}(;|%3b)");

  static RulePath of(String pattern) {
    return new RulePath(split(pattern));
  }

  /** Whether servers differ on which resource a path names. */
  static boolean isAmbiguous(String path) {
    return AMBIGUOUS.matcher(path).find();
  }

  boolean matchesExactly(String path) {
    return !isAmbiguous(path)
        && !path.contains("//")
        && matches(resolve(split(path).stream().map(Urls::decode).toList()), false);
  }

  /** Whether any server might take the path for this one, as lenient ones would. */
  boolean mightMatch(String path) {
    var readings = new LinkedHashSet<List<String>>();
    readings.add(split(path).stream().map(Urls::decode).toList());
    String decoded = path;
    for (int round = 0; round < 3; round++) {
      for (String text : List.of(decoded, withoutParameters(decoded))) {
        String slashed = Urls.decode(text).replace('\\', '/');
        readings.add(split(slashed));
        readings.add(split(withoutParameters(slashed).replaceFirst("(?s)\\x00.*", "")));
      }
      decoded = Urls.decode(decoded);
    }
    return readings.stream()
        .anyMatch(reading -> matches(reading, true) || matches(resolve(reading), true));
  }

  private static String withoutParameters(String path) {
    return path.replaceAll(";[^/]*+", "");
  }

  private static List<String> split(String path) {
    return Stream.of(path.split("/", -1)).filter(segment -> !segment.isEmpty()).toList();
  }

  private static List<String> resolve(List<String> path) {
    var kept = new ArrayDeque<String>();
    for (String segment : path) {
      if (segment.equals("..")) {
        kept.pollLast();
      } else if (!segment.equals(".")) {
        kept.add(segment);
      }
    }
    return List.copyOf(kept);
  }

  /** Tracks every place that the pattern can have reached, so that no path makes it slow. */
  private boolean matches(List<String> path, boolean anyCase) {
    var reached = new BitSet();
    reached.set(0);
    for (String pattern : segments) {
      var next = new BitSet();
      if (pattern.equals("**") && !reached.isEmpty()) {
        next.set(reached.nextSetBit(0), path.size() + 1);
      } else {
        reached.stream()
            .filter(at -> at < path.size() && Wildcard.matches(pattern, path.get(at), anyCase))
            .forEach(at -> next.set(at + 1));
      }
      reached = next;
    }
    return reached.get(path.size());
  }
}
