package io.diwall.core.text;

import com.google.errorprone.annotations.RestrictedApi;
import io.diwall.RequestPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A request that a page made. Like a {@link RawText}, it can be handed to a guard but not read. */
public final class RawRequest {
  /** The most of a body that is read, before and after it is decompressed. */
  public static final int MAX_BODY = 4 << 20;

  /**
   * What the guards get.
   *
   * @param headers by their names in lower case
   * @param body in pieces, of which a file, a stream or what is too large is empty
   */
  public record Content(
      String method, String url, Map<String, String> headers, List<Optional<byte[]>> body) {
    @Override
    public String toString() {
      return "A page's request";
    }
  }

  private final Content content;

  public RawRequest(
      String method, String url, Map<String, String> headers, List<Optional<byte[]>> body) {
    this.content = new Content(method, url, headers, body);
  }

  /** The opening of a WebSocket. */
  public static RawRequest socket(String url, Map<String, String> headers) {
    return new RawRequest(RequestPolicy.Request.WEBSOCKET, url, headers, List.of());
  }

  /** For telling requests apart. A page can choose it, so it is not for showing. */
  public String method() {
    return content.method();
  }

  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public Content open() {
    return content;
  }
}
