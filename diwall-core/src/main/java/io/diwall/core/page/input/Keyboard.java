package io.diwall.core.page.input;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Input;
import io.diwall.core.page.events.StepActivity;

/** The keys of the current tab, for text that is no secret. */
public final class Keyboard {
  private final BrowsingContext browser;
  private final InputWatch watch;
  private final StepActivity activity;

  public Keyboard(BrowsingContext browser, InputWatch watch, StepActivity activity) {
    this.browser = browser;
    this.watch = watch;
    this.activity = activity;
  }

  public void press(String key) {
    input().press(key);
  }

  /** Presses a key that may send a form, and fails if the browser stops that form. */
  public void pressIn(Field focused, String key) {
    watch.around(focused.element().document().element(0), false, false, () -> press(key));
  }

  /** Key by key. */
  public void type(String text) {
    input().type(text);
  }

  /** All at once, as pasting does. */
  public void insert(String text) {
    input().insert(text);
  }

  private Input input() {
    Input input = browser.tab().input();
    activity.markActed();
    return input;
  }
}
