package io.diwall.core.act;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.config.Settings;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.guard.WholeSecrets;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.util.function.Consumer;

/** What carries out each kind of step. */
final class StepHandlers {
  final NavigationSteps navigation;
  final StoringSteps storing;
  final SecretWatch secretWatch;
  private final SecretSteps secrets;
  private final MouseSteps mouse;
  private final VisionClick vision;
  private final KeyboardSteps keyboard;
  private final ChoiceSteps choices;
  private final FillSteps filling;
  private final FileSteps files;
  private final WaitSteps waits;
  private final Expectations expected;
  private final ReadingSteps reading;

  StepHandlers(
      PageServices services,
      Settings.Steps settings,
      Guards guards,
      Frictions frictions,
      PageSettler settler) {
    BrowsingContext browser = services.browser();
    Locator locator = services.locator();
    TextGuard text = guards.text();
    var aim = new MouseAim(browser, locator);
    var watch = new InputWatch(locator, text);
    var fields = new Fields(browser, locator, aim, services.scanner());
    navigation = new NavigationSteps(browser, locator, settler, text, guards.secrets());
    secrets =
        new SecretSteps(
            browser,
            new SecretFields(browser, locator, aim, fields, services.page(), text, frictions),
            guards,
            settings);
    storing =
        new StoringSteps(locator, services.guard(), services.scanner(), services.page(), guards);
    secretWatch =
        new SecretWatch(
            browser, services.guard(), locator, fields, new WholeSecrets(services.scanner(), text));
    mouse = new MouseSteps(browser, locator, aim, watch, services.durable(), text, frictions);
    vision =
        new VisionClick(
            browser,
            services.guard(),
            locator,
            watch,
            services.durable(),
            text,
            services.files(),
            frictions,
            settings.vision());
    keyboard = new KeyboardSteps(browser, locator, fields, watch, guards.credentials());
    choices = new ChoiceSteps(browser, locator, fields, mouse, text);
    filling =
        new FillSteps(browser, locator, fields, choices, new Sliders(browser, locator, aim), text);
    files = new FileSteps(browser, locator, mouse, settings.uploadFolders());
    waits = new WaitSteps(browser, services.page(), services.effects(), services.photographer());
    expected = new Expectations(waits, locator, services.page(), services.pageSecrets(), text);
    reading =
        new ReadingSteps(browser, locator, services.pageSecrets(), services.photographer(), text);
  }

  /** An expression without a default, so that a kind with no handler does not compile. */
  Consumer<Step> of(Kind kind) {
    return switch (kind) {
      case NAVIGATE -> step -> navigation.navigate(step, false);
      case OPEN_TAB -> step -> navigation.navigate(step, true);
      case BACK -> step -> navigation.travel(step, -1);
      case FORWARD -> step -> navigation.travel(step, 1);
      case RELOAD -> navigation::reload;
      case SWITCH_TAB -> navigation::switchTab;
      case CLOSE_TAB -> step -> navigation.closeTab();
      case ACCEPT_DIALOG -> step -> navigation.answerDialog(step, true);
      case DISMISS_DIALOG -> step -> navigation.answerDialog(step, false);
      case CLICK, RIGHT_CLICK -> step -> mouse.click(step, 1);
      case DOUBLE_CLICK -> step -> mouse.click(step, 2);
      case CLICK_DESCRIBED -> vision::click;
      case HOVER -> mouse::hover;
      case DRAG -> mouse::drag;
      case CHECK -> step -> mouse.setChecked(step, true);
      case UNCHECK -> step -> mouse.setChecked(step, false);
      case SCROLL -> mouse::scroll;
      case SCROLL_TO -> mouse::scrollTo;
      case HIDE_OVERLAY -> mouse::hideOverlay;
      case FILL -> filling::fill;
      case TYPE -> keyboard::type;
      case PRESS -> keyboard::press;
      case SELECT -> step -> choices.select(step, step.action.get(Arg.OPTIONS));
      case FILL_SECRET -> secrets::fillSecret;
      case FILL_TOTP -> secrets::fillTotp;
      case FILL_NEW_PASSWORD -> secrets::fillNewPassword;
      case FILL_REPLACEMENT -> secrets::fillReplacement;
      case CONFIRM_REPLACEMENT -> storing::confirmReplacement;
      case FILL_NTFY_CODE -> secrets::fillNtfyCode;
      case STORE_SECRET ->
          step -> storing.store(step, step.target(), step.action.get(Arg.SECRET_NAME));
      case UPLOAD -> files::upload;
      case DOWNLOAD -> files::download;
      case READ -> reading::read;
      case READ_TABLE -> reading::readTable;
      case EVALUATE -> reading::evaluate;
      case CAPTURE -> reading::capture;
      case PAUSE -> waits::pause;
      case WAIT_FOR_NETWORK_IDLE -> waits::waitForNetworkIdle;
      case WAIT_FOR, EXPECT_VISIBLE -> step -> expected.visible(step, true);
      case WAIT_FOR_ABSENCE, EXPECT_HIDDEN -> step -> expected.visible(step, false);
      case WAIT_FOR_URL, EXPECT_URL -> expected::url;
      case EXPECT_COUNT -> expected::count;
      case EXPECT_TEXT -> expected::text;
      case EXPECT_MATCH -> expected::match;
      case EXPECT_TEXTS -> expected::texts;
      case EXPECT_VALUE -> expected::value;
      case EXPECT_ATTRIBUTE -> expected::attribute;
      case EXPECT_CHECKED -> step -> expected.checked(step, true);
      case EXPECT_UNCHECKED -> step -> expected.checked(step, false);
      case EXPECT_ENABLED -> step -> expected.enabled(step, true);
      case EXPECT_DISABLED -> step -> expected.enabled(step, false);
      case EXPECT_TITLE -> expected::title;
    };
  }
}
