package io.diwall.core.secrets.detection;

import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the parts of URLs, whole or relative, that grant access. Harmless parameters stay. */
public final class UrlSecrets {
  /** A value under one of these names is hidden whatever it looks like. */
  private static final Pattern ALWAYS =
      Pattern.compile(
          "sid|sig|auth|session|sess|authorization|samlresponse|.*(sess(ion)?_?id|signature|%s).*"
              .formatted(Vocabulary.CSRF.source()));

  /** These also name harmless things, as in {@code state=open}. */
  private static final Set<String> SOMETIMES =
      Set.of(
          "code",
          "state",
          "key",
          "nonce",
          "ticket",
          "hmac",
          "auth",
          "session",
          "invite",
          "invitation",
          "reset",
          "magic",
          "verify");

  private static final Pattern PATH_WORD =
      Pattern.compile(
          "(?i)/[\\w-]{0,24}(reset|token|invit|verif|confirm|activat|magic|secret|hooks?|recover|unlock)[\\w-]{0,16}(/\\d{1,20}|/[A-Z][\\w-]{1,6})?/([\\w.~%=-]{8,}+)");

  /** Slack's webhooks: team, bot, then the token. */
  private static final Pattern WEBHOOK =
      Pattern.compile("/services/T[A-Z0-9]{4,14}+/B[A-Z0-9]{4,14}+/(\\w{16,}+)");

  private static final Pattern ID_NAME = Pattern.compile("(.*[_.-])?id|.*[a-z]I[dD]");
  private static final Pattern URL = Pattern.compile("(?i)(?:https?|wss?|ftp)://[^\\s\"'`]++");
  private static final int MAX_NAME = 64;

  private final SensitiveWords words;
  private final boolean doubtfulToo;

  /**
   * @param doubtfulToo whether a hash or UUID counts under a name that also has harmless uses
   */
  UrlSecrets(SensitiveWords words, boolean doubtfulToo) {
    this.words = words;
    this.doubtfulToo = doubtfulToo;
  }

  /** Takes user info, query and fragment off every absolute URL in a text. */
  public static String dropQueries(String text) {
    var out = new StringBuilder();
    int copied = 0;
    for (int scheme = text.indexOf("://");
        scheme >= 0;
        scheme = text.indexOf("://", Math.max(copied, scheme + 1))) {
      Matcher url = URL.matcher(text).region(Math.max(copied, scheme - 5), text.length());
      while (url.regionStart() < scheme && !url.lookingAt()) {
        url.region(url.regionStart() + 1, text.length());
      }
      if (url.regionStart() < scheme) {
        String found = url.group();
        boolean closing = found.endsWith(")") && (found.contains("?") || found.contains("#"));
        out.append(text, copied, url.start())
            .append(Urls.withoutQuery(found))
            .append(closing ? ")" : "");
        copied = url.end();
      }
    }
    return copied == 0 ? text : out.append(text, copied, text.length()).toString();
  }

  void find(String text, List<Span> spans) {
    int searchedTo = 0;
    for (int equals = text.indexOf('='); equals >= 0; equals = text.indexOf('=', equals + 1)) {
      int name = equals;
      while (name > 0 && equals - name < MAX_NAME && isNameCharacter(text.charAt(name - 1))) {
        name--;
      }
      if (name > 0 && name < equals && "?&#;".indexOf(text.charAt(name - 1)) >= 0) {
        searchedTo = endOf(text, Math.max(searchedTo, equals + 1), "&#");
        String value = text.substring(equals + 1, Math.min(searchedTo, equals + 1 + 2_048));
        if (!value.isEmpty() && isSecret(text.substring(name, equals), value)) {
          spans.add(new Span(equals + 1, searchedTo));
          equals = searchedTo;
        }
      }
    }
    findUserInfo(text, spans);
    findInPaths(text, spans);
  }

  private void findInPaths(String text, List<Span> spans) {
    for (int slash = text.indexOf('/'); slash >= 0; slash = text.indexOf('/', slash + 1)) {
      if (text.startsWith("/services/T", slash)) {
        Matcher webhook = WEBHOOK.matcher(text).region(slash, text.length());
        if (webhook.lookingAt()) {
          spans.add(new Span(webhook.start(1), webhook.end(1)));
        }
      } else if (leadsToALongSegment(text, slash)) {
        Matcher path = PATH_WORD.matcher(text).region(slash, text.length());
        if (path.lookingAt() && isToken(path.group(1), path.group(3))) {
          spans.add(new Span(path.start(3), path.end(3)));
        }
      }
    }
  }

  /** Spares most paths the pattern: a token is one of the two segments after this one. */
  private static boolean leadsToALongSegment(String text, int slash) {
    int segment = 0;
    int start = slash;
    for (int i = slash + 1; i < text.length() && i - start < MAX_NAME && segment < 3; i++) {
      char c = text.charAt(i);
      if (c <= ' ' || c == '?' || (c == '/' && i == start + 1)) {
        return false;
      } else if (c == '/') {
        segment++;
        start = i;
      } else if (segment > 0 && i - start >= 8) {
        return true;
      }
    }
    return false;
  }

  private boolean isToken(String word, String segment) {
    return Randomness.isDistinctive(segment)
        && !Randomness.readsAsName(segment)
        && (isCertain(segment) || !word.matches("(?i)confirm|verif|hooks?"));
  }

  private boolean isCertain(String value) {
    return doubtfulToo || !Randomness.isIdentifier(value);
  }

  private static void findUserInfo(String text, List<Span> spans) {
    for (int scheme = text.indexOf("://"); scheme >= 0; scheme = text.indexOf("://", scheme + 1)) {
      String authority = text.substring(scheme + 3, endOf(text, scheme + 3, "/?#"));
      int at = authority.lastIndexOf('@');
      int colon = authority.indexOf(':');
      if (at > 0
          && ((colon >= 0 && colon < at - 1)
              || Randomness.isDistinctive(authority.substring(0, at)))) {
        spans.add(new Span(scheme + 3 + (colon < at ? colon + 1 : 0), scheme + 3 + at));
      }
    }
  }

  private boolean isSecret(String name, String value) {
    if (words.isSensitive(name) || ALWAYS.matcher(name.toLowerCase(Locale.ROOT)).matches()) {
      return true;
    }
    if (value.contains("?")) {
      // A whole URL as a value, as in a redirect: its own parameters are looked at in their turn.
      return false;
    }
    Unescaped unescaped = Unescaped.of(value);
    String plain = unescaped == null ? value : unescaped.text();
    if (plain.contains("?")) {
      // An escaped URL hides its own parameters.
      var inner = new ArrayList<Span>();
      find(plain, inner);
      return !inner.isEmpty();
    }
    boolean generated = Randomness.isDistinctive(plain);
    if (SensitiveWords.words(name).stream().anyMatch(SOMETIMES::contains)) {
      return isCertain(plain)
          && (generated
              || plain.matches("\\d{6,}")
              || (plain.length() >= 6 && Randomness.looksGenerated(plain)));
    }
    return generated
        && plain.length() >= 12
        && !ID_NAME.matcher(name).matches()
        && !Randomness.isIdentifier(plain)
        && plain.matches("[\\w+=.-]++")
        && !plain.equals(plain.toLowerCase(Locale.ROOT))
        && !plain.equals(plain.toUpperCase(Locale.ROOT));
  }

  private static boolean isNameCharacter(char c) {
    return (c < 128 && Character.isLetterOrDigit(c)) || "_-.[]%".indexOf(c) >= 0;
  }

  private static int endOf(String text, int from, String stops) {
    int end = from;
    while (end < text.length()
        && text.charAt(end) > ' '
        && "\"'<>`".indexOf(text.charAt(end)) < 0
        && stops.indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return end;
  }
}
