package io.diwall;

import java.util.List;

/**
 * What importing a password manager's export adds to a vault, and what it leaves out. It holds no
 * password, and is safe to show.
 *
 * @param added the new entries
 * @param skipped each row of the chosen sites that is left out, whole or in part
 * @param otherRows how many rows belong to none of the chosen sites
 */
public record CsvImport(List<VaultEntry> added, List<Skipped> skipped, int otherRows) {
  /** Copies the lists. */
  public CsvImport {
    added = List.copyOf(added);
    skipped = List.copyOf(skipped);
  }

  /**
   * Something that is not imported.
   *
   * @param row counted from 1, as a spreadsheet does
   * @param item the row's title, or else its origin
   * @param reason a sentence that says what is left out and why
   */
  public record Skipped(int row, String item, String reason) {}
}
