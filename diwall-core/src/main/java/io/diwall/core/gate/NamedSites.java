package io.diwall.core.gate;

import io.diwall.core.config.Settings;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.detection.Unescaped;
import io.diwall.core.support.Sites;
import io.diwall.internal.Urls;
import java.net.IDN;
import java.text.Normalizer;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Which sites may get data from a model once it is logged in somewhere. Thread-safe.
 *
 * <p>A site is named by the allow-list, an allow rule, a trusted site, a vault entry of the
 * owner's, or a yes. A visit does not name it, since a page can lead a model anywhere.
 */
public final class NamedSites {
  private static final int MAX_LINKS = 20_000;
  private static final int MAX_ESCAPES = 4;

  private final Credentials credentials;
  private final List<String> patterns;
  private final Set<String> applications = ConcurrentHashMap.newKeySet();
  private final Set<String> named = ConcurrentHashMap.newKeySet();
  private final Set<String> links = Collections.synchronizedSet(new LinkedHashSet<>());
  private final StringBuilder givenToSites = new StringBuilder();

  NamedSites(Settings settings, List<String> allowedByRun, Credentials credentials) {
    this.credentials = credentials;
    Settings.Requests requests = settings.requests();
    this.patterns =
        Stream.of(
                settings.browser().allowedOrigins(),
                allowedByRun,
                requests.secretOrigins(),
                requests.namedSites())
            .flatMap(List::stream)
            .toList();
  }

  /** Whether giving data to an origin takes the owner's yes. One that is empty has no address. */
  public boolean needsYes(String origin) {
    return credentials.logins().stream().anyMatch(login -> !Sites.isSame(login, origin))
        && !isNamed(origin);
  }

  public void name(String origin) {
    named.add(origin);
  }

  /** Names a site that the session has logged in to at an identity provider. */
  public void noteApplication(String origin) {
    applications.add(origin);
    credentials.noteLogin(origin);
    name(origin);
  }

  /** A session that was logged in elsewhere before has data to lose, so a sign-on names no site. */
  void noteSignOn(String application) {
    if (isNamed(application) || credentials.typedAt().containsAll(credentials.logins())) {
      noteApplication(application);
    }
  }

  public boolean isApplication(String origin) {
    return applications.contains(origin);
  }

  /** Notes an address that a model has been shown as a link, or has been at. */
  public void noteLink(String url) {
    synchronized (links) {
      if (links.add(bare(url)) && links.size() > MAX_LINKS) {
        links.remove(links.iterator().next());
      }
    }
  }

  public boolean wasShown(String url) {
    return links.contains(bare(url));
  }

  /**
   * Notes text that a model gives a site after a login. The site may make a link, an image or a
   * redirect of it, which would carry the data out with no step of the model's.
   */
  public synchronized void noteGiven(String text) {
    if (!credentials.logins().isEmpty()) {
      String plain = text;
      for (int layer = 0; layer < MAX_ESCAPES; layer++) {
        Unescaped inner = Unescaped.of(plain);
        plain = inner == null ? plain : inner.text();
      }
      // As a browser reads a host: wide letters are plain ones, and tabs and line ends are nothing.
      givenToSites.append(
          Normalizer.normalize(plain, Normalizer.Form.NFKC)
              .replace('。', '.')
              .replaceAll("[\\t\\r\\n\\p{Cf}]", "")
              .toLowerCase(Locale.ROOT));
    }
  }

  /** Whether a request goes to a host that a model wrote after a login, and that needs a yes. */
  boolean isModelsChoice(String origin) {
    return !origin.isEmpty() && wasGiven(Urls.host(origin)) && needsYes(origin);
  }

  private synchronized boolean wasGiven(String host) {
    return givenToSites.indexOf(host) >= 0 || givenToSites.indexOf(IDN.toUnicode(host)) >= 0;
  }

  private boolean isNamed(String origin) {
    return named.contains(origin)
        || named.stream().anyMatch(other -> Sites.isSame(other, origin))
        || patterns.stream().anyMatch(pattern -> names(pattern, origin))
        || credentials.ownerKeepsEntriesFor(origin);
  }

  /** A wildcard names what it covers and no more: under a public suffix that is many sites. */
  private static boolean names(String pattern, String origin) {
    return !origin.isEmpty()
        && (pattern.contains("*") ? Urls.covers(pattern, origin) : Sites.isSame(pattern, origin));
  }

  private static String bare(String url) {
    String bare = url.strip();
    return bare.endsWith("/") ? bare.substring(0, bare.length() - 1) : bare;
  }
}
