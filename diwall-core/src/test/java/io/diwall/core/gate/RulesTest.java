package io.diwall.core.gate;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.RequestPolicy;
import io.diwall.RequestPolicy.Decision;
import io.diwall.core.Diwall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a rule matches, however a request spells it. */
class RulesTest {
  private static final String SITE = "https://wiki.example";
  private static final RequestPolicy DENYING =
      rules(
          "default: allow\n"
              + "deny: ['POST https://wiki.example/admin/*/delete', '*"
              + " https://wiki.example/doku.php do=delete']");
  private static final RequestPolicy ALLOWING =
      rules(
          "allow: ['POST https://wiki.example/pages/**', 'POST https://wiki.example/doku.php"
              + " do=save']");

  private record Sent(String method, String url, Map<String, List<String>> fields)
      implements RequestPolicy.Request {
    @Override
    public Optional<String> header(String name) {
      return Optional.empty();
    }

    @Override
    public boolean hasUnreadFields() {
      return false;
    }
  }

  private static RequestPolicy rules(String yaml) {
    try {
      Path file = Files.writeString(Files.createTempFile("rules", ".yaml"), yaml);
      try {
        return Diwall.readRules(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean allows(
      RequestPolicy policy, String url, Map<String, List<String>> fields) {
    return policy.decide(new Sent("POST", url, fields)).kind() == Decision.Kind.ALLOW;
  }

  private static String anyOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String anyCase(Random random, String text) {
    return text.chars()
        .mapToObj(c -> Character.toString(random.nextBoolean() ? Character.toUpperCase(c) : c))
        .collect(Collectors.joining());
  }

  /** The same address to every server. */
  private static String respell(Random random, String... segments) {
    var url = new StringBuilder(anyCase(random, SITE)).append(anyOf(random, "", ":443"));
    for (String segment : segments) {
      url.append(anyOf(random, "/", "/", "/./", "/x/../", "/x/%2E%2e/"));
      segment
          .chars()
          .forEach(
              c ->
                  url.append(
                      random.nextInt(4) == 0
                          ? "%" + anyCase(random, Integer.toHexString(c))
                          : (char) c));
    }
    return url.append(anyOf(random, "", "/", "?next=/pages/a")).toString();
  }

  @Property(seed = "1")
  void spellingChangesNoAnswer(@ForAll long seed) {
    var random = new Random(seed);

    assertThat(allows(ALLOWING, respell(random, "pages", "a", "b"), Map.of())).isTrue();
    assertThat(allows(ALLOWING, respell(random, "admin", "pages"), Map.of())).isFalse();
    assertThat(allows(DENYING, respell(random, "admin", "7", "delete"), Map.of())).isFalse();
    assertThat(allows(DENYING, respell(random, "admin", "7", "rename"), Map.of())).isTrue();
  }

  @Property(seed = "2")
  void whatALenientServerTakesForADeniedPathIsDenied(@ForAll long seed) {
    var random = new Random(seed);
    var url = new StringBuilder(SITE).append(anyOf(random, "", ".", ".:443")).append('/');
    for (String segment : List.of("admin", "7", "delete")) {
      url.append(anyOf(random, "", "", "x/..;/", "x/%2e%2e%2f", "x%2F..%2F"))
          .append(anyCase(random, segment))
          .append(anyOf(random, "/", "//", "%2f", "%5C", "%252F", ";a=1/"));
    }

    assertThat(allows(DENYING, url.toString(), Map.of())).as(url.toString()).isFalse();
  }

  @Property(seed = "3")
  void noPathThatMightLeaveAnAllowedFolderIsAllowed(@ForAll long seed) {
    var random = new Random(seed);
    String url =
        SITE
            + "/pages/"
            + anyOf(random, "..", "%2e%2E", ".%2e", "%252e%252e", "%c0%ae%c0%ae")
            + anyOf(random, "/", "%2f", "%5C", "\\", ";/", ";a=1/", "%3B/", "%252F", "%00/")
            + "admin";

    assertThat(allows(ALLOWING, url, Map.of())).as(url).isFalse();
  }

  @Property(seed = "4")
  void aRepeatedFieldIsAllowedOnlyIfEachValueIsAndDeniedIfAnyIs(@ForAll long seed) {
    var random = new Random(seed);
    var fields = new LinkedHashMap<String, List<String>>();
    var given = new ArrayList<String>();
    for (int count = random.nextInt(4); count > 0; count--) {
      String name = anyOf(random, "do", "do", "DO", "do[]", "do[delete]", "undo");
      String value = anyOf(random, "save", "save", "delete", "Delete ", "deleted");
      fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
      if (!name.equals("undo")) {
        given.add(name + "=" + value);
      }
    }

    assertThat(allows(ALLOWING, SITE + "/doku.php", fields))
        .as(fields.toString())
        .isEqualTo(Set.copyOf(given).equals(Set.of("do=save")));
    assertThat(allows(DENYING, SITE + "/doku.php", fields))
        .as(fields.toString())
        .isEqualTo(given.stream().noneMatch(pair -> pair.matches("(?i).*\\bdelete\\b.*")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POST      | https://git.example/a/b/issues             | ALLOW
          POST      | https://git.example/a/b/issues/4/comments  | ALLOW
          POST      | https://git.example/a/issues               | DENY (default: deny)
          PUT       | https://git.example/a/b/issues             | DENY (default: deny)
          POST      | http://git.example/a/b/issues              | DENY (default: deny)
          POST      | https://git.example:8443/a/b/issues        | DENY (default: deny)
          POST      | https://git.example.evil.test/a/b/issues   | DENY (default: deny)
          POST      | https://git.example@evil.test/a/b/issues   | DENY (default: deny)
          GET       | https://git.example/anything               | ALLOW
          POST      | https://git.example/a/b/issues/4/lock      | ASK (ask: * https://git.example/**/lock)
          GET       | https://git.example/lock                   | ASK (ask: * https://git.example/**/lock)
          HEAD      | https://me@git.example/admin/lock          | DENY (deny: GET https://git.example/admin/**)
          PUT       | https://eu.files.example/caf%C3%A9/a.png   | ALLOW
          PUT       | https://eu.files.example/caf%C3%A9/a.php   | DENY (default: deny)
          PUT       | https://files.example/caf%C3%A9/a.png      | DENY (default: deny)
          WEBSOCKET | wss://chat.example                         | ALLOW
          WEBSOCKET | wss://news.example                         | DENY (default: deny)
          WEBSOCKET | wss://git.example                          | ASK (ask: * https://git.example/**/lock)
          """)
  void denyBeatsAskWhichBeatsAllow(String method, String url, String decision) {
    RequestPolicy policy =
        rules(
            """
            allow:
              - POST https://git.example/*/*/issues/**
              - put https://*.files.example/café/*.png
              - WEBSOCKET wss://chat.example/**
              - WEBSOCKET wss://news.example/feed
            ask: ["* https://git.example/**/lock"]
            deny: [GET https://git.example/admin/**]
            """);

    assertThat(policy.decide(new Sent(method, url, Map.of()))).hasToString(decision);
  }

  @Test
  void aFormThatStandsForAnotherMethodMeetsItsDenyRule() {
    RequestPolicy policy = rules("default: allow\ndeny: [DELETE https://wiki.example/**]");

    assertThat(allows(policy, SITE + "/users/4", Map.of("_method", List.of("delete")))).isFalse();
    assertThat(allows(policy, SITE + "/users/4", Map.of("_method", List.of("patch")))).isTrue();
  }
}
