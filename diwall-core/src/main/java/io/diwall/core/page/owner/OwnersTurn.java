package io.diwall.core.page.owner;

import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Tab;
import io.diwall.core.console.Control;
import io.diwall.core.console.OwnerInput;
import io.diwall.core.console.WatchedSession;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.OwnersScreen;
import io.diwall.core.guard.page.OwnersTyping;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.BrowserEffects;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.TypedLogins;
import io.diwall.core.support.Deadline;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.time.Duration;
import java.util.Optional;

/** A step in which the owner drives, from the request for them until they hand back. */
public final class OwnersTurn {
  private static final long IDLE_MILLIS = 50;
  private static final long VIEW_MILLIS = 500;

  private final BrowsingContext browser;
  private final PageText text;
  private final Guards guards;
  private final BrowserEffects effects;
  private final StepActivity activity;
  private final LiveView view;
  private final WatchedSession console;
  private final Control control;
  private final TypedLogins typed;
  private final OwnersTyping typing;

  public OwnersTurn(
      PageGuard guard,
      PageText text,
      Guards guards,
      BrowserEffects effects,
      StepActivity activity,
      LiveView view) {
    this.browser = guard.browser();
    this.text = text;
    this.guards = guards;
    this.effects = effects;
    this.activity = activity;
    this.view = view;
    this.console = view.console();
    this.control = console.control();
    this.typed = new TypedLogins(guards.credentials(), guards.secrets());
    this.typing = new OwnersTyping(browser, guard.scanner(), guards, typed);
  }

  /**
   * Returns once the owner has handed back.
   *
   * @param message empty if they took over unasked
   * @param patience how long they have to come
   */
  public void take(Optional<String> message, Optional<Duration> patience) {
    try {
      message.ifPresent(words -> awaitOwner(words, patience.orElse(control.patience())));
      drive();
    } finally {
      browser.renewDeadline(browser.usualTimeout());
    }
  }

  private void awaitOwner(String message, Duration patience) {
    control.ask(text.own(message).toString(), patience);
    while (!control.isWanted()) {
      if (control.isReturning()) {
        throw new Fault(
            ErrorCodes.NOT_APPROVED,
            "the owner to take over",
            "they refused" + note(),
            "Nothing was done. Do not ask again for the same thing.");
      } else if (control.hasExpired()) {
        throw new Fault(
            ErrorCodes.NOT_APPROVED,
            "the owner to take over",
            "nobody came to the console in time",
            "Nothing was done. Tell the user, who can open the console with: diwall console");
      }
      view.refresh();
      browser.await(
          Deadline.inMillis(VIEW_MILLIS), () -> control.isWanted() || control.isReturning());
    }
  }

  private void drive() {
    var hands = new OwnersHands(browser, typing);
    boolean typedSecrets;
    control.begin();
    browser.dialogs().waitForOwner(true);
    try (var screen = new OwnersScreen(browser, control)) {
      while (!control.isReturning() || control.hasInput()) {
        requireOwner();
        attempt(effects::takeIn);
        attempt(() -> screen.update(hands.options()));
        browser.tabs().currentIfAny().ifPresent(this::declineFileChooser);
        control.nextInput().ifPresent(input -> send(input, hands));
        browser.await(
            Deadline.inMillis(IDLE_MILLIS), () -> control.hasInput() || control.isReturning());
      }
      attempt(typing::beforeLeaving);
      attempt(hands::letGo);
    } finally {
      // However the turn ends, nothing of the page is worded before this.
      typing.finish();
      typedSecrets = typed.rememberSecrets();
      browser.dialogs().waitForOwner(false);
      text.outdate();
      view.outdate();
    }
    browser
        .tabs()
        .currentIfAny()
        .flatMap(tab -> text.origin(tab.loading().url()))
        .ifPresent(guards.credentials()::noteLogin);
    offerToStore();
    effects.addWhateverTheCount(
        EffectTypes.OWNER,
        CleanText.of(
            typedSecrets
                ? "the owner took over, typed something that stays hidden, and handed back%s"
                : "the owner took over and handed back%s",
            note()),
        Optional.empty());
  }

  /** An owner who has gone may have left the page in any state, so it is never handed back. */
  private void requireOwner() {
    if (control.hasExpired() && !control.isReturning()) {
      console.stop();
      throw new Fault(
          ErrorCodes.STOPPED_BY_OWNER,
          "the owner to hand back",
          "they took over and did not hand back in time",
          "The session is over. Tell the user.");
    }
  }

  private void send(OwnerInput input, OwnersHands hands) {
    if (input.type() != OwnerInput.Type.MOVE && input.type() != OwnerInput.Type.WHEEL) {
      activity.markActed();
    }
    if (input.type() == OwnerInput.Type.DOWN) {
      control.tell("");
    }
    attempt(() -> hands.send(input));
    offerToStore();
  }

  private void declineFileChooser(Tab tab) {
    if (tab.input().hasChooser()) {
      tab.input().forgetChooser();
      control.tell("The page asks for a file, which cannot be chosen from the console.");
    }
  }

  /** Input that meets a dialog, or a page that is leaving, is lost as it is in any browser. */
  private void attempt(Runnable work) {
    Optional<Fault> fault =
        browser.within(Deadline.in(browser.usualTimeout()), () -> Fault.caught(work));
    if (fault.filter(Fault::endsEverything).isPresent()) {
      throw fault.get();
    }
  }

  /** It comes as soon as a login is sent, since a scenario may end right after the turn. */
  private void offerToStore() {
    Fault.caught(
        () ->
            typed
                .takeOffer()
                .ifPresent(offer -> console.offerToStore(offer.words(), offer.store())));
  }

  private CleanText note() {
    return control.note().isEmpty()
        ? CleanText.of("")
        : CleanText.of(". They add: %s", text.own(control.note()).quoted(1_000));
  }
}
