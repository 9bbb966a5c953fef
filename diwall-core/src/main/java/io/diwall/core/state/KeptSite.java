package io.diwall.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.VaultEntry;
import io.diwall.core.support.Json;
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
 * One site's kept login, as named pieces: each cookie, storage key and database. A session changes
 * only the pieces that have changed for it, so two sessions do not undo each other's logins.
 */
record KeptSite(Map<String, JsonNode> pieces) {
  static final KeptSite NONE = new KeptSite(Map.of());

  private static final String COOKIE = "cookie ";
  private static final String STORAGE = "storage ";
  private static final String SECRET = "secret ";
  private static final String LOGIN = "login ";
  private static final List<String> AREAS = List.of("localStorage", "sessionStorage", "indexedDB");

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
        .forEach(origin -> split(origin, pieces));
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

  private static void split(JsonNode storage, Map<String, JsonNode> pieces) {
    String origin = storage.path("origin").asText();
    for (String area : AREAS) {
      for (JsonNode item : storage.path(area)) {
        String name = (item.isArray() ? item.path(0) : item.path("name")).asText();
        pieces.put(
            STORAGE + origin + " " + area + " " + name,
            Json.object().put("origin", origin).put("area", area).set("item", item));
      }
    }
  }

  /**
   * Returns this without its record of where it is logged in, so that a change writes that again.
   */
  KeptSite unlisted() {
    var rest = new TreeMap<>(pieces);
    rest.keySet().removeIf(name -> name.startsWith(LOGIN));
    return new KeptSite(rest);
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
    left.keySet().removeIf(name -> name.startsWith(STORAGE + origin + " "));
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
    var origins = new TreeMap<String, ObjectNode>();
    named(STORAGE)
        .map(Map.Entry::getValue)
        .forEach(
            piece ->
                origins
                    .computeIfAbsent(piece.path("origin").asText(), KeptSite::emptyStorage)
                    .withArray(piece.path("area").asText())
                    .add(piece.path("item")));
    return List.copyOf(origins.values());
  }

  private static ObjectNode emptyStorage(String origin) {
    ObjectNode storage = Json.object().put("origin", origin);
    AREAS.forEach(storage::putArray);
    return storage;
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
