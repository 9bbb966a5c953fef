package io.diwall.core.vault.keepass;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.KeePassFile;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.vault.manager.ManagerLogin;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A KeePass database's logins, each offered to the origins of its URLs. */
public final class KeePassVault implements KeePassFile {
  private final Path file;
  private final Secret loginKey;
  private volatile @Nullable Map<VaultEntry, Secret> values;

  private KeePassVault(Path file, Secret loginKey, Map<VaultEntry, Secret> values) {
    this.file = file;
    this.loginKey = loginKey;
    this.values = values;
  }

  public static KeePassFile open(Path file, char[] passphrase, @Nullable Path keyFile) {
    // The library's jar has no valid module name, so it is on the class path even when we are not.
    KeePassVault.class.getModule().addReads(KeePassVault.class.getClassLoader().getUnnamedModule());
    Decrypted database;
    try {
      database = Kdbx.decrypt(file, passphrase, keyFile);
    } catch (NoClassDefFoundError e) {
      throw new DiwallException(
          ErrorCodes.DEPENDENCY_MISSING,
          "Reading a KeePass file needs org.linguafranca.pwdb:KeePassJava2-kdbx:2.2.4. Add it to"
              + " the class path.");
    }
    return new KeePassVault(
        file.toAbsolutePath(), database.loginKey(), byEntry(KeePassItem.allIn(database.root())));
  }

  private static Map<VaultEntry, Secret> byEntry(List<KeePassItem> items) {
    var byOrigin = new LinkedHashMap<String, List<KeePassItem>>();
    for (KeePassItem item : items) {
      for (String origin : item.login().origins()) {
        byOrigin.computeIfAbsent(origin, key -> new ArrayList<>()).add(item);
      }
    }
    var values = new LinkedHashMap<VaultEntry, Secret>();
    byOrigin.forEach(
        (origin, own) -> {
          var accounts = new HashSet<String>();
          for (KeePassItem item : own) {
            String name = accountName(item.login(), own);
            String account = name;
            for (int number = 2; !accounts.add(account); number++) {
              account = name + " " + number;
            }
            item.login()
                .entries(origin, own.size() == 1 ? null : account)
                .forEach(
                    (entry, value) ->
                        values.put(entry.withDestinations(item.destinations()), value));
          }
        });
    return values;
  }

  /** Where two logins share a user name, neither may pass for the only one. */
  private static String accountName(ManagerLogin login, List<KeePassItem> all) {
    String name = login.accountName();
    return all.stream().filter(item -> item.login().accountName().equals(name)).count() == 1
        ? name
        : name + " (" + login.title() + ")";
  }

  @Override
  public Path file() {
    return file;
  }

  @Override
  public List<VaultEntry> entries() {
    return List.copyOf(values().keySet());
  }

  @Override
  public List<VaultEntry> entries(String origin) {
    String exact = Urls.findOrigin(origin).orElse("");
    return values().keySet().stream().filter(entry -> entry.origin().equals(exact)).toList();
  }

  @Override
  public Optional<Secret> read(VaultEntry entry) {
    return Optional.ofNullable(values().get(entry));
  }

  @Override
  public boolean allowsReadAhead() {
    return true;
  }

  @Override
  public Optional<Secret> savedLoginKey() {
    return Optional.of(loginKey);
  }

  @Override
  public void close() {
    values = null;
  }

  @Override
  public String toString() {
    return "KeePass file " + file;
  }

  private Map<VaultEntry, Secret> values() {
    Map<VaultEntry, Secret> open = values;
    if (open == null) {
      throw closed(file, "it has been closed");
    }
    return open;
  }

  static DiwallException closed(Path file, String reason) {
    return new DiwallException(
        ErrorCodes.SECRETS_CLOSED, "Cannot open the KeePass file " + file + ": " + reason + ".");
  }
}
