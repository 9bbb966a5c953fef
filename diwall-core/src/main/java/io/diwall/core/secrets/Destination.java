package io.diwall.core.secrets;

import io.diwall.CredentialBroker;
import io.diwall.VaultEntry;
import java.util.Optional;

/** Where a secret is about to go. */
public record Destination(
    String origin, Optional<String> pageUrl, Optional<CredentialBroker.Field> field) {
  public static Destination of(String origin) {
    return new Destination(origin, Optional.empty(), Optional.empty());
  }

  CredentialBroker.Request requestFor(VaultEntry entry) {
    return new Asked(entry, origin, pageUrl, field);
  }

  private record Asked(
      VaultEntry entry,
      String origin,
      Optional<String> pageUrl,
      Optional<CredentialBroker.Field> field)
      implements CredentialBroker.Request {}
}
