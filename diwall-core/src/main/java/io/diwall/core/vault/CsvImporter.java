package io.diwall.core.vault;

import static java.util.Objects.requireNonNull;

import io.diwall.CsvImport;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.vault.csv.CsvRow;
import io.diwall.core.vault.manager.ManagerLogin;
import io.diwall.internal.Urls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds an export's logins to a vault's contents, and overwrites nothing. */
final class CsvImporter {
  private final List<CsvRow> rows;
  private final List<String> sites;
  private final Map<String, Set<String>> accountsByOrigin = new HashMap<>();
  private final List<VaultEntry> added = new ArrayList<>();
  private final List<CsvImport.Skipped> skipped = new ArrayList<>();
  private int otherRows;

  /** Each site is an origin, or a host name for all its origins. None stands for all. */
  CsvImporter(List<CsvRow> rows, List<String> sites) {
    this.rows = rows;
    this.sites = sites;
    var origins = new HashSet<String>();
    for (CsvRow row : rows) {
      ManagerLogin login = row.login();
      origins.addAll(login.origins());
      if (row.problem().isEmpty()) {
        for (String origin : login.origins()) {
          accountsByOrigin.computeIfAbsent(origin, key -> new HashSet<>()).add(login.accountName());
        }
      }
    }
    for (String site : sites) {
      if (origins.stream().noneMatch(origin -> covers(site, origin))) {
        throw new DiwallException(
            ErrorCodes.SECRETS_ERROR,
            "Nothing was imported: no row is for "
                + site
                + ". Name no site to see those in the file.");
      }
    }
  }

  /** Returns whether it added something. */
  boolean addTo(Contents contents) {
    for (CsvRow row : rows) {
      ManagerLogin login = row.login();
      List<String> chosen = login.origins().stream().filter(this::isChosen).toList();
      if (chosen.isEmpty() && !sites.isEmpty()) {
        otherRows++;
      } else {
        row.problem()
            .ifPresentOrElse(problem -> skip(row, problem), () -> add(contents, row, chosen));
      }
    }
    return !added.isEmpty();
  }

  CsvImport report() {
    return new CsvImport(added, skipped, otherRows);
  }

  private void add(Contents contents, CsvRow row, List<String> origins) {
    ManagerLogin login = withUsableSeed(row);
    for (String origin : origins) {
      Map<VaultEntry, Secret> entries = login.entries(origin, account(contents, login, origin));
      List<VaultEntry> taken =
          entries.keySet().stream().filter(entry -> contents.held(entry).isPresent()).toList();
      List<VaultEntry> different =
          taken.stream()
              .filter(entry -> !contents.holds(entry, requireNonNull(entries.get(entry))))
              .toList();
      if (!different.isEmpty()) {
        skip(
            row,
            "The vault or an earlier row has another value for "
                + different.get(0)
                + ", which stays. To take this one, use diwall vault put --replace.");
      } else if (taken.size() == entries.size()) {
        skip(row, "The vault or an earlier row has the same login for " + origin + ".");
      } else {
        entries.forEach(
            (entry, value) -> {
              if (contents.putIfAbsent(entry, value)) {
                added.add(entry);
              }
            });
      }
    }
    if (login.urls().stream().anyMatch(url -> ManagerLogin.originOf(url).isEmpty())) {
      skip(row, "One of its addresses is left out, because it is not http or https.");
    }
    if (row.hasNotes()) {
      skip(row, "Its notes and custom fields are left out, because a vault keeps none.");
    }
  }

  private ManagerLogin withUsableSeed(CsvRow row) {
    ManagerLogin login = row.login();
    try {
      if (!login.totp().isEmpty()) {
        Totp.seed(login.totp());
      }
      return login;
    } catch (DiwallException e) {
      skip(row, "Its one-time code is left out. " + e.getMessage());
      return new ManagerLogin(login.title(), login.urls(), login.username(), login.password(), "");
    }
  }

  /** A site's only login needs no account. One that the vault has already stays where it is. */
  private @Nullable String account(Contents contents, ManagerLogin login, String origin) {
    List<VaultEntry> present = contents.entries(origin);
    for (VaultEntry entry : present) {
      if (entry.name().equals("username") && holds(contents, entry, login.username())) {
        return entry.account().orElse(null);
      }
    }
    boolean alone =
        accountsByOrigin.getOrDefault(origin, Set.of()).size() == 1
            && present.stream()
                .noneMatch(entry -> entry.name().equals("username") || entry.account().isPresent());
    return alone ? null : login.accountName();
  }

  private static boolean holds(Contents contents, VaultEntry entry, String value) {
    return !value.isEmpty() && contents.holds(entry, Secret.copyOf(value.toCharArray()));
  }

  private boolean isChosen(String origin) {
    return sites.isEmpty() || sites.stream().anyMatch(site -> covers(site, origin));
  }

  private static boolean covers(String site, String origin) {
    return ManagerLogin.originOf(site)
        .filter(
            named ->
                site.contains(":")
                    ? named.equals(origin)
                    : Urls.host(named).equals(Urls.host(origin)))
        .isPresent();
  }

  private void skip(CsvRow row, String reason) {
    ManagerLogin login = row.login();
    String item = login.title().isEmpty() ? String.join(" ", login.origins()) : login.title();
    skipped.add(new CsvImport.Skipped(row.number(), row.isMisaligned() ? "" : item, reason));
  }
}
