package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.Tab;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Texts;
import io.diwall.internal.Arg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Uploads and downloads. */
record FileSteps(BrowsingContext browser, Locator locator, MouseSteps mouse, List<Path> folders) {

  void upload(Step step) {
    List<Path> files = step.action.get(Arg.FILES).stream().map(this::allowed).toList();
    Element element = locator.retry(() -> locator.one(step.target()));
    browser.traffic().beforeUpload(files);
    Tab tab = browser.tab();
    tab.input().forgetChooser();
    if (!element.call("openChooser").isTrue()) {
      mouse.click(step, MouseAim.Checks.ALL, 1);
    }
    if (!browser.await(browser.deadline(), () -> tab.input().hasChooser() || tab.isStopped())
        || !tab.input().hasChooser()) {
      throw new Fault(
          ErrorCodes.NO_EFFECT,
          step.target() + " to open a file chooser",
          "it opened none",
          "Name the file input, or the button that opens it.");
    }
    step.acted = true;
    BooleanSupplier holdsAFile = tab.input().choose(files);
    try {
      element.document().call("nextFrame");
      if (!files.isEmpty() && !holdsAFile.getAsBoolean()) {
        step.note(
            "the page emptied the file input, so it has taken the file or refused it: see which");
      }
    } catch (Rejected replaced) {
      step.note("the page replaced the file input, so it could not be read back");
    }
  }

  /** Links are followed first, so that none can lead out of the folder. */
  private Path allowed(String name) {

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
        break;
      }
    }
    throw new Fault(
        inside ? ErrorCodes.FILE_NOT_FOUND : ErrorCodes.PATH_REFUSED,
        folders.isEmpty() ? "an upload folder that the host has named" : "a file in " + folders,
        Texts.quote(name) + (inside ? " does not exist there" : " lies in none"),
        "Nothing was uploaded. The host names upload folders with allowUploadsFrom.");
  }

  void download(Step step) {
    mouse.click(step, MouseAim.Checks.ALL, 1);
    Tab tab = browser.tab();
    if (!browser.await(
        browser.deadline(),
        () ->
            browser.hasEvent(BrowserEvent.DownloadStarted.class)
                || tab.waitingDialog().isPresent())) {
      throw new Fault(
          ErrorCodes.DOWNLOAD_FAILED,
          "a download within " + browser.deadline(),
          "the click started none",
          "Check the target, or raise the timeout.");
    }
  }
}
