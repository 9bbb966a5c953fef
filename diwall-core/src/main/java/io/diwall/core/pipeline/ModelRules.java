package io.diwall.core.pipeline;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.Watch;
import io.diwall.core.config.Relaxations;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.ShownSecret;
import io.diwall.core.page.secrets.FieldRequirement;
import io.diwall.core.page.secrets.SecretField;
import io.diwall.core.secrets.Destination;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import java.util.List;

/**
 * The rules for a model, all in one place. A page can talk a model into anything, so they must hold
 * for every sequence of steps.
 *
 * @param relaxations what the host has put on record as allowed, which is what allows it
 * @param owner the rules that apply where the host has relaxed one of these
 */
record ModelRules(Guards guards, List<String> relaxations, OwnerRules owner)
    implements AuthorRules {
  @Override
  public ActionSpec admit(ActionSpec action) {
    action.texts().forEach(guards.secrets()::noteModelWords);
    // A model is shown the labels of a list, and not its values.
    return action.kind() == Kind.FILL ? action.with(Arg.LABEL_FIRST, true) : action;
  }

  /** A model can cut a secret by any control that a page offers. */
  @Override
  public Watch watchDuring(Kind kind) {
    // An editor forgets the lines that it scrolls away, and its caret may stay in one.
    boolean scrolls = kind == Kind.SCROLL || kind == Kind.SCROLL_TO || kind == Kind.HOVER;
    return kind.sendsKeys()
        ? Watch.FIELDS_AND_KEYS
        : kind.writes() || scrolls ? Watch.FIELDS : Watch.NONE;
  }

  @Override
  public void beforeTyping(SecretField field, FieldRequirement requirement) {
    if (relaxations.contains(Relaxations.SECRETS_IN_ANY_FIELD)) {
      owner.beforeTyping(field, requirement);
    } else if (!requirement.isMetBy(field)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          requirement.wanted,
          field.description().get(),
          "Nothing was typed. This secret goes only into such a field, whatever the page says.");
    }
  }

  /** Whether a password can serve as a seed would tell which characters it has. */
  @Override
  public void beforeUsingAsSeed(VaultEntry entry) {
    if (FieldRequirement.of(entry) != FieldRequirement.KEY) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a TOTP seed",
          entry + ", which is none",
          "Nothing was typed. Call list_secrets.");
    }
  }

  @Override
  public VaultEntry store(ShownSecret shown, Target target, VaultEntry named, Destination from) {
    if (shown.isPiece()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to show a whole secret",
          "a piece of one",
          "Nothing was stored. Give the mark of the secret.");
    }
    return shown.storeForModel(guards.newSecrets(), named, from);
  }

  @Override
  public boolean mayLearnOfHiddenText() {
    return false;
  }
}
