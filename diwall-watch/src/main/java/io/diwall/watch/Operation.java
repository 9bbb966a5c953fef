package io.diwall.watch;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Notifier;
import io.diwall.Sanitiser;
import io.diwall.VisionModel;
import io.diwall.Watch;
import io.diwall.WatchResult;
import io.diwall.WatchResult.State;
import io.diwall.core.io.OwnerOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** One save, check or acceptance, made while its watch is locked. */
final class Operation {
  private final WatchSettings settings;
  private final Watch watch;
  private final WatchFolder folder;
  private final Path entry;
  private final ResultBuilder outcome;
  private final Alerts alerts;

  /** For the model's words. Once a page is seen, its run's own sanitisers take over. */
  private Sanitiser sanitiser = Wording::withoutQueries;

  Operation(
      WatchSettings settings, Watch watch, WatchFolder folder, Path entry, ResultBuilder outcome)
      throws IOException {
    this.settings = settings;
    this.watch = watch;
    this.folder = folder;
    this.entry = entry;
    this.outcome = outcome;
    alerts = new Alerts(folder.history, outcome::warn);
  }

  void save() throws IOException, WatchedPage.Obstacle {
    Snapshot page;
    try (WatchedPage watched = open()) {
      page = seen(watched.capture(false));
    }
    replaceReference(page);
  }

  void save(Path png) throws IOException {
    Snapshot image = Snapshot.read(png);
    outcome.file("source_capture", png.toAbsolutePath());
    replaceReference(image);
  }

  void accept() throws IOException {
    replaceReference(
        alerts
            .lastChange()
            .orElseThrow(
                () ->
                    new DiwallException(
                        ErrorCodes.NO_CHANGE_TO_ACCEPT,
                        "There is no reported change to accept. Check the page first, or save a new"
                            + " reference.")));
  }

  private void replaceReference(Snapshot snapshot) throws IOException {
    if (new Focus(watch, snapshot, snapshot).empty()) {
      throw Focus.nothingToWatch();
    }
    if (Files.exists(folder.reference())) {
      OwnerOnly.publish(
          entry.resolve("reference_precedente.png"), out -> Files.copy(folder.reference(), out));
    }
    keep("capture", "capture.png", snapshot.bytes());
    folder.replaceReference(snapshot.bytes(), outcome.referenceDescription());
    alerts.forgetChange();
    outcome.file("reference", folder.reference());
    outcome.state(State.SAVED);
  }

  void check() throws IOException, WatchedPage.Obstacle {
    Snapshot reference = reference();
    boolean loginFormIsNew = reference.notes() != null && !reference.showsPasswordField();
    Finding finding;
    try (WatchedPage watched = open()) {
      WatchedPage.Capture capture = watched.capture(loginFormIsNew);
      finding = judge(reference, capture.snapshot());
      if (finding.isNew()) {
        Snapshot first = capture.snapshot();
        watched.refresh();
        capture = watched.capture(loginFormIsNew);
        finding = judge(reference, capture.snapshot());
        if (finding.isNew() && differ(first, capture.snapshot())) {
          outcome.warn(
              "The page also differed between two looks. If a part of it always does, ignore that"
                  + " part.");
        }
      }
      seen(capture);
    }
    report(reference, finding);
  }

  void check(Path png) throws IOException {
    Snapshot reference = reference();
    report(reference, judge(reference, Snapshot.read(png)));
  }

  /** Sends what waits, whatever became of the page this time. */
  void deliverAlerts() throws IOException {
    Notifier notifier = settings.notifier();
    if (notifier == null) {
      return;
    }
    int waiting = alerts.waitingCount();
    try {
      alerts.deliver(notifier);
    } catch (RuntimeException e) {
      DiwallException failure = explained(e, "The notifier");
      outcome.fail(
          failure.code(),
          failure.getMessage() + " The alert will be sent again at the next check.");
    }
    outcome.notified(waiting - alerts.waitingCount(), alerts.waitingCount());
  }

  private record Finding(Snapshot page, Difference difference, boolean isNew) {}

  private Finding judge(Snapshot reference, Snapshot page) {
    Difference difference = Difference.between(reference, page, watch);
    boolean isNew =
        difference.changed() && alerts.lastChange().map(last -> differ(last, page)).orElse(true);
    return new Finding(page, difference, isNew);
  }

  private boolean differ(Snapshot before, Snapshot after) {
    return Difference.between(before, after, watch).changed();
  }

  private void report(Snapshot reference, Finding finding) throws IOException {
    Difference difference = finding.difference();
    if (difference.nothingToWatch()) {
      throw Focus.nothingToWatch();
    }
    boolean ours = reference.notes() != null && finding.page().notes() != null;
    if (!ours) {
      outcome.warn(
          "Only pixels were compared, since an image was made by another tool and holds no text."
              + " Save the reference from the page to compare text too.");
    }
    if (difference.linesLeftOut()) {
      outcome.warn(
          "The reference was saved with other targets, so the text of the lines that those lie in"
              + " was not compared. Save the reference again.");
    }
    keep("capture", "capture.png", finding.page().bytes());
    outcome.compared(difference, watch.tolerance(), finding.isNew());
    if (!difference.changed() || finding.isNew()) {
      alerts.forgetChange();
    }
    if (!difference.changed()) {
      return;
    }
    describe(difference, ours);
    ImageComparison pixels = difference.pixels();
    keep("image_diff", ChangeView.DIFFERENCE, pixels.differencePng());
    if (settings.heatMapTile() > 0) {
      keep("heatmap", "heatmap_capture.png", pixels.heatMapPng(settings.heatMapTile()));
    }
    WatchResult result = outcome.result();
    outcome.file("rapport", ChangeView.write(entry, result, pixels));
    if (settings.notifier() != null) {
      String title =
          "Changed: " + result.name().map(name -> name + ", ").orElse("") + outcome.reachedUrl();
      var message = Notifier.Message.of(title, Wording.of(result));
      alerts.queueOnce(outcome.urgent() ? message.asUrgent() : message);
    }
    alerts.commit(finding.isNew() ? finding.page() : null);
  }

  /** The model adds words to a change. It has no say in whether there is one. */
  private void describe(Difference difference, boolean masked) {
    VisionModel model = settings.model();
    if (model == null) {
      return;
    }
    if (!masked && !settings.describeImportedImages()) {
      outcome.warn("The model was not asked, since Diwall did not mask one of the images.");
      return;
    }
    try {
      if (alerts.description().isEmpty()) {
        outcome.asked(model.identity());
        VisionModel.Comparison reply = difference.describe(model, settings.instructions());
        alerts.describe(
            new VisionModel.Comparison(
                reply.changed(), sanitiser.sanitise(reply.description()), reply.important()));
      }
      alerts.description().ifPresent(outcome::described);
    } catch (RuntimeException e) {
      DiwallException failure = explained(e, "The model");
      outcome.fail(failure.code(), failure.getMessage());
    }
  }

  private Snapshot reference() {
    if (!Files.exists(folder.reference())) {
      throw new DiwallException(
          ErrorCodes.REFERENCE_MISSING,
          "There is no reference at " + folder.reference() + ". Save one first.");
    }
    outcome.file("reference", folder.reference());
    return Snapshot.read(folder.reference());
  }

  private WatchedPage open() throws WatchedPage.Obstacle {
    return new WatchedPage(watch, settings, outcome::signals);
  }

  private Snapshot seen(WatchedPage.Capture capture) {
    sanitiser = capture.still()::sanitise;
    outcome.reached(capture.still().url());
    if (capture.still().truncated()) {
      outcome.warn("The page is taller than its capture, and the pixels below it are not watched.");
    }
    if (!capture.still().finished()) {
      outcome.warn(
          "The page was compared as it stood when the wait ended: a request was still open, or a"
              + " part of it looked as if it were loading.");
    }
    return capture.snapshot();
  }

  private void keep(String key, String name, byte[] content) throws IOException {
    OwnerOnly.write(entry.resolve(name), content);
    outcome.file(key, entry.resolve(name));
  }

  /** A host's own exception may quote anything, so only its type is passed on. */
  private static DiwallException explained(RuntimeException e, String who) {
    return e instanceof DiwallException known
        ? known
        : new DiwallException(ErrorCodes.INTERNAL, who + " threw " + e.getClass().getName() + ".");
  }
}
