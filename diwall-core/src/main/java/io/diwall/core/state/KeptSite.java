package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import io.diwall.VaultEntry;
import io.diwall.core.support.Sites;
import io.diwall.core.wire.stored.EntryJson;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One site's kept login, as named pieces: each cookie, and each origin's storage. A session changes
 * only the pieces that have changed for it, so two sessions do not undo each other's logins.
 */
record KeptSite(Map<String, JsonNode> pieces) {
  static final KeptSite NONE = new KeptSite(Map.of());

  private static final String COOKIE = "cookie ";
  private static final String STORAGE = "storage ";
  private static final String SECRET = "secret ";
  private static final String LOGIN = "login ";

  /**
   * Takes from a context's state what belongs to a site.
   *
   * @param logins by origin, whether that is the application of a single sign-on
   */
  static KeptSite of(String site, SavedLogin state, Map<String, Boolean> logins) {
    var pieces = new TreeMap<String, JsonNode>();
    for (JsonNode cookie : state.cookies()) {
      String domain = cookie.path("domain").asText();
      if (Sites.of("http://" + domain.replaceFirst("^\\.", "")).equals(site)) {
        pieces.put(
            COOKIE
                + Stream.of("domain", "path", "name", "partitionKey")
                    .map(key -> cookie.path(key).asText())
                    .toList(),
            cookie);
      }
    }
    state.storage().stream()
        .filter(origin -> Sites.of(origin.path("origin").asText()).equals(site))
        .forEach(origin -> pieces.put(STORAGE + origin.path("origin").asText(), origin));
    state.secretsUsed().stream()
        .filter(entry -> Sites.of(entry.origin()).equals(site))
        .forEach(entry -> pieces.put(SECRET + entry, EntryJson.write(entry)));
    logins.forEach(
        (origin, application) -> {
          if (Sites.of(origin).equals(site)) {
            pieces.put(LOGIN + origin, BooleanNode.valueOf(application));
          }
        });
    return new KeptSite(pieces);
  }

  /** Returns this with the difference between two states applied. */
  KeptSite changed(KeptSite from, KeptSite to) {
    var merged = new TreeMap<>(pieces);
    from.pieces.keySet().stream()
        .filter(
            name ->
                !to.pieces.containsKey(name)
                    && Objects.equals(merged.get(name), from.pieces.get(name)))
        .toList()
        .forEach(merged::remove);
    to.pieces.forEach(
        (name, piece) -> {
          if (!piece.equals(from.pieces.get(name))) {
            merged.put(name, piece);
          }
        });
    return new KeptSite(merged);
  }

  /** Returns this without an origin's login. Cookies know no port, so they go with the host. */
  KeptSite without(String origin) {
    var left = new TreeMap<>(pieces);
    left.remove(LOGIN + origin);
    left.remove(STORAGE + origin);
    left.entrySet()
        .removeIf(
            piece ->
                piece.getKey().startsWith(COOKIE)
                    && ("." + Urls.host(origin))
                        .endsWith(
                            piece.getValue().path("domain").asText().replaceFirst("^\\.?", ".")));
    return new KeptSite(left);
  }

  List<JsonNode> cookies() {
    return named(COOKIE).map(Map.Entry::getValue).toList();
  }

  List<JsonNode> storage() {
    return named(STORAGE).map(Map.Entry::getValue).toList();
  }

  List<VaultEntry> secrets() {
    return named(SECRET).map(piece -> EntryJson.read(piece.getValue())).toList();
  }

  Map<String, Boolean> logins() {
    return named(LOGIN)
        .collect(
            Collectors.toMap(
                piece -> piece.getKey().substring(LOGIN.length()),
                piece -> piece.getValue().asBoolean()));
  }

  private Stream<Map.Entry<String, JsonNode>> named(String kind) {
    return pieces.entrySet().stream().filter(piece -> piece.getKey().startsWith(kind));
  }

  @Override
  public String toString() {
    return "A kept login";
  }
}
