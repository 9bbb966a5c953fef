package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.JournalEntry.Outcome;
import io.diwall.internal.Checks;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which runs {@link Journal#entries(JournalQuery)} gives. Immutable: each call narrows a copy. */
public final class JournalQuery {
  private final Predicate<JournalEntry> wanted;
  private final int last;

  private JournalQuery(Predicate<JournalEntry> wanted, int last) {
    this.wanted = wanted;
    this.last = last;
  }

  /** Matches every run. */
  public static JournalQuery all() {
    return new JournalQuery(entry -> true, 0);
  }

  /** Keeps runs whose start URL contains this, in any case. */
  public JournalQuery urlContaining(String text) {
    return containing(JournalEntry::url, text);
  }

  /** Keeps runs whose purpose contains this, in any case. */
  public JournalQuery intentionContaining(String text) {
    return containing(entry -> entry.intention().orElse(""), text);
  }

  /** Keeps runs from this time on. */
  public JournalQuery since(Instant start) {
    requireNonNull(start, "start");
    return and(entry -> !entry.time().isBefore(start));
  }

  /** Keeps runs before this time. */
  public JournalQuery before(Instant end) {
    requireNonNull(end, "end");
    return and(entry -> entry.time().isBefore(end));
  }

  /** Keeps runs that could have changed something. */
  public JournalQuery writing() {
    return and(JournalEntry::wrote);
  }

  /** Keeps runs that failed or were interrupted. */
  public JournalQuery failed() {
    return and(run -> run.outcome() == Outcome.FAILED || run.outcome() == Outcome.INTERRUPTED);
  }

  /** Keeps the newest {@code count} of the runs that meet all other conditions. */
  public JournalQuery last(int count) {
    return new JournalQuery(wanted, Checks.atLeast(1, count, "number of runs"));
  }

  Stream<JournalEntry> select(Stream<JournalEntry> entries) {
    if (last == 0) {
      return entries.filter(wanted);
    }
    var newest = new ArrayDeque<JournalEntry>();
    try (entries) {
      entries
          .filter(wanted)
          .forEachOrdered(
              entry -> {
                if (newest.size() == last) {
                  newest.remove();
                }
                newest.add(entry);
              });
    }
    return newest.stream();
  }

  private JournalQuery containing(Function<JournalEntry, String> field, String text) {
    String part = text.toLowerCase(Locale.ROOT);
    return and(run -> part.isEmpty() || field.apply(run).toLowerCase(Locale.ROOT).contains(part));
  }

  private JournalQuery and(Predicate<JournalEntry> condition) {
    return new JournalQuery(wanted.and(condition), last);
  }
}
