package io.diwall.core.browser;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Page;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.browser.calls.Unanswered;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawBytes;
import io.diwall.core.text.RawText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;

/** A download that the browser has started. */
public final class PendingDownload implements AutoCloseable {
  private final BrowsingContext browsing;
  private final Download download;

  PendingDownload(BrowsingContext browsing, Download download) {
    this.browsing = browsing;
    this.download = download;
  }

  /**
   * A link to a file can open a tab that never gets a document and cannot be captured. A full
   * browser closes it, and the headless shell does not.
   */
  static boolean isOnlyForADownload(Page page) {
    return page.url().isEmpty() || page.url().equals(":");
  }

  public RawText url() {
    return new RawText(download.url());
  }

  public RawText name() {
    return new RawText(download.suggestedFilename());
  }

  /** Copies the finished download to an owner-only file. Leaves no file if it fails. */
  public void saveTo(Path file, Duration copyLimit) {
    try {
      fetch(copyLimit, () -> copyTo(file));
    } catch (Fault fault) {
      file.toFile().delete();
      throw fault;
    }
  }

  /** The finished download; empty if it is larger than {@code maxBytes}. */
  public Optional<RawBytes> content(int maxBytes, Duration copyLimit) {
    byte[] bytes = fetch(copyLimit, () -> read(maxBytes + 1));
    requireWithinLimit(bytes.length);
    return bytes.length > maxBytes ? Optional.empty() : Optional.of(new RawBytes(bytes));
  }

  private byte[] read(int maxBytes) {
    try (InputStream in = open()) {
      return in.readNBytes(maxBytes);
    } catch (IOException e) {
      throw unreadable();
    }
  }

  private <T> T fetch(Duration limit, Supplier<T> copy) {
    try {
      return browsing.within(Deadline.in(limit), () -> browsing.call(copy));
    } catch (Rejected e) {
      throw unreadable();
    }
  }

  private static Fault unreadable() {
    return new Fault(
        ErrorCodes.DOWNLOAD_FAILED,
        "the file",
        "it could not be read from the browser",
        "Nothing was saved.");
  }

  private InputStream open() throws IOException {
    if (browsing.settings.overCdp()) {
      return browsing.remoteDownloads.open(id());
    }
    return browsing.settings.remote() == null
        ? Files.newInputStream(download.path())
        : download.createReadStream();
  }

  private String id() {
    return String.valueOf(download.path().getFileName());
  }

  /**
   * Waits for as long as the file keeps a {@link DownloadPace}. Returns false if it broke off at an
   * address that the request gate has refused.
   */
  public boolean awaitEnd() {
    var pace = new DownloadPace(browsing.deadline().length());
    // A deadline's clock stands still while the owner is asked.
    Deadline clock = Deadline.in(ChronoUnit.FOREVER.getDuration());
    long start = clock.millisLeft();
    while (true) {
      try {
        if (browsing.process.thread.call(Deadline.inMillis(0), () -> download.failure() == null)) {
          return true;
        } else if (browsing.traffic().takeRefusalOf(download.url())) {
          return false;
        }
        throw brokeOff();
      } catch (Unanswered stillComing) {
        long bytes = browsing.process.downloads.bytesFrom(download.url());
        requireWithinLimit(bytes);
        pace.require(start - clock.millisLeft(), bytes);
      }
    }
  }

  public static Fault brokeOff() {
    return new Fault(
        ErrorCodes.DOWNLOAD_FAILED,
        "the whole file",
        "the transfer broke off",
        "Nothing was saved or retried.");
  }

  private long copyTo(Path file) {
    try (InputStream in = open();
        OutputStream out = OwnerOnly.create(file)) {
      byte[] buffer = new byte[1 << 18];
      long total = 0;
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        total += read;
        requireWithinLimit(total);
        out.write(buffer, 0, read);
      }
      return total;
    } catch (IOException e) {
      throw Fault.writeFailed(file, e);
    }
  }

  private void requireWithinLimit(long bytes) {
    if (bytes > browsing.settings.network().maxDownloadBytes()) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "a download of at most " + browsing.settings.network().maxDownloadBytes() + " bytes",
          "a larger one",
          "Nothing was saved. Raise the download limit (maxDownloadBytes).");
    }
  }

  /** Removes the browser's own copy. */
  @Override
  public void close() {
    try {
      browsing.process.thread.call(
          Deadline.inMillis(browsing.settings.overCdp() ? 10_000 : 2_000),
          () -> {
            download.cancel();
            if (browsing.settings.overCdp() && download.failure() == null) {
              browsing.remoteDownloads.empty(id());
            }
            download.delete();
            Page page = download.page();
            if (isOnlyForADownload(page) && browsing.tabs().find(page).isEmpty()) {
              page.close();
            }
            return true;
          });
    } catch (Fault e) {
      // The browser's copy goes with its context in any case.
    }
  }
}
