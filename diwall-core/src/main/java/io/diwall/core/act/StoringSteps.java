package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.core.browser.Element;
import io.diwall.core.guard.CurrentPage;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.PageGuard;
import io.diwall.core.guard.PageScanner;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.guard.ShownSecret;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeping in the vault what the agent may not see. */
record StoringSteps(
    Locator locator, PageGuard guard, PageScanner scanner, CurrentPage page, Guards guards) {

  void store(Step step, Target target, String name) {
    Map.Entry<Element, ShownSecret> shown =
        locator.retry(
            () -> {
              Element element = locator.one(target);
              return Map.entry(element, shownBy(step, target, element));
            });
    // What the element shows next may be the real token.
    scanner.hidden().add(shown.getKey());
    String origin = Field.inspect(shown.getKey()).origin(guards.text());
    VaultEntry entry =
        shown
            .getValue()
            .storeIn(
                guards.newSecrets(),
                NewSecrets.entry(origin, step.account(), name),
                on(origin),
                step.fromModel);
    step.noteStored(guards.text().own(entry.toString()));
  }

  private ShownSecret shownBy(Step step, Target target, Element element) {
    ScanScope scope = ScanScope.VIEWPORT.including(Locator.withFrames(List.of(element)));
    ShownSecret value =
        ShownSecret.at(
            element,
            guard.look(element.call("bringPictureIntoView").isTrue() ? scope.withPixels() : scope));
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
    if (step.fromModel && value.isPiece()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to show a whole secret",
          "a piece of one",
          "Nothing was stored. Give the mark of the secret.");
    }
    return value;
  }

  /** The form that took the password may have been in a frame. */
  void confirmReplacement(Step step) {
    String name = step.action.get(Arg.SECRET_NAME);
    Set<String> origins = guard.look(ScanScope.VIEWPORT).view().origins();
    String origin =
        origins.stream()
            .filter(each -> guards.credentials().hasPending(each, name))
            .findFirst()
            .orElse(origins.iterator().next());
    VaultEntry entry = guards.credentials().entry(origin, step.account(), name);
    guards.newSecrets().confirmReplacement(entry, on(origin));
    step.noteStored(guards.text().own("the new " + entry));
  }

  private Destination on(String origin) {
    return new Destination(origin, Optional.of(page.link().toString()), Optional.empty());
  }
}
