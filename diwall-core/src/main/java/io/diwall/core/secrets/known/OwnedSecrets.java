package io.diwall.core.secrets.known;

import io.diwall.VaultEntry;
import java.lang.ref.SoftReference;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The vault values of one context, each with the origins it belongs to. Thread-safe. */
public final class OwnedSecrets {

  /** Each value is hunted alone: in a shared hunter, others could use up the search's steps. */
  private static final class Owned {
    final String name;
    final Set<String> origins = new HashSet<>();
    private final String value;

    /** Hunters are too large to insist on one for each account of a site. */
    private SoftReference<SecretHunter> cached = new SoftReference<>(null);

    Owned(String name, String value) {
      this.name = name;
      this.value = value;
    }

    SecretHunter hunter() {
      SecretHunter hunter = cached.get();
      if (hunter == null) {
        hunter = new SecretHunter();
        // Whole values only: a match on a piece would confirm a guess at that piece.
        hunter.add(value, false);
        cached = new SoftReference<>(hunter);
      }
      return hunter;
    }
  }

  private final Map<String, Owned> byValue = new LinkedHashMap<>();
  private Runnable onFirst = () -> {};

  public synchronized void add(String value, VaultEntry owner) {
    if (byValue.isEmpty()) {
      onFirst.run();
    }
    Owned owned = byValue.computeIfAbsent(value, unused -> new Owned(owner.name(), value));
    owned.origins.add(owner.origin());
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
    return foreignTo(origin)
        .filter(owned -> texts.stream().anyMatch(text -> !owned.hunter().find(text).isEmpty()))
        .map(owned -> owned.name)
        .distinct()
        .toList();
  }

  private Stream<Owned> foreignTo(String origin) {
    return byValue.values().stream().filter(owned -> !owned.origins.contains(origin));
  }
}
