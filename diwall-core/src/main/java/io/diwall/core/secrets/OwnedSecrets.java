package io.diwall.core.secrets;

import io.diwall.VaultEntry;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The vault values of one context, each with the origins it belongs to. Thread-safe. */
public final class OwnedSecrets {

  private record Owned(String value, String name, Set<String> origins) {
    /** A hunter is too large to keep for each value of a site with many accounts. */
    boolean standsIn(List<String> texts) {
      var hunter = new SecretHunter();
      hunter.add(value, false);
      return texts.stream().anyMatch(text -> !hunter.find(text).isEmpty());
    }
  }

  /** Whole values only: a match on a piece would confirm a guess at that piece. */
  private final SecretHunter all = new SecretHunter();

  private final Map<String, Owned> byValue = new LinkedHashMap<>();
  private Runnable onFirst = () -> {};

  synchronized void add(String value, VaultEntry owner) {
    if (byValue.isEmpty()) {
      onFirst.run();
    }
    Owned owned =
        byValue.computeIfAbsent(value, unused -> new Owned(value, owner.name(), new HashSet<>()));
    owned.origins().add(owner.origin());
    all.add(value, false);
  }

  /** Runs {@code action} before the first value is used, or now if one has been. */
  public synchronized void whenAny(Runnable action) {
    onFirst = action;
    if (!byValue.isEmpty()) {
      action.run();
    }
  }

  public synchronized boolean anyForeignTo(String origin) {
    return foreignTo(origin).findAny().isPresent();
  }

  /** The names of the values that stand in these texts and do not belong to an origin. */
  public synchronized List<String> foreignIn(List<String> texts, String origin) {
    List<String> suspects = texts.stream().filter(text -> !all.find(text).isEmpty()).toList();
    return foreignTo(origin)
        .filter(owned -> !suspects.isEmpty() && owned.standsIn(suspects))
        .map(Owned::name)
        .distinct()
        .toList();
  }

  private Stream<Owned> foreignTo(String origin) {
    return byValue.values().stream().filter(owned -> !owned.origins().contains(origin));
  }
}
