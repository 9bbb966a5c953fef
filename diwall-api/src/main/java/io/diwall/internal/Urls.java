package io.diwall.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** URL rules, for URLs as people type them, which {@code java.net.URI} often refuses. */
public final class Urls {
  private static final Pattern WEB = Pattern.compile("(?i)(https?)://([^/\\\\?#]+)");
  private static final Pattern AUTHORITY =
      Pattern.compile("(\\[[0-9a-fA-F:.]+]|[\\p{L}\\p{M}\\p{N}._-]+)(?::(\\d{1,5})?)?");
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|.+\\.localhost|127(\\.\\d{1,3}){3}|\\[::1]");

  private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private static final Pattern ROUTE = Pattern.compile("(?:!|[a-z-]*+)/[^?&;#]*+");

  /** After such a word, an id is as good as a password. */
  private static final Pattern GRANT =
      Pattern.compile(
          "(?i)((?:reset|invit|verif|confirm|activat|token|magic|share|log-?in|sign-?in|recover|unlock|secret|code|join)[a-z_-]{0,20}+/(?:\\d{1,5}/)?)(?=[^/]*\\d)[^/]{6,}+");

  /** A UUID, or words with short numbers between them. */
  private static final Pattern ROUTE_PART =
      Pattern.compile(
          "!?|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\d{1,12}|(?:(?:\\p{Lu}?\\p{Ll}{2,20}+|\\p{Lu}{2,6}+(?!\\p{Ll})){1,4}+\\d{0,4}+(?:[-_.]|$)|\\p{L}?\\d{0,4}+(?:[-_.]|$))++");

  private Urls() {}

  /**
   * Returns the URL, trimmed, if a browser may be sent there. Parameters are checked once bound.
   */
  public static String requireWeb(String url) {
    String trimmed = requireNonNull(url, "url").strip();
    if (!trimmed.startsWith("{{")) {
      origin(trimmed.replaceAll("\\{\\{\\w+}}", "1"));
    }
    return trimmed;
  }

  /** Like {@link #requireWeb}, or a path that starts with one slash, to go after a base URL. */
  public static String requireWebOrPath(String url) {
    return isPath(requireNonNull(url, "url").strip()) ? url.strip() : requireWeb(url);
  }

  public static boolean isPath(String url) {
    return url.matches("(?s)/(?![/\\\\]).*");
  }

  /** Returns {@code scheme://host[:port]} as a browser writes it, or refuses the URL. */
  public static String origin(String url) {
    Matcher web = WEB.matcher(url.strip());
    if (!web.lookingAt()) {
      throw refused(
          "Only http:// and https:// URLs can be opened. Write the whole address, such as"
              + " https://example.org/.");
    }
    if (web.group(2).contains("@")) {
      throw refused(
          "A URL cannot carry a user name or password. Put them in the vault and turn on HTTP"
              + " credentials.");
    }
    return findOrigin(url)
        .orElseThrow(
            () ->
                refused(
                    "The URL has no valid host and port. Write it like https://example.org:8443/,"
                        + " with an unusual host as the browser's location.origin gives it."));
  }

  /** Like {@link #origin}, where the host may start with {@code *.} for any subdomain. */
  public static String originPattern(String url) {
    return url.matches("(?s)\\s*\\w+://\\*\\..*")
        ? origin(url.replaceFirst("://\\*\\.", "://")).replace("://", "://*.")
        : origin(url);
  }

  /** Whether an {@link #originPattern} stands for an origin. */
  public static boolean covers(String pattern, String origin) {
    int star = pattern.indexOf('*');
    return star < 0
        ? pattern.equals(origin)
        : origin.startsWith(pattern.substring(0, star))
            && origin.endsWith(pattern.substring(star + 1));
  }

  /** Returns the origin of a web URL; empty for anything else. */
  public static Optional<String> findOrigin(String url) {
    Matcher web = WEB.matcher(url.strip());
    if (!web.lookingAt()) {
      return Optional.empty();
    }
    Matcher authority = AUTHORITY.matcher(web.group(2));
    if (!authority.matches()) {
      return Optional.empty();
    }
    String scheme = web.group(1).toLowerCase(Locale.ROOT);
    int standard = scheme.equals("https") ? 443 : 80;
    int port = authority.group(2) == null ? standard : Integer.parseInt(authority.group(2));
    if (port > 65_535) {
      return Optional.empty();
    }
    return Hosts.canonical(authority.group(1))
        .map(host -> scheme + "://" + host + (port == standard ? "" : ":" + port));
  }

  /** The host of a URL or origin, in brackets if it is an IPv6 address. */
  public static String host(String url) {
    String origin = origin(url);
    int start = origin.indexOf("//") + 2;
    int colon = origin.lastIndexOf(':');
    return origin.substring(start, colon < start || origin.endsWith("]") ? origin.length() : colon);
  }

  public static int port(String url) {
    String origin = origin(url);
    String rest = origin.substring(origin.indexOf("//") + 2 + host(origin).length());
    return rest.isEmpty()
        ? (origin.startsWith("https") ? 443 : 80)
        : Integer.parseInt(rest.substring(1));
  }

  /** Decided by the name alone: a look-up could answer differently next time. */
  public static boolean isLoopback(String url) {
    return LOOPBACK.matcher(host(url)).matches();
  }

  /** Undoes percent escapes as UTF-8. A sign that starts none stays, as it does for servers. */
  public static String decode(String text) {
    return text.indexOf('%') < 0
        ? text
        : URLDecoder.decode(
            LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
  }

  /** A request's address without user info and query, and a WebSocket's as its HTTP twin. */
  public static String asWeb(String url) {
    return withoutQuery(url.startsWith("ws") ? "http" + url.substring(2) : url);
  }

  /**
   * Like {@link #withoutQuery}, but keeps the route that a single-page application has in its
   * fragment, as in {@code #/clients/7}. A part of it that is no plain word or id becomes "…".
   */
  public static String withRoute(String url) {
    int hash = url.indexOf('#');
    Matcher route = ROUTE.matcher(url).region(hash + 1, url.length());
    return withoutQuery(url)
        + (hash < 0 || !route.lookingAt()
            ? ""
            : Stream.of(GRANT.matcher(route.group()).replaceAll("$1…").split("/", -1))
                .map(part -> part.length() <= 48 && ROUTE_PART.matcher(part).matches() ? part : "…")
                .collect(Collectors.joining("/", "#", "")));
  }

  /** Drops user info, query and fragment. */
  public static String withoutQuery(String url) {
    int end = 0;
    while (end < url.length() && url.charAt(end) != '?' && url.charAt(end) != '#') {
      end++;
    }
    String bare = url.substring(0, end);
    return bare.contains("@") ? bare.replaceFirst("(?<=://)[^/]*@", "") : bare;
  }

  private static DiwallException refused(String message) {
    return new DiwallException(ErrorCodes.URL_FORBIDDEN, message);
  }
}
