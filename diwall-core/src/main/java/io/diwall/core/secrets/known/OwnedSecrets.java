package io.diwall.core.secrets.known;

import io.diwall.VaultEntry;
import io.diwall.core.support.Sites;
import io.diwall.internal.ReservedEntries;
import io.diwall.internal.Urls;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** The vault values of one context, each with the entries that it belongs to. Thread-safe. */
public final class OwnedSecrets {
  /** The status of a request that ended with no answer. */
  public static final int FAILED = -1;

  /**
   * A secret in a request to an origin that is not its own.
   *
   * @param leavesItsSite whether that is on another site too, and no destination of its entry
   */
  public record Carried(VaultEntry entry, boolean leavesItsSite) {}

  /** Each value is searched for alone: in a shared search, others could use up its steps. */
  private final class Owned {
    final List<VaultEntry> owners = new ArrayList<>();

    /** The value, then a model's guesses at it, which must meet the same fate. */
    final List<String> values = new ArrayList<>();

    /** Searches are too large to insist on one for each account of a site. */
    private SoftReference<SecretSearch> cached = new SoftReference<>(null);

    boolean isIn(List<String> texts) {
      SecretSearch search = cached.get();
      if (search == null) {
        search = new SecretSearch(modelWords);
        cached = new SoftReference<>(search);
      }
      // Whole values only: a match on a piece would confirm a guess at that piece.
      for (String value : values) {
        search.add(value, false);
      }
      SecretSearch ready = search;
      return texts.stream().anyMatch(text -> !ready.find(text).isEmpty());
    }

    boolean belongsTo(String origin) {
      return owners.stream().anyMatch(owner -> owner.origin().equals(origin));
    }

    boolean mayGoTo(String origin) {
      return owners.stream().anyMatch(owner -> OwnedSecrets.mayGoTo(owner, origin));
    }
  }

  private final ModelWords modelWords;
  private final Map<String, Owned> byValue = new LinkedHashMap<>();

  /** For each new password that awaits its confirmation, the status of the last request with it. */
  private final Map<VaultEntry, IntSupplier> deliveries = new HashMap<>();

  private Runnable onNew = () -> {};

  OwnedSecrets(ModelWords modelWords) {
    this.modelWords = modelWords;
  }

  synchronized void add(String value, VaultEntry owner) {
    if (!byValue.containsKey(value)) {
      onNew.run();
    }
    Owned owned = byValue.computeIfAbsent(value, unused -> new Owned());
    if (owned.values.isEmpty()) {
      owned.values.add(value);
    }
    owned.owners.remove(owner);
    owned.owners.add(owner);
  }

  synchronized void addGuess(String guess, String value) {
    Optional.ofNullable(byValue.get(value)).ifPresent(owned -> owned.values.add(guess));
  }

  /** Runs {@code action} before each new value is used, and now if one has been. */
  public synchronized void whenAny(Runnable action) {
    onNew = action;
    if (!byValue.isEmpty()) {
      action.run();
    }
  }

  public synchronized boolean anyForeignTo(String origin) {
    return byValue.values().stream().anyMatch(owned -> !owned.belongsTo(origin));
  }

  /** The values that stand in these texts and do not belong to an origin. */
  public synchronized List<Carried> foreignIn(List<String> texts, String origin) {
    return byValue.values().stream()
        .filter(owned -> !owned.belongsTo(origin) && owned.isIn(texts))
        .map(owned -> new Carried(owned.owners.get(0), !owned.mayGoTo(origin)))
        .distinct()
        .toList();
  }

  /**
   * Notes the pending passwords that a request takes to their own site.
   *
   * @param status gives that of its answer, or 0 while there is none
   */
  public synchronized void noteDelivery(
      Supplier<List<String>> texts, String origin, IntSupplier status) {
    for (Owned owned : byValue.values()) {
      for (VaultEntry owner : owned.owners) {
        if (ReservedEntries.replacedBy(owner).isPresent()
            && mayGoTo(owner, origin)
            && owned.isIn(texts.get())) {
          deliveries.put(owner, status);
        }
      }
    }
  }

  /** The status that the site answered a pending password with, or 0. Empty if it never got it. */
  public synchronized OptionalInt deliveryOf(VaultEntry pending) {
    IntSupplier status = deliveries.get(pending);
    return status == null ? OptionalInt.empty() : OptionalInt.of(status.getAsInt());
  }

  /** The value is no longer pending, and the next that is has not been delivered. */
  public synchronized void confirmed(VaultEntry pending) {
    deliveries.remove(pending);
    byValue
        .values()
        .forEach(
            owned ->
                owned.owners.replaceAll(
                    owner ->
                        owner.equals(pending)
                            ? ReservedEntries.replacedBy(owner).orElseThrow()
                            : owner));
  }

  private static boolean mayGoTo(VaultEntry owner, String origin) {
    return Sites.isSame(owner.origin(), origin)
        || owner.destinations().stream().anyMatch(allowed -> Urls.covers(allowed, origin));
  }
}
