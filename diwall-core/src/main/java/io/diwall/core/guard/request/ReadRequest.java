package io.diwall.core.guard.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.diwall.RequestPolicy;
import io.diwall.core.text.RawRequest;
import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request as a policy sees it. Raw, so it prints nothing. */
final class ReadRequest implements RequestPolicy.Request {
  private static final int MAX_FIELDS = 10_000;

  final RawRequest.Content content;
  private final String origin;
  private @Nullable RequestBody body;
  private @Nullable Map<String, List<String>> fields;

  ReadRequest(RawRequest request) {
    this.content = request.open();
    this.origin = Urls.findOrigin(Urls.asWeb(content.url())).orElse("");
  }

  /** Decodes {@code name=value&…}. The last of too many pairs holds all the others. */
  static Stream<RequestBody.Field> pairsOf(String form) {
    return Stream.of(form.split("&", MAX_FIELDS))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.replace('+', ' ').split("=", 2))
        .map(
            pair ->
                new RequestBody.Field(
                    Urls.decode(pair[0]),
                    TextNode.valueOf(pair.length < 2 ? "" : Urls.decode(pair[1]))));
  }

  static String queryOf(String url) {
    int start = url.indexOf('?');
    return start < 0 ? "" : url.substring(start + 1);
  }

  RequestBody body() {
    if (body == null) {
      body = new RequestBody(content);
    }
    return body;
  }

  /** Empty for an address that has none that we could name. */
  String origin() {
    return origin;
  }

  /** Whether the address is a {@code wss://} one, of which only the origin is known. */
  boolean isOpaque() {
    return url().startsWith("wss://") && url().indexOf('/', "wss://".length()) < 0;
  }

  @Override
  public String method() {
    return content.method().toUpperCase(Locale.ROOT);
  }

  @Override
  public String url() {
    return content.url();
  }

  @Override
  public Optional<String> header(String name) {
    return Optional.ofNullable(content.headers().get(name.toLowerCase(Locale.ROOT)));
  }

  @Override
  public Map<String, List<String>> fields() {
    if (fields == null) {
      var byName = new LinkedHashMap<String, List<String>>();
      Stream.of(pairsOf(queryOf(url())), pairsOf(body().form), body().fields.stream())
          .flatMap(Function.identity())
          .forEach(
              field ->
                  byName
                      .computeIfAbsent(field.name(), unused -> new ArrayList<>())
                      .addAll(valuesOf(field.value())));
      byName.replaceAll((name, values) -> List.copyOf(values));
      fields = Collections.unmodifiableMap(byName);
    }
    return fields;
  }

  /** A list counts as a field that is repeated. */
  static List<String> valuesOf(JsonNode value) {
    var values = new ArrayList<String>();
    (value.isArray() && !value.isEmpty() ? value : List.of(value))
        .forEach(item -> values.add(item.isTextual() ? item.asText() : item.toString()));
    return values;
  }

  @Override
  public boolean hasUnreadFields() {
    return isOpaque()
        || body().hasUnreadFields
        || Stream.of(url(), body().form)
            .anyMatch(text -> text.chars().filter(c -> c == '&').count() >= MAX_FIELDS);
  }
}
