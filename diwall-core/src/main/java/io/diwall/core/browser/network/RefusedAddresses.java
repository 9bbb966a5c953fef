package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** When the gate last refused each of the latest addresses. Thread-safe. */
final class RefusedAddresses {
  private static final int MAX_KEPT = 1_000;

  private final Map<UUID, Long> times = new ConcurrentHashMap<>();

  void note(String url, boolean passes) {
    if (!passes) {
      if (times.size() >= MAX_KEPT) {
        times.clear();
      }
      times.put(keyOf(url), System.nanoTime());
    } else if (!times.isEmpty()) {
      times.remove(keyOf(url));
    }
  }

  boolean wasRefusedBefore(String url, long nanoTime) {
    Long refused = times.get(keyOf(url));
    return refused != null && refused - nanoTime < 0;
  }

  /** A digest, since an address can have megabytes. */
  private static UUID keyOf(String url) {
    return UUID.nameUUIDFromBytes(url.split("#", 2)[0].getBytes(UTF_8));
  }
}
