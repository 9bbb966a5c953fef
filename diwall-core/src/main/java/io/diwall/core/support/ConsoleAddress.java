package io.diwall.core.support;

import io.diwall.ErrorCodes;
import io.diwall.internal.Urls;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How every Diwall knows a console, whichever process serves it. A host has many spellings, so it
 * goes by the path: a console answers under this one alone. hooks.js has it too.
 */
public final class ConsoleAddress {
  public static final String PATH = "/.diwall-console/";

  /** The ntfy topics through which this process asks. Whoever reads one can answer. */
  private static final Set<Topic> TOPICS = ConcurrentHashMap.newKeySet();

  private record Topic(int port, String name) {}

  private ConsoleAddress() {}

  /** Keeps browsers from a topic that no token protects, as from a console. */
  public static void addTopic(String url) {
    TOPICS.add(new Topic(Urls.port(Urls.origin(url)), url.substring(url.lastIndexOf('/') + 1)));
  }

  public static boolean matches(String url) {
    return (url.contains(PATH) && Urls.withoutQuery(url).contains(PATH))
        || TOPICS.stream().anyMatch(topic -> leadsTo(topic, url));
  }

  /** One address can subscribe to several topics. */
  private static boolean leadsTo(Topic topic, String url) {
    return Urls.findOrigin(Urls.asWeb(url))
            .filter(origin -> Urls.port(origin) == topic.port())
            .isPresent()
        && Urls.decode(url).contains(topic.name());
  }

  public static void refuse(String url) {
    if (matches(url)) {
      throw new Fault(
          ErrorCodes.URL_FORBIDDEN,
          "a site",
          "an owner's console",
          "Nothing was sent there. Only the owner opens it, in their own browser.");
    }
  }
}
