package io.diwall.core.page.input;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.support.Fault;
import io.diwall.core.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Uploads and downloads. */
public final class FileTransfers {
  /** What became of the files that were given to a chooser. */
  public enum Upload {
    NO_CHOOSER,
    HELD,
    EMPTIED,
    INPUT_REPLACED
  }

  private final BrowsingContext browser;
  private final List<Path> folders;
  private final DataRules rules;
  private final StepActivity activity;

  public FileTransfers(
      BrowsingContext browser, List<Path> folders, DataRules rules, StepActivity activity) {
    this.rules = rules;
    this.browser = browser;
    this.folders = folders;
    this.activity = activity;
  }

  /** Finds a file in the upload folders. Links are followed first, so that none can lead out. */
  public Path allowed(String name) {
    boolean inside = false;
    for (Path folder : folders) {
      try {
        Path file = folder.resolve(name).normalize();
        Path real = file.toRealPath();
        if (real.startsWith(folder.toRealPath()) && Files.isRegularFile(real)) {
          return real;
        }
      } catch (IOException missing) {
        inside |= folder.resolve(name).normalize().startsWith(folder.normalize());
      } catch (InvalidPathException notAPath) {
        throw new Fault(
            ErrorCodes.PATH_REFUSED,
            "a file name that this system can spell",
            Texts.quote(name)
                + " is none. Letters beyond ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8",
            "Nothing was uploaded.");
      }
    }
    throw new Fault(
        inside ? ErrorCodes.FILE_NOT_FOUND : ErrorCodes.PATH_REFUSED,
        folders.isEmpty() ? "an upload folder that the host has named" : "a file in " + folders,
        Texts.quote(name) + (inside ? " does not exist there" : " lies in none"),
        "Nothing was uploaded. The host names upload folders with allowUploadsFrom.");
  }

  /**
   * Gives files to the chooser that an element opens.
   *
   * @param origin that of the element's frame
   * @param click opens it, if the element is no file input
   */
  public Upload upload(Element element, String origin, List<Path> files, Runnable click) {
    rules.beforeEntering(
        origin,
        files.stream()
            .map(file -> String.valueOf(file.getFileName()))
            .collect(Collectors.joining(", ")));
    browser.traffic().beforeUpload(origin, files);
    Tab tab = browser.tab();
    tab.input().forgetChooser();
    if (!element.call(Command.OPEN_CHOOSER).isTrue()) {
      click.run();
    }
    if (!browser.await(browser.deadline(), () -> tab.input().hasChooser() || tab.isStopped())
        || !tab.input().hasChooser()) {
      return Upload.NO_CHOOSER;
    }
    activity.markActed();
    BooleanSupplier holdsAFile = tab.input().choose(files);
    try {
      element.document().call(Command.NEXT_FRAME);
      return files.isEmpty() || holdsAFile.getAsBoolean() ? Upload.HELD : Upload.EMPTIED;
    } catch (Rejected replaced) {
      return Upload.INPUT_REPLACED;
    }
  }

  /** Returns whether a download has started, or a dialog that may lead to one has opened. */
  public boolean awaitDownload() {
    Tab tab = browser.tab();
    return browser.await(
        browser.deadline(),
        () ->
            browser.hasEvent(BrowserEvent.DownloadStarted.class)
                || tab.waitingDialog().isPresent());
  }
}
