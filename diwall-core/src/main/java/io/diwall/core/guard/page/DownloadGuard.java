package io.diwall.core.guard.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.core.guard.Guards;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawBytes;
import java.util.Optional;

/** Searches a model's downloads as pages are searched, and keeps one with a secret in the vault. */
public record DownloadGuard(Guards guards) {
  /** A larger file is not searched. */
  public static final int MAX_SEARCHED = 8 << 20;

  private static final int MAX_STORED = 1 << 20;

  /**
   * What became of a download.
   *
   * @param stored the entry that holds it, if it had a secret
   * @param legible whether it is plain text, so that the search saw all that it says
   */
  public record Finding(Optional<VaultEntry> stored, boolean legible) {}

  public Finding search(RawBytes download, CleanText name, String origin) {
    byte[] bytes = download.open();
    String text = new String(bytes, UTF_8);
    // Without its zeros, UTF-16 reads as text too.
    if (!guards.secrets().learnFile(name.toString(), text.replace("\0", ""))) {
      return new Finding(Optional.empty(), !text.contains("\0"));
    }
    if (bytes.length > MAX_STORED) {
      throw new Fault(
          ErrorCodes.DOWNLOAD_FAILED,
          "a file without a secret, or one of at most 1 MB, which the vault can take",
          "a larger one that holds a secret",
          "Nothing was saved. Ask the user to download it.");
    }
    return new Finding(
        Optional.of(guards.newSecrets().storeFile(origin, name.toString(), bytes)), true);
  }
}
