package io.diwall.core.handlers;

import io.diwall.Target;
import io.diwall.core.page.GuardedPage;
import io.diwall.core.page.input.Mouse;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import java.time.Duration;
import java.util.function.Supplier;

/** Which handler carries out each kind of step. */
public final class Handlers {
  private static final Duration NTFY_WAIT = Duration.ofMinutes(2);

  /** Below the minute after which MCP clients give up on a call. */
  private static final Duration MAIL_WAIT = Duration.ofSeconds(45);

  private Handlers() {}

  public static Outcome handle(ActionSpec action, GuardedPage page) {
    return Outcome.DONE.then(() -> dispatch(action, page));
  }

  /** An expression without a default, so that a kind with no handler does not compile. */
  private static Outcome dispatch(ActionSpec action, GuardedPage page) {
    var navigation = new NavigationSteps(action, page);
    var clicks = new ClickSteps(action, page);
    var gestures = new GestureSteps(action, page);
    var keys = new KeyboardSteps(action, page);
    var reading = new ReadingSteps(action, page);
    var waits = new WaitSteps(action, page);
    var expected = new Expectations(action, page);
    String account = action.find(Arg.ACCOUNT).orElse(null);
    Supplier<Target> field = () -> action.get(Arg.TARGET);
    Supplier<String> secret = () -> action.get(Arg.SECRET_NAME);
    return switch (action.kind()) {
      case NAVIGATE -> navigation.open(false);
      case OPEN_TAB -> navigation.open(true);
      case BACK -> navigation.travel(-1);
      case FORWARD -> navigation.travel(1);
      case RELOAD -> Outcome.after(page.navigation()::reload);
      case SWITCH_TAB -> navigation.switchTab();
      case CLOSE_TAB -> navigation.closeTab();
      case ACCEPT_DIALOG -> navigation.answerDialog(true);
      case DISMISS_DIALOG -> navigation.answerDialog(false);
      case CLICK ->
          action
              .find(Arg.PASSKEY)
              .map(
                  name ->
                      page.passkeys().during(() -> clicks.click(Mouse.Button.LEFT), account, name))
              .orElseGet(() -> clicks.click(Mouse.Button.LEFT));
      case DOUBLE_CLICK -> clicks.click(Mouse.Button.DOUBLE);
      case RIGHT_CLICK -> clicks.click(Mouse.Button.RIGHT);
      case CLICK_DESCRIBED -> clicks.clickDescribed();
      case CHECK -> clicks.setChecked(true);
      case UNCHECK -> clicks.setChecked(false);
      case HOVER -> gestures.hover();
      case DRAG -> gestures.drag();
      case SCROLL -> gestures.scroll();
      case SCROLL_TO -> gestures.scrollTo();
      case HIDE_OVERLAY -> gestures.hideOverlay();
      case FILL -> new FillSteps(action, page).fill();
      case TYPE -> keys.type();
      case PRESS -> keys.press();
      case SELECT -> new ChoiceSteps(action, page).select(action.get(Arg.OPTIONS));
      case FILL_SECRET ->
          Outcome.after(
              () ->
                  page.secrets()
                      .fill(
                          field.get(),
                          account,
                          secret.get(),
                          action.find(Arg.TIMEOUT).orElse(MAIL_WAIT)));
      case FILL_TOTP ->
          Outcome.after(
              () -> page.secrets().fillTotp(field.get(), account, action.find(Arg.SECRET_NAME)));
      case FILL_NEW_PASSWORD ->
          Outcome.after(
              () ->
                  page.secrets()
                      .fillNewPassword(
                          field.get(), account, secret.get(), action.find(Arg.LENGTH)));
      case FILL_REPLACEMENT -> {
        page.secrets().fillReplacement(field.get(), account, secret.get());
        yield Outcome.noting(
            "the new value is pending: %s gives the old one until the replacement is confirmed",
            page.clean(secret.get()).quoted(200));
      }
      case FILL_NTFY_CODE ->
          Outcome.after(
              () ->
                  page.secrets()
                      .fillNtfyCode(
                          field.get(), account, action.find(Arg.TIMEOUT).orElse(NTFY_WAIT)));
      case FILL_EMAIL_CODE ->
          Outcome.after(
              () ->
                  page.secrets()
                      .fillEmailCode(
                          field.get(),
                          account,
                          secret.get(),
                          action.find(Arg.TIMEOUT).orElse(MAIL_WAIT)));
      case OPEN_EMAIL_LINK ->
          Outcome.after(
              () ->
                  page.mailedLinks()
                      .open(account, secret.get(), action.find(Arg.TIMEOUT).orElse(MAIL_WAIT)));
      case CONFIRM_REPLACEMENT ->
          Outcome.after(() -> page.vault().confirmReplacement(account, secret.get()));
      case STORE_SECRET ->
          Outcome.after(() -> page.vault().store(field.get(), account, secret.get()));
      case UPLOAD -> new FileSteps(action, page).upload();
      case DOWNLOAD -> new FileSteps(action, page).download();
      case READ -> reading.read();
      case READ_TABLE -> reading.readTable();
      case EVALUATE -> reading.evaluate();
      case CAPTURE -> reading.capture();
      case ASK_OWNER ->
          Outcome.after(() -> page.giveToOwner(action.find(Arg.TEXT), action.find(Arg.TIMEOUT)));
      case PAUSE -> waits.pause();
      case WAIT_FOR_NETWORK_IDLE -> waits.waitForNetworkIdle();
      case WAIT_FOR, EXPECT_VISIBLE -> expected.visible(true);
      case WAIT_FOR_ABSENCE, EXPECT_HIDDEN -> expected.visible(false);
      case WAIT_FOR_URL, EXPECT_URL -> expected.url();
      case EXPECT_COUNT -> expected.count();
      case EXPECT_TEXT -> expected.text();
      case EXPECT_MATCH -> expected.match();
      case EXPECT_TEXTS -> expected.texts();
      case EXPECT_VALUE -> expected.value();
      case EXPECT_ATTRIBUTE -> expected.attribute();
      case EXPECT_CHECKED -> expected.checked(true);
      case EXPECT_UNCHECKED -> expected.checked(false);
      case EXPECT_ENABLED -> expected.enabled(true);
      case EXPECT_DISABLED -> expected.enabled(false);
      case EXPECT_TITLE -> expected.title();
    };
  }
}
