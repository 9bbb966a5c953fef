package io.diwall.core.page.input;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Input;
import io.diwall.core.page.events.StepActivity;
import java.util.regex.Pattern;

/** The keys of the current tab, for text that is no secret. */
public final class Keyboard {
  /** A character under any modifier, which includes pasting. */
  private static final Pattern ENTERS_DATA =
      Pattern.compile("(?s)(.*\\+)?(.|Key[A-Z]|Digit\\d|Numpad\\d|Insert|Paste)");

  private final BrowsingContext browser;
  private final InputWatch watch;
  private final DataRules rules;
  private final StepActivity activity;

  public Keyboard(
      BrowsingContext browser, InputWatch watch, DataRules rules, StepActivity activity) {
    this.rules = rules;
    this.browser = browser;
    this.watch = watch;
    this.activity = activity;
  }

  /** For a key that enters nothing, such as Escape. */
  public void press(String key) {
    input().press(key);
  }

  /** Presses a key that may send a form, and fails if the browser stops that form. */
  public void pressIn(Field focused, String key) {
    if (ENTERS_DATA.matcher(key).matches()) {
      rules.beforeEntering(focused.origin(), key);
    }
    watch.around(focused.element().document().element(0), false, false, () -> press(key));
  }

  /** Key by key. */
  public void type(Field focused, String text) {
    rules.beforeEntering(focused.origin(), text);
    input().type(text);
  }

  /** All at once, as pasting does. */
  public void insert(Field focused, String text) {
    rules.beforeEntering(focused.origin(), text);
    input().insert(text);
  }

  private Input input() {
    Input input = browser.tab().input();
    activity.markActed();
    return input;
  }
}
