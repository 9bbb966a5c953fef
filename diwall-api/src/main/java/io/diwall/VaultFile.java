package io.diwall;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The encrypted vault file. Several threads and processes can use one file at once; each change is
 * saved before its method returns.
 */
public interface VaultFile extends WritableVault {
  /** Returns where the vault is kept. */
  Path file();

  /**
   * Encrypts the vault under another passphrase. Saved logins stay readable. Others who have the
   * vault open must open it again.
   */
  void changePassphrase(char[] passphrase);

  /**
   * Links an entry to a program that prints its value, such as {@code pass show wiki/admin}. Each
   * read runs the program, with no shell, and takes the first line of its output. A value that the
   * entry had joins its history.
   *
   * <p>Nothing is stored over a link, by a step or by {@link #put}, until the entry is removed.
   *
   * @param command the program and its arguments
   */
  void link(VaultEntry entry, List<String> command);

  /** Returns the linked entries with their commands, and runs none. */
  Map<VaultEntry, List<String>> links();

  /**
   * Copies a secrets folder into the vault: all of it, or nothing.
   *
   * <p>{@code HOST.json} is bound to {@code https://HOST}, unless it serves some of {@code
   * origins}: then it is bound to those.
   *
   * @return the entries that the folder holds
   * @throws DiwallException if a file is unusable, no file serves one of the origins, or the vault
   *     holds another value for one of the entries
   */
  List<VaultEntry> importFolder(Path directory, String... origins);

  /**
   * Adds the logins in a CSV export of Chrome, Firefox, Bitwarden, 1Password or KeePassXC, in one
   * atomic step. It overwrites nothing. The export holds passwords in clear: delete it afterwards.
   *
   * @param sites the host names or origins to take; none stands for all
   * @throws DiwallException if the file is unreadable, or has no row for one of the sites
   */
  CsvImport importCsv(Path export, String... sites);

  /** Returns what {@link #importCsv} would, and changes nothing. */
  CsvImport previewCsv(Path export, String... sites);
}
