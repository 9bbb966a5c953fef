package io.diwall.core.page.secrets;

import io.diwall.EffectTypes;
import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.page.ShownSecret;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.input.Fields;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps in the vault what the agent may not see. */
public final class SecretStoring {
  private final Locator locator;
  private final Fields fields;
  private final PageGuard guard;
  private final PageText text;
  private final Guards guards;
  private final SecretRules rules;
  private final StepActivity activity;

  public SecretStoring(
      Locator locator,
      Fields fields,
      PageGuard guard,
      PageText text,
      Guards guards,
      SecretRules rules,
      StepActivity activity) {
    this.locator = locator;
    this.fields = fields;
    this.guard = guard;
    this.text = text;
    this.guards = guards;
    this.rules = rules;
    this.activity = activity;
  }

  public void store(Target target, @Nullable String account, String name) {
    Map.Entry<Element, ShownSecret> shown =
        locator.retry(
            () -> {
              Element element = locator.one(target);
              return Map.entry(element, shownBy(target, element));
            });
    // What the element shows next may be the real token.
    guard.scanner().hidden().add(shown.getKey());
    String origin = fields.inspect(shown.getKey()).origin();
    NewSecrets.Stored stored =
        rules.store(shown.getValue(), target, NewSecrets.entry(origin, account, name), on(origin));
    noteStored(activity, text.own(stored.entry().toString()));
    if (stored.replaced()) {
      activity.addNote("it replaces the value that the vault held under that name");
    }
  }

  private ShownSecret shownBy(Target target, Element element) {
    ScanScope scope = ScanScope.VIEWPORT.including(element.withFrames());
    boolean picture = element.call(Command.BRING_PICTURE_INTO_VIEW).isTrue();
    ShownSecret value = ShownSecret.at(element, guard.look(picture ? scope.withPixels() : scope));
    if (value.isEmpty() || !element.isVisible()) {
      throw new Fault(
          ErrorCodes.TARGET_NOT_FOUND,
          target + " to show a value",
          "it is empty, hidden or unreadable",
          "Nothing was stored.");
    }
    if (value.isStandIn()) {
      throw new Fault(
          ErrorCodes.TARGET_NOT_FOUND,
          target + " to show a secret",
          "it shows a status, or a value that is dotted out or cut short",
          "Nothing was stored. Reveal the value first, or name the element that holds it.");
    }
    return value;
  }

  /** The form that took the password may have been in a frame. */
  public void confirmReplacement(@Nullable String account, String name) {
    Set<String> origins = guard.look(ScanScope.VIEWPORT).view().origins();
    String origin =
        origins.stream()
            .filter(each -> guards.credentials().hasPending(each, name))
            .findFirst()
            .orElse(origins.iterator().next());
    VaultEntry entry = guards.credentials().entry(origin, account, name);
    guards.newSecrets().confirmReplacement(entry, on(origin));
    noteStored(activity, text.own("the new " + entry));
  }

  static void noteStored(StepActivity activity, CleanText entry) {
    activity.addEffect(EffectTypes.SECRET_STORED, CleanText.of("stored %s in the vault", entry));
  }

  private Destination on(String origin) {
    return new Destination(origin, Optional.of(text.link().toString()), Optional.empty());
  }
}
