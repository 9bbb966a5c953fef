package io.diwall.core.vault.csv;

import io.diwall.core.vault.manager.ManagerLogin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One row of an export, under its header. */
public final class CsvRow {
  /** What a spreadsheet leaves of a value that it took for a formula or a long number. */
  private static final Pattern MANGLED =
      Pattern.compile(
          "#(NAME\\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!|NOM"
              + " ?\\?)|Err:\\d{3}|\\d([.,]\\d+)?E\\+\\d{2,3}");

  /** KeePassXC exports its recycle bin as a group, named in the language of its user. */
  private static final Pattern RECYCLE_BIN =
      Pattern.compile(
          "(?i)[^/]*/(Recycle"
              + " Bin|Corbeille|Papierkorb|Papelera[^/]*|Cestino|Prullenbak|Lixeira)(/.*)?");

  private final int number;
  private final List<String> header;
  private final List<String> cells;

  CsvRow(int number, List<String> header, List<String> cells) {
    this.number = number;
    this.header = header;
    this.cells = cells;
  }

  public int number() {
    return number;
  }

  /** The password is taken as it stands: spaces count in one. */
  public ManagerLogin login() {
    return new ManagerLogin(
        trimmed(Column.TITLE),
        urls(),
        trimmed(Column.USERNAME),
        cell(Column.PASSWORD),
        trimmed(Column.TOTP));
  }

  /**
   * Bitwarden joins a login's URLs with commas. A query may hold commas too, and what follows one
   * there must not become a site that gets the password.
   */
  private List<String> urls() {
    var urls = new ArrayList<String>();
    boolean joined = header.stream().anyMatch(cell -> cell.matches("(?i)\\W*login.?uri\\W*"));
    String previous = "";
    for (String part : trimmed(Column.URL).split(joined ? "," : "\\R", -1)) {
      if (part.matches("(?s)\\s*\\w+://.*")
          || (!part.isBlank() && !previous.matches("(?s).*[^:/]/.+|.*[?#].*"))) {
        urls.add(part);
        previous = part;
      }
    }
    return urls;
  }

  public boolean hasNotes() {
    return !trimmed(Column.NOTES).isEmpty() || !trimmed(Column.FIELDS).isEmpty();
  }

  /** Whether the cells may have slipped into other columns, so that none is safe to show. */
  public boolean isMisaligned() {
    return cells.stream().skip(header.size()).anyMatch(cell -> !cell.isBlank());
  }

  /** Returns why the row holds no login to import. */
  public Optional<String> problem() {
    ManagerLogin login = login();
    List<String> typed = List.of(login.username(), login.password());
    String problem = null;
    if (isMisaligned()) {
      problem = "It has more cells than the header. Export the file again.";
    } else if (RECYCLE_BIN.matcher(trimmed(Column.GROUP)).matches()) {
      problem = "It is in the recycle bin.";
    } else if (!trimmed(Column.ARCHIVED).matches("(?i)|false|faux|falsch|0|no")) {
      problem = "It is archived.";
    } else if (login.origins().isEmpty()) {
      problem = "It has no http or https address, so it belongs to no site.";
    } else if (login.password().isEmpty() && login.totp().isEmpty()) {
      problem = "It has no password.";
    } else if (typed.stream().anyMatch(MANGLED.asMatchPredicate())) {
      problem =
          "A spreadsheet took its user name or password for a formula or a number. Export the file"
              + " again.";
    } else if (typed.stream().anyMatch(value -> value.matches("(?is).*\\{REF:\\w@\\w:.*"))) {
      problem = "It refers to another KeePass entry. Store it with diwall vault put.";
    }
    return Optional.ofNullable(problem);
  }

  private String trimmed(Column column) {
    return cell(column).replaceAll("^[\\s\\h]++|(?<![\\s\\h])[\\s\\h]++$", "");
  }

  private String cell(Column column) {
    for (int i = 0; i < header.size() && i < cells.size(); i++) {
      if (column.isHeaded(header.get(i))) {
        return cells.get(i);
      }
    }
    return "";
  }
}
