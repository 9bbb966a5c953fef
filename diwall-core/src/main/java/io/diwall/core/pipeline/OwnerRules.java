package io.diwall.core.pipeline;

import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.Watch;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.ShownSecret;
import io.diwall.core.page.secrets.FieldRequirement;
import io.diwall.core.page.secrets.SecretField;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.support.Warnings;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Kind;

/** The owner's word counts: what would be refused to a model goes ahead, with a warning. */
record OwnerRules(Guards guards, Warnings warnings) implements AuthorRules {
  @Override
  public ActionSpec admit(ActionSpec action) {
    return action;
  }

  @Override
  public Watch watchDuring(Kind kind) {
    return kind.sendsKeys() ? Watch.FIELDS : Watch.NONE;
  }

  @Override
  public void beforeTyping(SecretField field, FieldRequirement requirement) {
    if (!requirement.isMetBy(field)) {
      warnings.add(
          "A secret was aimed at something other than %s: %s."
              .formatted(requirement.wanted, guards.text().own(field.target().toString())));
    }
  }

  @Override
  public void beforeActing(Kind kind) {}

  @Override
  public void beforeTypingStored(SecretField field, VaultEntry entry) {}

  @Override
  public void beforeTypingReplacement(SecretField field, VaultEntry entry) {}

  @Override
  public VaultEntry beforeGenerating(SecretField field, VaultEntry named) {
    return named;
  }

  @Override
  public void beforeOpening(String url) {}

  @Override
  public void beforeEntering(String origin, String text) {}

  @Override
  public boolean mayAnswerAhead() {
    return true;
  }

  @Override
  public boolean searchesDownloads() {
    return false;
  }

  @Override
  public void beforeUsingAsSeed(VaultEntry entry) {}

  @Override
  public NewSecrets.Stored store(
      ShownSecret shown, Target target, VaultEntry named, Destination from) {
    return shown.storeIn(guards.newSecrets(), named, from);
  }

  @Override
  public boolean mayLearnOfHiddenText() {
    return true;
  }

  @Override
  public VaultEntry newEntry(VaultEntry named) {
    return named;
  }

  @Override
  public boolean awaitsContent() {
    return false;
  }
}
