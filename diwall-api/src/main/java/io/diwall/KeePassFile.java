package io.diwall;

import java.nio.file.Path;
import java.util.List;

/** A KeePass database, as it was when it was opened. Diwall never writes to it. */
public interface KeePassFile extends Vault {
  /** Returns where the database is kept. */
  Path file();

  /** Lists every entry that is offered to some origin. */
  List<VaultEntry> entries();
}
