package io.diwall.core.rules;

import io.diwall.RequestPolicy;
import io.diwall.RequestPolicy.Decision;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * The policy of a rules file. Deny beats ask, which beats allow.
 *
 * @param otherwise for writes that no rule names
 */
public record Rules(Decision.Kind otherwise, List<Rule> allow, List<Rule> ask, List<Rule> deny)
    implements RequestPolicy {

  @Override
  public Decision decide(Request request) {
    return first(deny, request)
        .map(rule -> Decision.deny("deny: " + rule))
        .or(() -> first(ask, request).map(rule -> Decision.ask("ask: " + rule)))
        .orElseGet(
            () ->
                !request.isWrite() || allow.stream().anyMatch(rule -> rule.surelyMatches(request))
                    ? Decision.allow()
                    : byDefault());
  }

  /** One rule a line, from the strongest. */
  @Override
  public String toString() {
    var lines = new StringJoiner("\n");
    deny.forEach(rule -> lines.add("deny: " + rule));
    ask.forEach(rule -> lines.add("ask: " + rule));
    allow.forEach(rule -> lines.add("allow: " + rule));
    return lines.add("default: " + otherwise.name().toLowerCase(Locale.ROOT)).toString();
  }

  private static Optional<Rule> first(List<Rule> rules, Request request) {
    return rules.stream().filter(rule -> rule.mightMatch(request)).findFirst();
  }

  private Decision byDefault() {
    return switch (otherwise) {
      case ALLOW -> Decision.allow();
      case ASK -> Decision.ask("default: ask");
      case DENY -> Decision.deny("default: deny");
    };
  }

  /** The origins that a policy's allow rules name, if it has any. */
  public static Stream<String> allowedOrigins(RequestPolicy policy) {
    return policy instanceof Rules rules ? rules.allow.stream().map(Rule::origin) : Stream.empty();
  }
}
