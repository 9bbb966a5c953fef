package io.diwall.core.vault.manager;

import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.internal.Urls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A login as password managers keep it. A field that it lacks is empty. */
public record ManagerLogin(
    String title, List<String> urls, String username, String password, String totp) {

  /** Managers let people leave out the scheme, which then is https and never http. */
  public static Optional<String> originOf(String url) {
    String text = url.replace('\u00A0', ' ').strip();
    return Urls.findOrigin(text.contains("://") ? text : "https://" + text);
  }

  public List<String> origins() {
    return urls.stream().flatMap(url -> originOf(url).stream()).distinct().toList();
  }

  /** What tells it from an origin's other logins. */
  public String accountName() {
    return !username.isBlank() ? username : !title.isBlank() ? title : "unnamed";
  }

  /** Its fields, as the entries {@code username}, {@code password} and {@code totp}. */
  public Map<VaultEntry, Secret> entries(String origin, @Nullable String account) {
    var entries = new LinkedHashMap<VaultEntry, Secret>();
    for (var field :
        List.of(
            Map.entry("username", username),
            Map.entry("password", password),
            Map.entry("totp", totp))) {
      if (!field.getValue().isEmpty()) {
        entries.put(
            entry(origin, account, field.getKey()), Secret.copyOf(field.getValue().toCharArray()));
      }
    }
    return entries;
  }

  private static VaultEntry entry(String origin, @Nullable String account, String name) {
    VaultEntry entry = VaultEntry.of(origin, name);
    return account == null ? entry : entry.forAccount(account);
  }

  @Override
  public String toString() {
    return "Login for " + origins();
  }
}
