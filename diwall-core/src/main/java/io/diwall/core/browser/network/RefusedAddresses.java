package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;

/** The addresses of the latest refusals, once for each refusal. */
final class RefusedAddresses {
  private static final int MAX_KEPT = 1_000;

  private final Deque<UUID> keys = new ArrayDeque<>();

  synchronized void add(String url) {
    if (keys.size() == MAX_KEPT) {
      keys.removeFirst();
    }
    keys.add(keyOf(url));
  }

  /** Returns whether there was one. */
  synchronized boolean take(String url) {
    return keys.remove(keyOf(url));
  }

  /** A digest, since an address can have megabytes. */
  private static UUID keyOf(String url) {
    return UUID.nameUUIDFromBytes(url.split("#", 2)[0].getBytes(UTF_8));
  }
}
