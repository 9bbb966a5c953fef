package io.diwall.core.guard;

import io.diwall.VaultEntry;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.text.RawText;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value on its way from a page to the vault, which no step reads. */
public final class ShownSecret {
  /**
   * What pages show in a secret's place, such as "Generating...", "None yet" or {@code ghp_••••}.
   */
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?isu).*([•●·*]{4}|…|\\.{3}).*|[^\\p{L}\\p{N}]{1,3}|n/a|(loading|generating|creating|please"
              + " wait|pending|none|no|not|hidden|chargement|aucune?|cargando|wird|keine?)("
              + " \\p{L}+){0,3}[.!]?");

  private final String value;

  public ShownSecret(RawText shown) {
    this.value = shown.open(Access.GUARD).strip();
  }

  public boolean isEmpty() {
    return value.isEmpty();
  }

  public boolean isStandIn() {
    return STAND_IN.matcher(value).matches();
  }

  public VaultEntry storeIn(
      Credentials credentials, String origin, @Nullable String account, String name) {
    return credentials.store(origin, account, name, value);
  }
}
