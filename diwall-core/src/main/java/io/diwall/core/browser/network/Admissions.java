package io.diwall.core.browser.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.support.Deadline;
import io.diwall.internal.Urls;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The requests that the gate has let go, which tell the {@link Relay} what to pass. Thread-safe.
 */
final class Admissions {
  private static final int MAX_KEPT = 20_000;
  private static final Pattern USER_INFO = Pattern.compile("^http://[^/]*@");

  private final Set<String> origins = recent();
  private final Set<String> documents = recent();
  private final Set<String> pages = recent();

  /** Digests, since an address can have megabytes. */
  private final Set<UUID> requests = recent();

  private boolean hasShownLocalPage;

  synchronized void add(String method, String url, Purpose purpose) {
    Urls.findOrigin(Urls.asWeb(url))
        .ifPresent(
            origin -> {
              origins.add(origin);
              if (purpose == Purpose.PAGE || purpose == Purpose.FRAME) {
                documents.add(origin);
              }
              if (purpose == Purpose.PAGE) {
                pages.add(origin);
              }
              if (origin.startsWith("http:")) {
                requests.add(digest(method, url));
              }
            });
    notifyAll();
  }

  /** Whether a plain HTTP request has been let go, or is within that time. */
  boolean hasRequest(String method, String url, int withinMillis) {
    return await(requests, digest(method, url), withinMillis);
  }

  /** Whether any request to an origin has been let go, or is within that time. */
  boolean hasOrigin(String origin, int withinMillis) {
    return await(origins, origin, withinMillis);
  }

  private synchronized <T> boolean await(Set<T> admitted, T wanted, int millis) {
    Deadline patience = Deadline.inMillis(millis);
    try {
      while (!admitted.contains(wanted) && !patience.passed()) {
        wait(Math.max(1, patience.millisLeft()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return admitted.contains(wanted);
  }

  /**
   * Chromium keeps a public page's requests from the local network, but cannot tell where a proxy
   * connects. So a local address takes documents only, until a tab has shown a page from one.
   */
  synchronized boolean mayConnect(String origin, InetAddress address) {
    if (!isLocal(address)) {
      return true;
    }
    hasShownLocalPage |= pages.contains(origin);
    return hasShownLocalPage || documents.contains(origin);
  }

  private static boolean isLocal(InetAddress address) {
    return address.isLoopbackAddress()
        || address.isAnyLocalAddress()
        || address.isLinkLocalAddress()
        || address.isSiteLocalAddress()
        || (address instanceof Inet6Address && (address.getAddress()[0] & 0xFE) == 0xFC);
  }

  /** A proxy is not told the user and password that an address holds. */
  private static UUID digest(String method, String url) {
    String sent = USER_INFO.matcher(url).replaceFirst("http://");
    return UUID.nameUUIDFromBytes((method + " " + sent).getBytes(UTF_8));
  }

  private static <T> Set<T> recent() {
    return Collections.newSetFromMap(
        new LinkedHashMap<>(16, 0.75f, true) {
          @Override
          protected boolean removeEldestEntry(Map.Entry<T, Boolean> eldest) {
            return size() > MAX_KEPT;
          }
        });
  }
}
