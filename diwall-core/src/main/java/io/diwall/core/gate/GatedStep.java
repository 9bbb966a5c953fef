package io.diwall.core.gate;

import io.diwall.MaskedImage;
import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.guard.request.JudgedRequest;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.text.CleanText;
import io.diwall.internal.Kind;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * One step as the gate sees it, and which refused request, if any, was the step's own.
 *
 * <p>A browser does not say what caused a request. So a step answers for what the page sends
 * between its input and its end, except what the page is known to send by itself, what a page that
 * the step loaded sends, and what only reports to others.
 */
final class GatedStep {
  private static final Set<Kind> TYPE_A_SECRET =
      EnumSet.of(
          Kind.FILL_SECRET,
          Kind.FILL_TOTP,
          Kind.FILL_NEW_PASSWORD,
          Kind.FILL_REPLACEMENT,
          Kind.FILL_EMAIL_CODE,
          Kind.FILL_NTFY_CODE,
          Kind.ASK_OWNER);

  record Refusal(JudgedRequest request, String rule, Optional<String> remedy) {}

  /** How sure it is that a request is what the step was for. */
  enum Link {
    NONE,
    /** It was, unless the step did something else. */
    LOOSE,
    FIRM
  }

  final OptionalInt index;
  final CleanText description;
  final Optional<MaskedImage> picture;
  private final Kind kind;
  private final StepActivity activity;
  private final Map<Link, Refusal> refusals = new EnumMap<>(Link.class);
  private boolean over;
  private boolean loadedAPage;
  private boolean wrote;
  private boolean wroteToItsSite;

  GatedStep(
      OptionalInt index,
      Kind kind,
      StepActivity activity,
      CleanText description,
      Optional<MaskedImage> picture) {
    this.index = index;
    this.kind = kind;
    this.activity = activity;
    this.description = description;
    this.picture = picture;
  }

  boolean hasActed() {
    return activity.hasActed();
  }

  /** Whether what the page sends now is the doing of an owner who has taken over. */
  synchronized boolean isOwnersTurn() {
    return kind == Kind.ASK_OWNER && !over && activity.hasActed();
  }

  boolean activates() {
    return kind.impact == Kind.Impact.ACTIVATES;
  }

  /** Whether a field held part of a secret, which no search finds in what the page then sends. */
  boolean showedPieces() {
    return activity.hasCutASecret() || TYPE_A_SECRET.contains(kind);
  }

  /** A model chooses where to cut, and reads the addresses that come of it. */
  boolean cutASecret() {
    return activity.hasCutASecret();
  }

  /** Whether what the page sends now may be the step's doing. */
  synchronized boolean isUnderWay() {
    return !over && !loadedAPage && kind.writes();
  }

  synchronized Link linkOf(JudgedRequest request, Purpose purpose, boolean routine) {
    if (purpose == Purpose.PAGE && !over) {
      return Link.FIRM;
    } else if (!isUnderWay()) {
      return Link.NONE;
    }
    boolean leaves = request.leavesTheSite();
    return switch (purpose) {
      case PAGE, FRAME -> Link.FIRM;
      case CALL -> routine ? Link.NONE : leaves ? Link.LOOSE : Link.FIRM;
      case BEACON ->
          routine || leaves || kind.impact != Kind.Impact.ACTIVATES ? Link.NONE : Link.LOOSE;
      case RESOURCE -> Link.NONE;
    };
  }

  synchronized void passed(JudgedRequest request, Purpose purpose, Link link) {
    loadedAPage |= purpose == Purpose.PAGE;
    wrote |= request.isWrite() && link == Link.FIRM;
    wroteToItsSite |= request.isWrite() && link != Link.NONE && !request.leavesTheSite();
  }

  synchronized void refused(Refusal refusal, Link link) {
    // The owner is told of a refusal, and decides what to do next.
    if (link != Link.NONE && kind != Kind.ASK_OWNER) {
      refusals.putIfAbsent(link, refusal);
    }
  }

  /** Ends the step, and returns the refusal that it fails by. */
  synchronized Optional<Refusal> end() {
    over = true;
    return Optional.ofNullable(refusals.get(Link.FIRM))
        .or(
            () ->
                Optional.ofNullable(refusals.get(Link.LOOSE))
                    .filter(refusal -> !wrote && !loadedAPage)
                    // A login goes on without the script that wanted a copy of its password.
                    .filter(refusal -> refusal.remedy().isEmpty() || !wroteToItsSite));
  }
}
