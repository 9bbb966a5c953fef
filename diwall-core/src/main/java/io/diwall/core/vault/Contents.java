package io.diwall.core.vault;

import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.internal.ReservedEntries;
import io.diwall.internal.Urls;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The entries of a writable vault, in the order in which they were first stored. Each change
 * returns whether there is something to save. Not thread-safe.
 */
final class Contents {
  private final Map<VaultEntry, Slot> slots = new LinkedHashMap<>();

  Collection<Slot> slots() {
    return slots.values();
  }

  Slot slot(VaultEntry entry) {
    Slot slot = slots.get(entry);
    return slot == null ? Slot.empty(entry) : slot;
  }

  boolean set(Slot slot) {
    if (slot.held() == null && slot.history().isEmpty()) {
      slots.remove(slot.entry());
    } else {
      slots.put(slot.entry(), slot);
    }
    return true;
  }

  List<VaultEntry> entries() {
    return listed(slots().stream());
  }

  List<VaultEntry> entries(String origin) {
    String exact = Urls.findOrigin(origin).orElse("");
    return listed(slots().stream().filter(slot -> slot.entry().origin().equals(exact)));
  }

  List<VaultEntry> removedEntries() {
    return slots().stream().filter(slot -> slot.held() == null).map(Slot::entry).toList();
  }

  private List<VaultEntry> listed(Stream<Slot> some) {
    return some.filter(slot -> slot.held() != null).map(this::withInherited).toList();
  }

  /** A pending value may go wherever the one that it replaces may. */
  private VaultEntry withInherited(Slot slot) {
    var destinations = new HashSet<>(slot.entry().destinations());
    ReservedEntries.replacedBy(slot.entry())
        .ifPresent(replaced -> destinations.addAll(slot(replaced).entry().destinations()));
    return slot.entry().withDestinations(destinations);
  }

  Optional<Held> held(VaultEntry entry) {
    return Optional.ofNullable(slot(entry).held());
  }

  boolean holds(VaultEntry entry, Secret value) {
    return held(entry).filter(new Held.Value(value)::sameAs).isPresent();
  }

  Map<VaultEntry, List<String>> links() {
    var links = new LinkedHashMap<VaultEntry, List<String>>();
    for (Slot slot : slots()) {
      if (slot.held() instanceof Held.Link link) {
        links.put(slot.entry(), link.command());
      }
    }
    return links;
  }

  boolean put(VaultEntry entry, Secret value) {
    requireNonNull(value, "value");
    Slot slot = slot(entry);
    if (slot.held() instanceof Held.Link) {
      throw linked(entry);
    }
    switch (entry.kind()) {
      case TOTP_SEED -> Totp.seed(reveal(value));
      case MAILBOX -> Mailbox.of(value);
      case PASSKEY -> {
        return putPasskey(slot, Passkey.of(value));
      }
      case IDENTIFIER, SECRET, FILE -> {}
    }
    return set(slot.holding(entry.kind(), new Held.Value(value)).storedBy(entry));
  }

  /** A new count is no new passkey, and never lowers the one that another process has stored. */
  private boolean putPasskey(Slot slot, Passkey next) {
    var held = new Held.Value(next.toSecret());
    if (slot.entry().kind() == VaultEntry.Kind.PASSKEY && slot.held() instanceof Held.Value value) {
      Passkey present = Passkey.of(value.secret());
      if (held.sameAs(new Held.Value(present.withCounter(next.counter()).toSecret()))) {
        return next.counter() > present.counter()
            && set(new Slot(slot.entry(), held, slot.history()));
      }
    }
    return set(slot.holding(VaultEntry.Kind.PASSKEY, held));
  }

  boolean putIfAbsent(VaultEntry entry, Secret value) {
    return held(entry).isEmpty() && put(entry, value);
  }

  boolean link(VaultEntry entry, Held.Link link) {
    if (entry.kind() == VaultEntry.Kind.PASSKEY || entry.kind() == VaultEntry.Kind.MAILBOX) {
      throw refusal("A passkey or a mailbox cannot be a link. Store it in the vault itself.");
    }
    return set(slot(Replacements.requireUnreserved(entry)).holding(entry.kind(), link));
  }

  boolean remove(VaultEntry entry) {
    return held(entry).isPresent() && set(slot(entry).removed());
  }

  boolean confirmPending(VaultEntry entry) {
    Slot pending = slot(ReservedEntries.pendingOf(entry));
    return pending.held() instanceof Held.Value value
        && put(entry.ofKind(VaultEntry.Kind.SECRET), value.secret())
        && set(new Slot(pending.entry(), null, pending.history()));
  }

  boolean restore(VaultEntry entry, int back) {
    Slot slot = slot(entry);
    return back >= 1 && back <= slot.history().size() && set(slot.restored(back - 1));
  }

  boolean purgeHistory(VaultEntry entry) {
    Slot slot = slot(entry);
    return !slot.history().isEmpty() && set(new Slot(slot.entry(), slot.held(), List.of()));
  }

  boolean allowSending(VaultEntry entry, String origin) {
    if (held(entry).isEmpty()) {
      throw refusal(
          "The vault has no " + entry + ". Store it first, or check its name and account.");
    }
    return changeDestinations(entry, origins -> origins.add(Urls.origin(origin)));
  }

  boolean revokeSending(VaultEntry entry, String origin) {
    return changeDestinations(entry, origins -> origins.remove(Urls.origin(origin)));
  }

  private boolean changeDestinations(VaultEntry entry, Predicate<Set<String>> edit) {
    Slot slot = slot(entry);
    var origins = new HashSet<>(slot.entry().destinations());
    return edit.test(origins)
        && set(new Slot(slot.entry().withDestinations(origins), slot.held(), slot.history()));
  }

  static DiwallException linked(VaultEntry entry) {
    return refusal(
        "The entry "
            + entry
            + " is linked to another password manager, and was left as it is. Its owner must change"
            + " the value there, or remove the link.");
  }

  static String reveal(Secret secret) {
    return new String(secret.insecureReveal());
  }

  private static DiwallException refusal(String message) {
    return new DiwallException(ErrorCodes.SECRETS_ERROR, message);
  }
}
