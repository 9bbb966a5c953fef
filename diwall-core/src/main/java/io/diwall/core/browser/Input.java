package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.microsoft.playwright.FileChooser;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.MouseButton;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A tab's mouse, keyboard and file chooser. Vault values never come this way. */
public final class Input {
  private static final long CHOOSER_MILLIS = 2_000;

  private final Tab tab;
  private final Queue<String> toRelease = new ConcurrentLinkedQueue<>();

  private volatile @Nullable FileChooser chooser;
  private volatile boolean chooserAnnounced;

  Input(Tab tab) {
    this.tab = tab;
  }

  public void click(double x, double y, int count) {
    run(() -> tab.page.mouse().click(x, y, new Mouse.ClickOptions().setClickCount(count)));
  }

  public void rightClick(double x, double y) {
    run(() -> tab.page.mouse().click(x, y, new Mouse.ClickOptions().setButton(MouseButton.RIGHT)));
  }

  public void wheel(int across, int down) {
    run(() -> tab.page.mouse().wheel(across, down));
  }

  /**
   * Sends input with keys held down. If it opens a dialog, which stops the tab, they are let go
   * before the next input.
   */
  public void holding(List<String> keys, Runnable input) {
    if (!keys.isEmpty()) {
      run(() -> keys.forEach(tab.page.keyboard()::down));
    }
    try {
      input.run();
    } finally {
      toRelease.addAll(keys);
    }
    if (!keys.isEmpty()) {
      run(() -> {});
    }
  }

  public void move(double x, double y, int steps) {
    run(() -> tab.page.mouse().move(x, y, new Mouse.MoveOptions().setSteps(steps)));
  }

  public void down() {
    run(() -> tab.page.mouse().down());
  }

  public void up() {
    run(() -> tab.page.mouse().up());
  }

  /** Presses or releases the left button at a point, as part of the click of that count. */
  public void button(boolean down, double x, double y, int count) {
    run(
        () -> {
          Mouse mouse = tab.page.mouse();
          mouse.move(x, y);
          if (down) {
            mouse.down(new Mouse.DownOptions().setClickCount(count));
          } else {
            mouse.up(new Mouse.UpOptions().setClickCount(count));
          }
        });
  }

  public void press(String key) {
    try {
      run(() -> tab.page.keyboard().press(key));
    } catch (Rejected e) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "a key such as Enter, Tab, Escape, ArrowDown, a or Control+A",
          "a key that the browser does not know",
          "Key names start with a capital. Text is filled in or typed, not pressed.");
    }
  }

  /** Key by key: given the whole text, the driver would type on after the step has ended. */
  public void type(String text) {
    run(
        () ->
            text.codePoints()
                .takeWhile(key -> !Thread.currentThread().isInterrupted())
                .forEach(key -> tab.page.keyboard().type(Character.toString(key))));
  }

  /** Inserts text at once, as pasting does. */
  public void insert(String text) {
    run(() -> tab.page.keyboard().insertText(text));
  }

  public boolean hasChooser() {
    return chooser != null;
  }

  /** Returns whether one was open. */
  public boolean forgetChooser() {
    // The driver tells of a chooser some round trips after the page, which may be in the next step.
    tab.browsing.await(
        Deadline.inMillis(CHOOSER_MILLIS),
        () -> !chooserAnnounced || hasChooser() || tab.isStopped());
    boolean open = chooserAnnounced || hasChooser();
    chooserAnnounced = false;
    chooser = null;
    return open;
  }

  /** Returns a way to ask whether the input still holds a file. */
  public BooleanSupplier choose(List<Path> files) {
    FileChooser open = requireNonNull(chooser);
    forgetChooser();
    if (files.size() > 1 && !open.isMultiple()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "an input that takes several files",
          "one that takes a single file",
          "Upload them one at a time.");
    }
    if (LargeUpload.isNeeded(tab, files)) {
      LargeUpload.send(tab, open.element(), files);
    } else {
      run(() -> open.setFiles(files.toArray(Path[]::new)));
    }
    return () -> tab.call(() -> !open.element().inputValue().isEmpty());
  }

  void announceChooser() {
    chooserAnnounced = true;
  }

  void chooserOpened(FileChooser opened) {
    chooser = opened;
  }

  private void run(Runnable input) {
    tab.call(
        () -> {
          while (!toRelease.isEmpty()) {
            tab.page.keyboard().up(toRelease.remove());
          }
          input.run();
          return true;
        });
  }
}
