package io.diwall.core.handlers;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Mouse;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.nio.file.Path;
import java.util.List;

/** Uploads and downloads. */
record FileSteps(ActionSpec action, GuardedPage page) {
  Outcome upload() {
    List<Path> files = action.get(Arg.FILES).stream().map(page.files()::allowed).toList();
    Element element = page.await(target());
    String origin = page.fields().inspect(element).origin();
    return switch (page.files().upload(element, origin, files, this::click)) {
      case HELD -> Outcome.DONE;
      case EMPTIED ->
          Outcome.noting(
              "the page emptied the file input, so it has taken the file or refused it: see which");
      case INPUT_REPLACED ->
          Outcome.noting("the page replaced the file input, so it could not be read back");
      case NO_CHOOSER ->
          throw new Fault(
              ErrorCodes.NO_EFFECT,
              target() + " to open a file chooser",
              "it opened none",
              "Name the file input, or the button that opens it.");
    };
  }

  Outcome download() {
    click();
    if (!page.files().awaitDownload()) {
      throw new Fault(
          ErrorCodes.DOWNLOAD_FAILED,
          "a download within " + page.deadline(),
          "the click started none",
          "Check the target, or raise the timeout.");
    }
    return Outcome.DONE;
  }

  private void click() {
    new ClickSteps(action, page).clickTarget(Mouse.Button.LEFT);
  }

  private Target target() {
    return action.get(Arg.TARGET);
  }
}
