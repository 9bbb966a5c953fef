package io.diwall.core.run;

import io.diwall.MaskedImage;
import io.diwall.RunOptions;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.io.OwnerOnly;
import io.diwall.core.observe.PageView;
import io.diwall.core.observe.ShownMark;
import io.diwall.core.observe.TreeWriter;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.capture.Photographer;
import io.diwall.core.result.FinalPage;
import io.diwall.core.support.Fault;
import io.diwall.core.wire.CaptureNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The last looks at a run's page: its final captures, its title and its login indicators. */
final class LastLook {
  private final Run run;
  private final RunOptions options;
  private final PageServices services;
  private final Consumer<Runnable> attempt;
  private String url;
  private String title = "";
  private Optional<Path> capture = Optional.empty();
  private Optional<Path> markedCapture = Optional.empty();
  private Optional<FinalPage.Marked> marked = Optional.empty();
  private Optional<String> tree = Optional.empty();
  private List<Integer> counts = List.of();

  /**
   * @param attempt runs a part that may fail without keeping the others back
   */
  LastLook(Run run, Consumer<Runnable> attempt) {
    this.run = run;
    this.options = run.context.options();
    this.services = run.services();
    this.attempt = attempt;
    this.url = services.text().url().toString();
  }

  FinalPage page() {
    return new FinalPage(url, title, capture, markedCapture, marked, tree, counts);
  }

  /**
   * @param failedStep the capture of the step that failed, if the run did
   */
  void capture(boolean failed, Optional<Path> failedStep) {
    attempt.accept(
        () -> {
          Photographer photographer = services.photographer();
          boolean pictures = run.context.takesCaptures();
          if (failed) {
            capture =
                failedStep.or(
                    () ->
                        pictures ? photographer.viewport(CaptureNames.FAILURE) : Optional.empty());
          }
          if (options.marks()) {
            photographer.marked(pictures).ifPresent(this::keepMarks);
          }
          Optional<PageSnapshot> whole =
              pictures && !failed ? photographer.wholePage(ScanScope.PAGE) : Optional.empty();
          whole.ifPresent(snapshot -> keepPage(snapshot.picture().plain()));
          if (options.tree()) {
            tree =
                whole
                    .or(() -> photographer.look(ScanScope.PAGE))
                    .map(PageSnapshot::view)
                    .filter(view -> !view.withheld())
                    .map(TreeWriter::write);
          }
        });
  }

  void read() {
    attempt.accept(() -> run.login.check(services));
    attempt.accept(
        () ->
            services
                .locator()
                .retry(
                    () -> {
                      title = services.text().title();
                      counts = run.context.takesCaptures() ? List.of() : services.counts();
                      url = services.text().url().toString();
                      return true;
                    }));
  }

  private void keepMarks(Photographer.Shot shot) {
    markedCapture = shot.save(CaptureNames.MARKS);
    PageView view = shot.view();
    if (!view.withheld()) {
      marked =
          Optional.of(
              new FinalPage.Marked(
                  ShownMark.onScreen(view), view.controlsAbove() + view.controlsBelow()));
    }
  }

  private void keepPage(MaskedImage image) {
    capture = Optional.of(services.files().save(CaptureNames.PAGE, image));
    Path copy = options.finalCapture().orElse(null);
    if (copy != null) {
      try {
        OwnerOnly.replace(copy, image.png());
        capture = Optional.of(copy);
      } catch (IOException e) {
        throw Fault.writeFailed(copy, e);
      }
    }
  }
}
