package io.diwall.core.vault;

import io.diwall.VaultEntry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a vault keeps under one origin, account and name.
 *
 * @param entry with its present kind and destinations
 * @param held nothing once the entry has been removed
 * @param history the latest first
 */
record Slot(VaultEntry entry, @Nullable Held held, List<Earlier> history) {
  static final int HISTORY_LENGTH = 10;

  /** What the entry held until it was replaced or removed. */
  record Earlier(VaultEntry.Kind kind, Held held, Instant until) {}

  static Slot empty(VaultEntry entry) {
    return new Slot(entry.withDestinations(List.of()), null, List.of());
  }

  /** Storing the same again does not push an older value out of the history. */
  Slot holding(VaultEntry.Kind kind, Held next) {
    return new Slot(
        entry.ofKind(kind), next, held != null && held.sameAs(next) ? history : withPresent());
  }

  /** Whoever stores a value says whose it is. */
  Slot storedBy(VaultEntry given) {
    return new Slot(entry.fromAgent(given.isFromAgent()), held, history);
  }

  /** Destinations go too: another secret that takes the name must not inherit them. */
  Slot removed() {
    return new Slot(entry.withDestinations(List.of()), null, withPresent());
  }

  Slot restored(int index) {
    var rest = new ArrayList<>(history);
    Earlier earlier = rest.remove(index);
    return new Slot(entry, held, rest).holding(earlier.kind(), earlier.held());
  }

  private List<Earlier> withPresent() {
    var longer = new ArrayList<>(history);
    if (held != null) {
      longer.add(0, new Earlier(entry.kind(), held, Instant.now().truncatedTo(ChronoUnit.SECONDS)));
    }
    return longer.stream().limit(HISTORY_LENGTH).toList();
  }
}
