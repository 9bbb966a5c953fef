package io.diwall.core.browser.network;

import io.diwall.ErrorCodes;
import io.diwall.core.support.ConsoleAddress;
import io.diwall.core.support.Fault;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.StringJoiner;

/** The origins that a browser may reach. An empty list allows all. */
public record AllowList(List<String> origins) {
  public boolean allows(String url) {
    return origins.isEmpty()
        || Urls.findOrigin(url)
            .filter(origin -> origins.stream().anyMatch(allowed -> Urls.covers(allowed, origin)))
            .isPresent();
  }

  public void require(String url) {
    ConsoleAddress.refuse(url);
    if (!allows(url)) {
      throw new Fault(
          ErrorCodes.ORIGIN_NOT_ALLOWED,
          "one of " + String.join(", ", origins),
          Urls.findOrigin(url).orElse("another address"),
          "Nothing was sent there. Add the origin to the allow-list if it should be reached.");
    }
  }

  /** Chromium's rules for going round the proxy. Later rules win, and loopback is not exempt. */
  String bypassRules(boolean socketsToo) {
    var rules = new StringJoiner(",").add("<-loopback>");
    if (origins.isEmpty()) {
      rules.add("http://*").add("https://*");
    }
    for (String origin : origins) {
      String withPort =
          origin.matches(".*:\\d+")
              ? origin
              : origin + (origin.startsWith("https") ? ":443" : ":80");
      rules.add(withPort);
      if (socketsToo) {
        rules.add(withPort.replaceFirst("^http", "ws"));
      }
    }
    return rules.toString();
  }
}
