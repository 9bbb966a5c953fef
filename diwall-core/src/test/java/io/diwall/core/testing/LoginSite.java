package io.diwall.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.stream.Collectors;

/** A login form whose next page carelessly prints the password back. */
public final class LoginSite implements AutoCloseable {
  private final Site site = new Site();

  public LoginSite() {
    site.home(
        "<form method=post action=/login><label>Username <input name=u></label>"
            + "<label>Password <input name=p type=password></label><button>Log in</button></form>");
    site.route(
        "/login",
        exchange ->
            Site.reply(
                exchange,
                200,
                "text/html; charset=utf-8",
                "<h1>Welcome to the café</h1><p>Sent: " + received().replace("&", "&amp;")));
  }

  public String origin() {
    return site.origin();
  }

  /** Returns the submitted forms, decoded, such as {@code u=alice&p=word}. */
  public String received() {
    return site.requestsTo("/login").stream()
        .map(request -> URLDecoder.decode(request.body(), UTF_8))
        .collect(Collectors.joining("\n"));
  }

  @Override
  public void close() {
    site.close();
  }
}
