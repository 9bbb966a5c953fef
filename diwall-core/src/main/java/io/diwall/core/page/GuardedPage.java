package io.diwall.core.page;

import io.diwall.Target;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.text.ScriptValue;
import io.diwall.core.page.capture.Camera;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.input.Elements;
import io.diwall.core.page.input.Fields;
import io.diwall.core.page.input.FileTransfers;
import io.diwall.core.page.input.InputWatch;
import io.diwall.core.page.input.Keyboard;
import io.diwall.core.page.input.Lists;
import io.diwall.core.page.input.Mouse;
import io.diwall.core.page.input.MouseAim;
import io.diwall.core.page.input.Navigation;
import io.diwall.core.page.owner.LiveView;
import io.diwall.core.page.owner.OwnersTurn;
import io.diwall.core.page.secrets.HttpLogins;
import io.diwall.core.page.secrets.MailedLinks;
import io.diwall.core.page.secrets.Passkeys;
import io.diwall.core.page.secrets.SecretFields;
import io.diwall.core.page.secrets.SecretStoring;
import io.diwall.core.page.secrets.SecretTyping;
import io.diwall.core.support.Deadline;
import io.diwall.core.text.CleanText;
import io.diwall.internal.ActionSpec;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The page during one step, and all that a handler may touch.
 *
 * <p>Every command is typed, ends by the step's deadline, and returns only what the guards have
 * cleaned. The commands note what they did by themselves, so a handler has nothing to report but
 * its outcome.
 */
public final class GuardedPage {
  final PageServices services;
  final StepActivity activity;
  private final StepSetting setting;
  private final BrowsingContext browser;
  private final MouseAim aim;
  private final InputWatch watch;
  private final Fields fields;

  GuardedPage(PageServices services, StepSetting setting, StepActivity activity) {
    this.services = services;
    this.setting = setting;
    this.activity = activity;
    browser = services.browser();
    aim = new MouseAim(browser, find(), services.text(), setting.announced(), activity);
    watch = new InputWatch(find(), services.text(), activity);
    fields =
        new Fields(
            browser,
            find(),
            aim,
            services.guard().scanner(),
            services.text(),
            setting.rules(),
            activity);
  }

  public Locator find() {
    return services.locator();
  }

  public Elements elements() {
    return new Elements(find(), services.text());
  }

  public MouseAim aim() {
    return aim;
  }

  public Mouse mouse() {
    return new Mouse(browser, watch, activity);
  }

  public Keyboard keyboard() {
    return new Keyboard(browser, watch, setting.rules(), activity);
  }

  public Fields fields() {
    return fields;
  }

  public Lists lists() {
    return new Lists(services.guard(), services.text(), activity);
  }

  public FileTransfers files() {
    return new FileTransfers(
        browser, services.settings().uploadFolders(), setting.rules(), activity);
  }

  public Navigation navigation() {
    return new Navigation(
        browser,
        services.settler(),
        services.guards().text().asksForASecret(),
        services.text(),
        setting.rules(),
        activity);
  }

  public Camera camera() {
    return new Camera(
        browser,
        services.guard(),
        services.photographer(),
        services.files(),
        services.settings().vision(),
        activity);
  }

  public SecretTyping secrets() {
    return new SecretTyping(
        browser,
        new SecretFields(browser, find(), aim, fields),
        services.text(),
        services.guards(),
        services.settings(),
        setting.rules(),
        activity);
  }

  /** Lets the owner drive, and returns once they have handed back. */
  public void giveToOwner(Optional<String> message, Optional<Duration> patience) {
    LiveView view = services.liveView().orElseThrow();
    new OwnersTurn(
            services.guard(),
            services.text(),
            services.guards(),
            services.effects(),
            activity,
            view)
        .take(message, patience);
  }

  public Passkeys passkeys() {
    return new Passkeys(browser, services.text(), services.guards(), setting.rules(), activity);
  }

  public HttpLogins httpLogins() {
    return new HttpLogins(browser, services.guards());
  }

  public MailedLinks mailedLinks() {
    return new MailedLinks(
        browser, services.text(), services.guards(), activity, services.settings().timeout());
  }

  public SecretStoring vault() {
    return new SecretStoring(
        find(),
        fields,
        services.guard(),
        services.text(),
        services.guards(),
        setting.rules(),
        activity);
  }

  /** A way to name an element that will find it again when the page is loaded anew. */
  public Target durableTarget(Element element) {
    return services.durable().of(element);
  }

  /** Cleans the step's own words, or what a handler has made of cleaned text. */
  public CleanText clean(String words) {
    return services.text().own(words);
  }

  public String title() {
    return services.text().title();
  }

  /** The address with its harmless parameters. */
  public CleanText link() {
    return services.text().link();
  }

  /** The address as results give it. */
  public CleanText url() {
    return services.text().url();
  }

  /** Runs the action's script, and judges its value against the action's assertion. */
  public ScriptValue evaluate(ActionSpec action) {
    return services.text().evaluate(action, setting.parameters(), activity::markActed);
  }

  /**
   * Whether hidden text could change an answer, as far as the step's author may be told.
   *
   * @param partlyHidden whether what was compared has hidden parts
   * @param words what was looked for in the page's text
   */
  public boolean hidesTheAnswer(boolean partlyHidden, List<String> words) {
    return setting.rules().mayLearnOfHiddenText()
        && (partlyHidden || retry(() -> words.stream().anyMatch(services.guard()::hidesWords)));
  }

  public Optional<Duration> filmInterval() {
    return setting.filmInterval();
  }

  public Deadline deadline() {
    return browser.deadline();
  }

  /** Runs a part of the step under a deadline of its own. */
  public <T> T within(Deadline limit, Supplier<T> work) {
    return browser.within(limit, work);
  }

  /** Starts the deadline afresh, after a wait that was not the page's doing. */
  public void renewDeadline() {
    browser.renewDeadline(deadline().length());
  }

  /** Repeats an attempt until the deadline, as long as its fault is one that waiting can cure. */
  public <T> T retry(Supplier<T> attempt) {
    return find().retry(attempt);
  }

  /** The single match of a target, once there is one. */
  public Element await(Target target) {
    return retry(() -> find().one(target));
  }

  public void sleep(Deadline until) {
    browser.sleep(until);
  }

  /** Sleeps between two looks at the page, and moves on to a tab that it has opened meanwhile. */
  public void sleepAndFollow(Deadline until) {
    browser.sleep(until);
    services.effects().takeIn();
  }
}
