package io.diwall.core.console;

import com.sun.net.httpserver.Headers;
import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.support.Tokens;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Who gets in. A link works once, and is traded for a key that travels in a header. A cookie would
 * also go to every other port of this host.
 */
final class Entrance {
  private final int port;
  private final LinkFile file;
  private final List<String> keys = new ArrayList<>();
  private String unused = Tokens.next();

  Entrance(int port, LinkFile file) {
    this.port = port;
    this.file = file;
    file.write(linkOf(unused));
  }

  synchronized URI link() {
    return linkOf(unused);
  }

  private URI linkOf(String token) {
    return URI.create("http://127.0.0.1:" + port + ConsoleAddress.PATH + "#" + token);
  }

  /** Refuses a name that was pointed at loopback, and whatever another origin's page sends. */
  boolean isOwn(Headers request) {
    String host = String.valueOf(request.getFirst("Host"));
    String origin = request.getFirst("Origin");
    return (host.equals("127.0.0.1:" + port) || host.equals("localhost:" + port))
        && (origin == null || origin.equals("http://" + host));
  }

  /** Trades the link's token for a key. */
  synchronized Optional<String> enter(String token) {
    if (!Tokens.same(unused, token)) {
      return Optional.empty();
    }
    String next = Tokens.next();
    file.write(linkOf(next));
    unused = next;
    String key = Tokens.next();
    keys.add(key);
    return Optional.of(key);
  }

  /** The number of the viewer whose key a request has. */
  synchronized Optional<Integer> viewer(Headers request) {
    String given = String.valueOf(request.getFirst("Authorization"));
    return keys.stream()
        .filter(key -> Tokens.same("Bearer " + key, given))
        .findFirst()
        .map(keys::indexOf);
  }

  synchronized void close() {
    keys.clear();
    unused = Tokens.next();
    file.delete();
  }
}
