package io.diwall.core.config;

import io.diwall.internal.Urls;

/**
 * A browser on another machine. The endpoint may hold an access key, so only its origin is shown.
 */
public record RemoteBrowser(String endpoint, Protocol protocol) {
  /** What the endpoint speaks. */
  public enum Protocol {
    PLAYWRIGHT,
    CDP,
    GRID
  }

  public static RemoteBrowser playwright(String endpoint) {
    return new RemoteBrowser(endpoint, Protocol.PLAYWRIGHT).checked("wss?");
  }

  public static RemoteBrowser cdp(String endpoint) {
    return new RemoteBrowser(endpoint, Protocol.CDP).checked("wss?|https?");
  }

  public static RemoteBrowser grid(String endpoint) {
    return new RemoteBrowser(endpoint, Protocol.GRID).checked("https?");
  }

  private RemoteBrowser checked(String schemes) {
    if (!endpoint.matches("(" + schemes + ")://\\S+") || Urls.findOrigin(asHttp()).isEmpty()) {
      throw new IllegalArgumentException(
          "A remote browser's endpoint is written like "
              + (protocol == Protocol.GRID ? "https" : "wss")
              + "://grid.example/path.");
    }
    if (asHttp().startsWith("http://") && !Urls.isLoopback(asHttp())) {
      throw new IllegalArgumentException(
          "Secrets would travel unencrypted to "
              + this
              + ". Use a wss:// or https:// endpoint, or a tunnel that ends on loopback.");
    }
    return this;
  }

  private String asHttp() {
    return Urls.withoutQuery(endpoint).replaceFirst("^ws", "http");
  }

  @Override
  public String toString() {
    String origin = Urls.origin(asHttp());
    return endpoint.startsWith("ws") ? origin.replaceFirst("^http", "ws") : origin;
  }
}
