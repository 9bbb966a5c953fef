package io.diwall.core.page.events;

import io.diwall.EffectTypes;
import io.diwall.VaultEntry;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.PendingDownload;
import io.diwall.core.guard.page.DownloadGuard;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.journal.RunFiles;
import io.diwall.core.text.CleanText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Saves the downloads of a context. Those of a model are searched for secrets first. */
public final class Downloads {
  private final BrowsingContext browser;
  private final PageText text;
  private final DownloadGuard guard;
  private final RunFiles files;
  private final BrowserEffects effects;
  private final Duration copyLimit;
  private boolean searches;

  public Downloads(
      BrowsingContext browser,
      PageText text,
      DownloadGuard guard,
      RunFiles files,
      BrowserEffects effects,
      Duration copyLimit) {
    this.browser = browser;
    this.text = text;
    this.guard = guard;
    this.files = files;
    this.effects = effects;
    this.copyLimit = copyLimit;
  }

  /** A download may start long after its step, so it goes by the last step that acted. */
  public void searchFromNow(boolean wanted) {
    searches = wanted;
  }

  /**
   * Saves those that have started. The browser tells of one that the gate has refused as of one
   * that broke off, and may do so a step later. The gate says which step fails by that.
   *
   * @param needsFile whether the step is there to get a file, so that a refused one will not do
   */
  public void save(boolean needsFile) {
    boolean anyCame = false;
    boolean anyRefused = false;
    for (Optional<PendingDownload> next = effects.takeDownload();
        next.isPresent();
        next = effects.takeDownload()) {
      try (PendingDownload download = next.get()) {
        CleanText name = text.fileName(download.name());
        if (download.awaitEnd()) {
          anyCame = true;
          save(download, name);
        } else {
          anyRefused = true;
          effects.note("a download broke off at an address that the request gate has refused");
        }
      }
    }
    if (needsFile && anyRefused && !anyCame) {
      throw PendingDownload.brokeOff();
    }
  }

  private void save(PendingDownload download, CleanText name) {
    Optional<DownloadGuard.Finding> finding =
        searches
            ? download
                .content(DownloadGuard.MAX_SEARCHED, copyLimit)
                .map(content -> guard.search(content, name, originOf(download)))
            : Optional.empty();
    Optional<VaultEntry> stored = finding.flatMap(DownloadGuard.Finding::stored);
    if (stored.isPresent()) {
      effects.addWhateverTheCount(
          EffectTypes.SECRET_STORED,
          CleanText.of(
              "the download %s holds a secret, so it went into the vault as %s and not into a file",
              name.quoted(300), text.own(stored.get().toString())),
          Optional.empty());
      return;
    }
    Path file = files.forDownload(name);
    download.saveTo(file, copyLimit);
    effects.addWhateverTheCount(
        EffectTypes.DOWNLOAD,
        CleanText.of(
            !searches || finding.filter(DownloadGuard.Finding::legible).isPresent()
                ? "downloaded %s (%s bytes)"
                : "downloaded %s (%s bytes), which could not be searched for secrets",
            text.own(String.valueOf(file.getFileName())).quoted(300),
            CleanText.of(file.toFile().length())),
        Optional.of(file));
  }

  /** That of the page, unless the download is all that the tab has been sent to. */
  private String originOf(PendingDownload download) {
    return browser
        .tabs()
        .currentIfAny()
        .flatMap(tab -> text.origin(tab.loading().url()))
        .or(() -> text.origin(download.url()))
        .orElse("");
  }
}
