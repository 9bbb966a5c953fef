package io.diwall.core.rules;

import io.diwall.RequestPolicy.Request;
import io.diwall.core.text.Texts;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of a rules file: {@code METHOD ADDRESS [name=value ...]}.
 *
 * <p>A rule that allows must surely match. One that denies or asks need only possibly match.
 */
public final class Rule {
  private static final Pattern ADDRESS = Pattern.compile("(?s)([^:/]*+://[^/]*+)(.*)");
  private static final Pattern METHOD = Pattern.compile("\\*|[A-Z][A-Z_-]*+");

  /** The methods of HTTP and WebDAV. A slip in a deny rule's method would let everything by. */
  public static final List<String> METHODS =
      List.of(
          ("POST PUT PATCH DELETE GET HEAD OPTIONS WEBSOCKET QUERY PROPFIND PROPPATCH MKCOL COPY"
                  + " MOVE LOCK UNLOCK REPORT SEARCH MKCALENDAR PURGE LINK UNLINK MERGE")
              .split(" "));

  private record Pair(String name, String value) {}

  private final String text;
  private final String method;
  private final String origin;
  private final RulePath path;
  private final List<Pair> pairs;

  /**
   * Reads a rule.
   *
   * @throws IllegalArgumentException with the cause and the fix
   */
  public Rule(String line) {
    text = Texts.squeeze(line);
    List<String> words = List.of(text.split(" ", -1));
    method = words.get(0).toUpperCase(Locale.ROOT);
    Matcher address = ADDRESS.matcher(words.size() < 2 ? "" : words.get(1));
    if (!METHOD.matcher(method).matches() || !address.matches()) {
      throw new IllegalArgumentException(
          "A rule is one method or *, then a whole address, as in \"POST"
              + " https://wiki.example/pages/**\".");
    } else if (text.matches(".*(,|[\"'“”‘’]|\\s-\\s.*)")) {
      throw new IllegalArgumentException(
          "The rule ends in a comma or a quote, or runs into the next. Write one rule a line.");
    } else if (words.get(1).matches(".*[?#].*")) {
      throw new IllegalArgumentException(
          "A rule's address has no ? or #. Put parameters after it, with spaces between, as in"
              + " \"* https://wiki.example/doku.php do=delete\".");
    } else if (address.group(2).matches(".*([^/]\\*\\*|\\*\\*[^/]).*")) {
      throw new IllegalArgumentException("** stands alone between slashes, as in /pages/**.");
    } else if (address.group(2).matches("(.*/)\\.\\.?(/.*)?")) {
      throw new IllegalArgumentException("A rule's path has no . or .. segment. Write it whole.");
    }
    origin = Urls.originPattern(address.group(1).replaceFirst("(?i)^ws", "http"));
    path = RulePath.of(address.group(2));
    pairs = words.stream().skip(2).map(Rule::pairOf).toList();
  }

  private static Pair pairOf(String word) {
    String[] sides = word.split("=", 2);
    if (sides.length < 2 || sides[0].isEmpty() || word.contains("&") || sides[0].contains("*")) {
      throw new IllegalArgumentException(
          "After the address come name=value pairs with spaces between. Only a value can have *."
              + " Write a space in one as %20, and & as %26.");
    }
    return new Pair(Urls.decode(sides[0]), sides[1]);
  }

  String origin() {
    return origin;
  }

  public String method() {
    return method;
  }

  boolean surelyMatches(Request request) {
    Matcher address = addressOf(request);
    return address.matches()
        && (method.equals("*") || method.equals(request.method()))
        && covers(address.group(1))
        && (isOpaque(request, address)
            ? path.segments().equals(List.of("**"))
            : path.matchesExactly(address.group(2)))
        && (pairs.isEmpty() || (!request.hasUnreadFields() && surelyHasPairs(request.fields())));
  }

  boolean mightMatch(Request request) {
    Matcher address = addressOf(request);
    return address.matches()
        && (covers(address.group(1)) || covers(address.group(1).replaceFirst("\\.(:\\d+)?$", "$1")))
        && (isOpaque(request, address) || path.mightMatch(address.group(2)))
        && mightHaveMethod(request)
        && (pairs.isEmpty()
            || request.hasUnreadFields()
            || pairs.stream().allMatch(pair -> mightHave(request.fields(), pair)));
  }

  private static Matcher addressOf(Request request) {
    return ADDRESS.matcher(Urls.asWeb(request.url()));
  }

  private static boolean isOpaque(Request request, Matcher address) {
    return request.method().equals(Request.WEBSOCKET) && address.group(2).isEmpty();
  }

  private boolean covers(String site) {
    return Urls.covers(origin, Urls.findOrigin(site).orElse(site.toLowerCase(Locale.ROOT)));
  }

  /** Frameworks let a POST stand for another method, and answer HEAD as they do GET. */
  private boolean mightHaveMethod(Request request) {
    return method.equals("*")
        || method.equals(request.method())
        || (method.equals("GET") && request.method().equals("HEAD"))
        || Stream.of("X-HTTP-Method-Override", "X-HTTP-Method", "X-Method-Override")
            .flatMap(header -> request.header(header).stream())
            .anyMatch(method::equalsIgnoreCase)
        || mightHave(request.fields(), new Pair("_method", method));
  }

  /**
   * Each pair is there, and no other value comes under its name, since servers pick different ones.
   */
  private boolean surelyHasPairs(Map<String, List<String>> fields) {
    return pairs.stream()
            .allMatch(
                pair ->
                    fields.getOrDefault(pair.name(), List.of()).stream()
                        .anyMatch(value -> Wildcard.matches(pair.value(), value, false)))
        && fields.entrySet().stream()
            .filter(field -> pairs.stream().anyMatch(pair -> isUnder(pair.name(), field.getKey())))
            .allMatch(
                field -> field.getValue().stream().allMatch(value -> names(field.getKey(), value)));
  }

  private boolean names(String name, String value) {
    return pairs.stream()
        .anyMatch(pair -> pair.name().equals(name) && Wildcard.matches(pair.value(), value, false));
  }

  /**
   * PHP also reads {@code do=delete} from {@code do[]=delete}, and DokuWiki from {@code
   * do[delete]}.
   */
  private static boolean mightHave(Map<String, List<String>> fields, Pair pair) {
    return fields.entrySet().stream()
        .filter(field -> isUnder(pair.name(), field.getKey()))
        .flatMap(
            field ->
                Stream.concat(
                    field.getValue().stream(),
                    Stream.of(
                            field
                                .getKey()
                                .substring(field.getKey().indexOf('[') + 1)
                                .split("[\\[\\]]"))
                        .filter(key -> field.getKey().strip().length() > pair.name().length())))
        .anyMatch(value -> Wildcard.matches(pair.value(), value.strip(), true));
  }

  /** Whether a server might file a field under a name. PHP turns dots and spaces into "_". */
  private static boolean isUnder(String name, String field) {
    String wanted = name.replaceAll("[. ]", "_").toLowerCase(Locale.ROOT);
    String given = field.strip().replaceAll("[. ]", "_").toLowerCase(Locale.ROOT);
    return given.equals(wanted) || given.startsWith(wanted + "[");
  }

  @Override
  public String toString() {
    return text;
  }
}
