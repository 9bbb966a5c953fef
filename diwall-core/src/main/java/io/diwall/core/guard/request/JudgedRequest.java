package io.diwall.core.guard.request;

import io.diwall.RequestPolicy;
import io.diwall.VaultEntry;
import io.diwall.core.secrets.known.OwnedSecrets;
import io.diwall.core.support.Sites;
import io.diwall.core.text.RawText;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request with what the policies and the search for secrets made of it. Its content stays raw.
 */
public final class JudgedRequest {
  private static final Pattern WITH_A_DIGIT = Pattern.compile("(?<![A-Za-z])[A-Za-z]*+\\d\\w*+");

  final ReadRequest request;
  private final RequestPolicy.Decision decision;
  private final List<OwnedSecrets.Carried> secrets;
  private final boolean takesAnySecret;
  private final OwnedSecrets owned;

  JudgedRequest(
      ReadRequest request,
      RequestPolicy.Decision decision,
      List<OwnedSecrets.Carried> secrets,
      boolean takesAnySecret,
      OwnedSecrets owned) {
    this.request = request;
    this.decision = decision;
    this.secrets = secrets;
    this.takesAnySecret = takesAnySecret;
    this.owned = owned;
  }

  public RequestPolicy.Decision decision() {
    return decision;
  }

  /** The names of the secrets that it carries to an origin not their own. */
  public List<String> secrets() {
    return secrets.stream().map(carried -> carried.entry().name()).distinct().toList();
  }

  /** The secrets that it carries to another site, which the owner has not allowed them. */
  public List<VaultEntry> secretsLeavingTheirSite() {
    return secrets.stream()
        .filter(carried -> carried.leavesItsSite() && !takesAnySecret)
        .map(OwnedSecrets.Carried::entry)
        .toList();
  }

  /** Notes any new password that it takes to its site, once it has been let go. */
  public void noteDelivery(IntSupplier status) {
    owned.noteDelivery(() -> RequestGuard.textsOf(request), request.origin(), status);
  }

  public boolean isWrite() {
    return request.isWrite();
  }

  public RawText method() {
    return new RawText(request.method());
  }

  public RawText url() {
    return new RawText(request.url());
  }

  public RawText origin() {
    return new RawText(request.origin());
  }

  /** The method and the address without its query, to compare requests by. */
  public RawText place() {
    return new RawText(request.method() + " " + Urls.withoutQuery(request.url()));
  }

  /** Equal for requests that differ in counters, times and ids alone, as a heartbeat's do. */
  public int likeness() {
    return Stream.concat(
            Stream.of(request.method(), request.url()),
            request.body().fields.isEmpty()
                ? request.body().texts.stream()
                : request.body().fields.stream().map(Object::toString))
        .map(text -> WITH_A_DIGIT.matcher(text).replaceAll(""))
        .toList()
        .hashCode();
  }

  /** Whether it goes to another site than that of the page that made it. */
  public boolean leavesTheSite() {
    return request
        .header("origin")
        .or(() -> request.header("referer"))
        .flatMap(Urls::findOrigin)
        .filter(from -> !request.origin().isEmpty())
        .filter(from -> !Sites.isSame(from, request.origin()))
        .isPresent();
  }

  /** Roughly how much memory it holds. */
  public long weight() {
    return request.url().length() + request.body().texts.stream().mapToLong(String::length).sum();
  }
}
