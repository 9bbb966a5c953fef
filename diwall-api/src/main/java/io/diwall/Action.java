package io.diwall;

import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Checks;
import io.diwall.internal.Doors;
import io.diwall.internal.Kind;
import io.diwall.internal.Urls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step in a browser. Immutable: each modifier returns a new action.
 *
 * <p>An action waits for its target until its deadline, acts once, and reports what that caused. It
 * holds the names of secrets, never their values, and {@link #toString} omits what it types.
 */
public final class Action {
  static {
    Doors.<Action, ActionSpec>register(Action.class, action -> action.spec, Action::new);
  }

  private final ActionSpec spec;

  private Action(ActionSpec spec) {
    this.spec = spec;
  }

  /**
   * Loads a URL in the current tab. A path such as {@code /me} is appended to the base URL.
   *
   * @throws DiwallException unless it is an http or https URL without credentials
   */
  public static Action navigate(String url) {
    return of(Kind.NAVIGATE).with(Arg.URL, Urls.requireWebOrPath(url));
  }

  /** Goes back one page in the tab's history. */
  public static Action back() {
    return of(Kind.BACK);
  }

  /** Goes forward one page in the tab's history. */
  public static Action forward() {
    return of(Kind.FORWARD);
  }

  /** Loads the current page again. */
  public static Action reload() {
    return of(Kind.RELOAD);
  }

  /** Clicks with the mouse, after scrolling the target into view. */
  public static Action click(Target target) {
    return on(Kind.CLICK, target);
  }

  /** Double-clicks with the mouse. */
  public static Action doubleClick(Target target) {
    return on(Kind.DOUBLE_CLICK, target);
  }

  /** Clicks with the right button, to open a page's own menu. */
  public static Action rightClick(Target target) {
    return on(Kind.RIGHT_CLICK, target);
  }

  /** Clicks where the runner's {@link VisionModel} sees what is described on a masked capture. */
  public static Action clickDescribed(String description) {
    return of(Kind.CLICK_DESCRIBED).with(Arg.TEXT, Checks.notBlank(description, "description"));
  }

  /** Moves the mouse over the target. */
  public static Action hover(Target target) {
    return on(Kind.HOVER, target);
  }

  /** Drags from one element or point to another. */
  public static Action drag(Target from, Target to) {
    return on(Kind.DRAG, from).with(Arg.DROP_TARGET, to);
  }

  /**
   * Replaces the content of a field or editor, or sets a slider, and fails unless the page then
   * shows it. Refused for a field that takes a secret.
   */
  public static Action fill(Target field, String text) {
    return on(Kind.FILL, field).with(Arg.TEXT, text);
  }

  /**
   * Like {@link #fill}, also for a field that takes a secret: a wrong password, or a test card. You
   * vouch that the value is none. It is on record as a dummy, and stands in the run's export.
   */
  public static Action fillDummy(Target field, String value) {
    return fill(field, value).with(Arg.DUMMY, true);
  }

  /** Types a vault value, if it belongs to the origin of the field's own frame. */
  public static Action fillSecret(Target field, String secretName) {
    return on(Kind.FILL_SECRET, field).secret(secretName);
  }

  /** Types the current one-time code for the vault's {@code totp_cle} seed. */
  public static Action fillTotp(Target field) {
    return on(Kind.FILL_TOTP, field);
  }

  /** Types the current one-time code for the named seed. */
  public static Action fillTotp(Target field, String seedName) {
    return fillTotp(field).secret(seedName);
  }

  /**
   * Generates a password by {@link PasswordRules}, stores it in the vault for the field's origin,
   * then types it. If the vault already has that entry, as on a replay, its value is kept and
   * typed, and the step says so. Confirm it with {@link #fillSecret}.
   */
  public static Action fillNewPassword(Target field, String secretName) {
    return on(Kind.FILL_NEW_PASSWORD, field).secret(secretName);
  }

  /** Like {@link #fillNewPassword(Target, String)}, for a site that wants 12 to 128 characters. */
  public static Action fillNewPassword(Target field, String secretName, int length) {
    if (length < 12 || length > 128) {
      throw new IllegalArgumentException(
          "A generated password has 12 to 128 characters, not " + length + ".");
    }
    return fillNewPassword(field, secretName).with(Arg.LENGTH, length);
  }

  /**
   * Types the password that is to replace a stored one. It is generated and stored as pending the
   * first time, and stays the same until {@link #confirmReplacement}. Until then the name still
   * gives the old password.
   */
  public static Action fillReplacement(Target field, String secretName) {
    return on(Kind.FILL_REPLACEMENT, field).secret(secretName);
  }

  /**
   * Makes a pending password of the current site the stored one, and forgets the old one. Check
   * first that the site has accepted it.
   */
  public static Action confirmReplacement(String secretName) {
    return of(Kind.CONFIRM_REPLACEMENT).secret(secretName);
  }

  /**
   * Asks a person for a one-time code on the ntfy topic that the vault holds as {@code ntfy_topic},
   * and types the reply. Waits two minutes unless given a {@link #timeout}.
   */
  public static Action fillNtfyCode(Target field) {
    return on(Kind.FILL_NTFY_CODE, field);
  }

  /**
   * Waits for the code that the site mails during this login, and types it. The wait is 45 seconds
   * unless the step has a timeout.
   *
   * @param mailboxName the vault's entry for the mailbox
   */
  public static Action fillEmailCode(Target field, String mailboxName) {
    return on(Kind.FILL_EMAIL_CODE, field).secret(mailboxName);
  }

  /**
   * Waits for the sign-in link that the current page's site mails during this login, and opens it.
   * The wait is 45 seconds unless the step has a timeout.
   *
   * @param mailboxName the vault's entry for the mailbox
   */
  public static Action openEmailLink(String mailboxName) {
    return of(Kind.OPEN_EMAIL_LINK).secret(mailboxName);
  }

  /**
   * Stores what an element shows in the vault, for the origin of its frame: the secret alone if it
   * stands in a sentence, and the content of a QR code. A scenario hides the element from its first
   * capture on. Fails rather than replace an entry with another value.
   */
  public static Action storeSecret(Target element, String secretName) {
    return on(Kind.STORE_SECRET, element).secret(secretName);
  }

  /** Types key by key into whatever has the focus, as terminals need. */
  public static Action type(String text) {
    return of(Kind.TYPE).with(Arg.TEXT, text);
  }

  /** Presses a key or chord, such as {@code "Enter"} or {@code "Control+A"}. */
  public static Action press(String key) {
    return of(Kind.PRESS).with(Arg.KEY, " ".equals(key) ? "Space" : Checks.notBlank(key, "key"));
  }

  /** Focuses the target, then presses a key or chord. */
  public static Action press(Target target, String key) {
    return press(key).with(Arg.TARGET, target);
  }

  /**
   * Chooses the options of a {@code select} that have these labels or values, or those of a list
   * that the page draws itself by their labels.
   */
  public static Action select(Target list, String... labelsOrValues) {
    Checks.atLeast(1, labelsOrValues.length, "number of options");
    return on(Kind.SELECT, list).with(Arg.OPTIONS, List.of(labelsOrValues));
  }

  /** Ticks a checkbox, radio button or switch, unless it is ticked already. */
  public static Action check(Target target) {
    return on(Kind.CHECK, target);
  }

  /** Unticks a checkbox or switch, unless it is unticked already. */
  public static Action uncheck(Target target) {
    return on(Kind.UNCHECK, target);
  }

  /** Scrolls the page down, or up for a negative distance. */
  public static Action scroll(int pixels) {
    return of(Kind.SCROLL).with(Arg.PIXELS, pixels);
  }

  /** Scrolls the target, or the nearest scrolling container around it. */
  public static Action scroll(Target container, int pixels) {
    return scroll(pixels).with(Arg.TARGET, container);
  }

  /** Scrolls the page to the right, or to the left for a negative distance. */
  public static Action scrollSideways(int pixels) {
    return of(Kind.SCROLL).with(Arg.PIXELS_X, pixels);
  }

  /** Scrolls the target sideways, or the nearest container around it that moves that way. */
  public static Action scrollSideways(Target container, int pixels) {
    return scrollSideways(pixels).with(Arg.TARGET, container);
  }

  /** Scrolls until the target is in the middle of the viewport. */
  public static Action scrollTo(Target target) {
    return on(Kind.SCROLL_TO, target);
  }

  /**
   * Gives files to a file input, or to the chooser that clicking the target opens. They must lie in
   * one of the runner's upload folders, where relative paths start.
   */
  public static Action upload(Target target, Path... files) {
    Checks.atLeast(1, files.length, "number of files");
    return on(Kind.UPLOAD, target)
        .with(Arg.FILES, Arrays.stream(files).map(Path::toString).toList());
  }

  /** Clicks the target, waits for a download and saves it in the run's folder. */
  public static Action download(Target target) {
    return on(Kind.DOWNLOAD, target);
  }

  /**
   * Accepts the open native dialog. When none is open, this answers the one that the next step
   * opens.
   */
  public static Action acceptDialog() {
    return of(Kind.ACCEPT_DIALOG);
  }

  /** Like {@link #acceptDialog()}, with the text for a prompt. */
  public static Action acceptDialog(String promptText) {
    return acceptDialog().with(Arg.TEXT, promptText);
  }

  /** Dismisses the open native dialog, or the one that the next step opens. */
  public static Action dismissDialog() {
    return of(Kind.DISMISS_DIALOG);
  }

  /** Loads a URL in a new tab and moves there. */
  public static Action openTab(String url) {
    return of(Kind.OPEN_TAB).with(Arg.URL, Urls.requireWebOrPath(url));
  }

  /** Moves to a tab. Tabs are numbered from 1 as they open, and keep their number. */
  public static Action switchTab(int number) {
    return of(Kind.SWITCH_TAB).with(Arg.TAB, Checks.atLeast(1, number, "tab number"));
  }

  /** Closes the current tab and returns to the one used before. */
  public static Action closeTab() {
    return of(Kind.CLOSE_TAB);
  }

  /** Reads the target's cleaned text into {@link StepResult#value()}. */
  public static Action read(Target target) {
    return on(Kind.READ, target);
  }

  /** Reads a table or grid into {@link StepResult#rows()}, header rows and empty cells included. */
  public static Action readTable(Target table) {
    return on(Kind.READ_TABLE, table);
  }

  /**
   * Runs a JavaScript expression or function in the page and records its sanitised value. The
   * scenario's parameters are in the object {@code params}.
   */
  public static Action evaluate(String script) {
    return of(Kind.EVALUATE).with(Arg.SCRIPT, Checks.notBlank(script, "script"));
  }

  /** Saves a masked capture of the whole page. */
  public static Action capture(String name) {
    return of(Kind.CAPTURE).with(Arg.NAME, Checks.notBlank(name, "capture name"));
  }

  /** Saves a masked capture of the viewport with a mark on each control. */
  public static Action captureMarked(String name) {
    return capture(name).with(Arg.MARKED, true);
  }

  /** Makes every match invisible, to clear away a banner. */
  public static Action hideOverlay(Target target) {
    return on(Kind.HIDE_OVERLAY, target);
  }

  /**
   * Shows a message in the runner's {@link OwnerConsole}, and waits until the owner has taken over
   * and handed back. It fails if they refuse, or do not come within the console's patience or this
   * action's {@link #timeout}.
   */
  public static Action askOwner(String message) {
    return of(Kind.ASK_OWNER).with(Arg.TEXT, Checks.notBlank(message, "message"));
  }

  /** Sleeps. Prefer a wait or an expectation, which end as soon as they can. */
  public static Action pause(Duration duration) {
    return of(Kind.PAUSE).with(Arg.DELAY, Checks.notNegative(duration, "pause"));
  }

  /** Waits until a match is visible. */
  public static Action waitFor(Target target) {
    return on(Kind.WAIT_FOR, target);
  }

  /** Waits until no match is visible. */
  public static Action waitForAbsence(Target target) {
    return on(Kind.WAIT_FOR_ABSENCE, target);
  }

  /** Sleeps first, to let a spinner appear, then waits until no match is visible. */
  public static Action waitForAbsence(Target target, Duration initialDelay) {
    return waitForAbsence(target).with(Arg.DELAY, Checks.notNegative(initialDelay, "delay"));
  }

  /** Waits until the URL contains the pattern, where {@code *} stands for any characters. */
  public static Action waitForUrl(String pattern) {
    return of(Kind.WAIT_FOR_URL).with(Arg.URL_GLOB, Checks.notBlank(pattern, "URL pattern"));
  }

  /** Waits until no request has been under way for half a second. */
  public static Action waitForNetworkIdle() {
    return of(Kind.WAIT_FOR_NETWORK_IDLE);
  }

  /** Expects a visible match. Like every expectation, it retries until its deadline. */
  public static Action expectVisible(Target target) {
    return on(Kind.EXPECT_VISIBLE, target);
  }

  /** Expects no visible match. */
  public static Action expectHidden(Target target) {
    return on(Kind.EXPECT_HIDDEN, target);
  }

  /** Expects the target's cleaned text to contain {@code text}, after normalising spaces. */
  public static Action expectText(Target target, String text) {
    return on(Kind.EXPECT_TEXT, target).with(Arg.TEXT, Checks.notBlank(text, "expected text"));
  }

  /** Expects a pattern to be found in the target's cleaned text, after normalising spaces. */
  public static Action expectText(Target target, Pattern pattern) {
    int flags = pattern.flags();
    String inline =
        ((flags & Pattern.CASE_INSENSITIVE) == 0 ? "" : "(?i)")
            + ((flags & Pattern.COMMENTS) == 0 ? "" : "(?x)");
    return on(Kind.EXPECT_MATCH, target)
        .with(
            Arg.PATTERN,
            inline
                + ((flags & Pattern.LITERAL) == 0
                    ? Checks.notBlank(pattern.pattern(), "pattern")
                    : Pattern.quote(pattern.pattern())));
  }

  /** Expects one visible match for each text, in this order, each containing its text. */
  public static Action expectTexts(Target items, String... texts) {
    Checks.atLeast(1, texts.length, "number of texts");
    return on(Kind.EXPECT_TEXTS, items).with(Arg.TEXTS, List.of(texts));
  }

  /** Expects this many visible matches. */
  public static Action expectCount(Target items, int count) {
    return on(Kind.EXPECT_COUNT, items).with(Arg.COUNT, Checks.atLeast(0, count, "count"));
  }

  /** Expects an attribute's cleaned value, as it is written, to equal {@code value}. */
  public static Action expectAttribute(Target target, String name, String value) {
    return on(Kind.EXPECT_ATTRIBUTE, target)
        .with(Arg.NAME, Checks.notBlank(name, "attribute"))
        .with(Arg.TEXT, value);
  }

  /** Expects the target to be visible and enabled. */
  public static Action expectEnabled(Target target) {
    return on(Kind.EXPECT_ENABLED, target);
  }

  /** Expects the target to be visible and disabled. */
  public static Action expectDisabled(Target target) {
    return on(Kind.EXPECT_DISABLED, target);
  }

  /** Expects a field's cleaned value, or the label of its chosen option, to equal {@code value}. */
  public static Action expectValue(Target field, String value) {
    return on(Kind.EXPECT_VALUE, field).with(Arg.TEXT, value);
  }

  /** Expects the target to be ticked. */
  public static Action expectChecked(Target target) {
    return on(Kind.EXPECT_CHECKED, target);
  }

  /** Expects the target not to be ticked. */
  public static Action expectUnchecked(Target target) {
    return on(Kind.EXPECT_UNCHECKED, target);
  }

  /** Expects the URL to contain the pattern, where {@code *} stands for any characters. */
  public static Action expectUrl(String pattern) {
    return of(Kind.EXPECT_URL).with(Arg.URL_GLOB, Checks.notBlank(pattern, "URL pattern"));
  }

  /** Expects the cleaned title to contain {@code text}. */
  public static Action expectTitle(String text) {
    return of(Kind.EXPECT_TITLE).with(Arg.TEXT, Checks.notBlank(text, "expected title"));
  }

  /** Returns this expectation of the whole text, title or address, rather than a part. */
  public Action exactly() {
    return modified("exactly", Arg.EXACT, true);
  }

  /** Returns the opposite of this expectation. A target whose state is asked must still exist. */
  public Action negated() {
    Action negated = modified("negated", Arg.NEGATED, true);
    return spec.is(Arg.NEGATED) ? new Action(spec.without(Arg.NEGATED)) : negated;
  }

  /** Returns this action with a deadline of its own. */
  public Action timeout(Duration timeout) {
    return with(Arg.TIMEOUT, Checks.positive(timeout, "timeout"));
  }

  /** Returns this click without the checks that its target is enabled and uncovered. */
  public Action forced() {
    return modified("forced", Arg.FORCE, true);
  }

  /**
   * Returns this click or drag with keys held down: {@code Alt}, {@code Control}, {@code Meta},
   * {@code Shift}, or {@code ControlOrMeta} for the one that the system uses in shortcuts.
   */
  public Action holding(String... keys) {
    Checks.atLeast(1, keys.length, "number of keys");
    return modified("holding", Arg.HELD_KEYS, List.of(keys));
  }

  /**
   * Returns this click with a passkey at hand. The page may sign in with the vault's entry of that
   * name, or register a new one, which is stored under it.
   */
  public Action withPasskey(String name) {
    return modified("withPasskey", Arg.PASSKEY, Checks.notBlank(name, "passkey name"));
  }

  /**
   * Returns this navigation with the HTTP challenges of its origin answered from the vault, for the
   * rest of the session.
   */
  public Action withHttpCredentials() {
    return modified("withHttpCredentials", Arg.HTTP_CREDENTIALS, true);
  }

  /** Returns this click, sent as a DOM event if the mouse cannot reach the target in time. */
  public Action withDomFallback() {
    return modified("withDomFallback", Arg.DOM_FALLBACK, true);
  }

  /** Returns this action reading or storing secrets for one of a site's several accounts. */
  public Action forAccount(String account) {
    return with(Arg.ACCOUNT, Checks.notBlank(account, "account"));
  }

  /** Returns this action, after which the target is hidden in all output from the first capture. */
  public Action hiding(Target target) {
    var hidden = new ArrayList<>(spec.find(Arg.HIDE).orElse(List.of()));
    hidden.add(target);
    return with(Arg.HIDE, List.copyOf(hidden));
  }

  /** Returns this action followed by {@link #storeSecret}, with no capture in between. */
  public Action storing(Target element, String secretName) {
    return with(Arg.STORE_TARGET, element)
        .with(Arg.STORE_NAME, Checks.notBlank(secretName, "secret name"));
  }

  /** Returns this pause or wait, saving a masked capture of the viewport at each interval. */
  public Action capturingEvery(Duration interval) {
    return modified("capturingEvery", Arg.CAPTURE_INTERVAL, Checks.positive(interval, "interval"));
  }

  /** Returns this URL wait, which first waits for the URL to change. */
  public Action afterChange() {
    return modified("afterChange", Arg.AFTER_CHANGE, true);
  }

  /** Returns this script, which fails unless its value equals the JSON, such as {@code "[1,2]"}. */
  public Action expectingJson(String json) {
    return asserting(Arg.EXPECTED_JSON, json);
  }

  /** Returns this script, which fails unless its value is a string that contains {@code part}. */
  public Action expectingPart(String part) {
    return asserting(Arg.EXPECTED_PART, part);
  }

  /** Returns this script, which fails unless the regular expression is found in its value. */
  public Action expectingMatch(String regex) {
    return asserting(Arg.EXPECTED_MATCH, regex);
  }

  /**
   * Returns the kind of action: its factory's name in snake case, as {@link ActionTypes} lists
   * them.
   */
  public String type() {
    return spec.kind().type();
  }

  /** Returns whether this kind of action can change something on the site. */
  public boolean writes() {
    return spec.kind().writes();
  }

  /** Returns the element that this action addresses. */
  public Optional<Target> target() {
    return spec.find(Arg.TARGET);
  }

  /** Returns the URL that this action loads. */
  public Optional<String> url() {
    return spec.find(Arg.URL);
  }

  /** Returns the literal text that this action types, answers, describes or expects. */
  public Optional<String> text() {
    return spec.find(Arg.TEXT);
  }

  /** Returns the key or chord that this action presses. */
  public Optional<String> key() {
    return spec.find(Arg.KEY);
  }

  /** Returns the options that this action chooses, which other actions have none of. */
  public List<String> options() {
    return spec.find(Arg.OPTIONS).orElse(List.of());
  }

  /** Returns the account whose secrets this action uses. */
  public Optional<String> account() {
    return spec.find(Arg.ACCOUNT);
  }

  /** Returns the script that this action runs. */
  public Optional<String> script() {
    return spec.find(Arg.SCRIPT);
  }

  /** Returns the name of the secret that this action types or stores. */
  public Optional<String> secretName() {
    return spec.find(Arg.SECRET_NAME).or(() -> spec.find(Arg.STORE_NAME));
  }

  private static Action of(Kind kind) {
    return new Action(ActionSpec.of(kind));
  }

  private static Action on(Kind kind, Target target) {
    return of(kind).with(Arg.TARGET, target);
  }

  private <T> Action with(Arg<T> arg, T value) {
    return new Action(spec.with(arg, value));
  }

  private Action secret(String name) {
    return with(Arg.SECRET_NAME, Checks.notBlank(name, "secret name"));
  }

  private Action asserting(Arg<String> assertion, String value) {
    if (Stream.of(Arg.EXPECTED_JSON, Arg.EXPECTED_PART, Arg.EXPECTED_MATCH)
        .anyMatch(spec.args()::containsKey)) {
      throw new IllegalArgumentException("A script takes one assertion at most.");
    }
    return modified("An assertion", assertion, value);
  }

  private <T> Action modified(String modifier, Arg<T> arg, T value) {
    if (!spec.kind().takes(arg)) {
      String kinds =
          Stream.of(Kind.values())
              .filter(kind -> kind.takes(arg))
              .map(Kind::type)
              .collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          modifier + " does not apply to " + type() + ", only to " + kinds + ".");
    }
    return with(arg, value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Action action && spec.equals(action.spec);
  }

  @Override
  public int hashCode() {
    return spec.hashCode();
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
