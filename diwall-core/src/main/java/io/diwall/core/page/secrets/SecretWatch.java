package io.diwall.core.page.secrets;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageSnapshot;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.page.WholeSecrets;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.page.find.Locator;
import io.diwall.core.page.input.Field;
import io.diwall.core.page.input.Fields;
import io.diwall.core.support.Fault;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sees to it that a step leaves no piece of a secret in a field, whatever keys it sent. */
public record SecretWatch(
    BrowsingContext browser,
    PageGuard guard,
    Locator locator,
    Fields fields,
    WholeSecrets secrets,
    StepActivity activity) {
  /** Tells the page where its secrets are. */
  public void before(ActionSpec action, SecretRules.Watch watch, Optional<PageSnapshot> lastLook) {
    if (watch == SecretRules.Watch.NONE || browser.usableTab().isEmpty()) {
      return;
    }
    boolean keysToo = watch == SecretRules.Watch.FIELDS_AND_KEYS;
    try {
      PageSnapshot look = lookFor(action, lastLook);
      if (keysToo) {
        // What was not read cannot be guarded.
        look.view().complete();
      }
      secrets.guard(look, keysToo, action.kind() == Kind.FILL);
    } catch (Fault fault) {
      // The step itself explains a page that is gone, and one that is withheld shows no piece.
      if (!(fault instanceof Rejected || fault.is(ErrorCodes.TREE_WITHHELD))) {
        throw fault;
      }
    }
  }

  /** The last look will do if it has all that the step can reach, and the page is as it was. */
  private PageSnapshot lookFor(ActionSpec action, Optional<PageSnapshot> lastLook) {
    if (!action.kind().sendsKeys()) {
      return lastLook.filter(guard::isUnchanged).orElseGet(() -> guard.look(scopeOf(action)));
    }
    ScanScope scope = scopeOf(action);
    return lastLook
        .filter(
            last ->
                action.kind() == Kind.FILL
                    && scope.pinned().stream().allMatch(field -> isListedWhole(field, last)))
        .filter(guard::isUnchanged)
        .orElseGet(() -> guard.look(scope));
  }

  /** Of an editor, a look at the viewport has only the lines in view. */
  private static boolean isListedWhole(Element field, PageSnapshot look) {
    return look.view().nodeOf(field).filter(node -> node.tag.matches("input|textarea")).isPresent();
  }

  /** A shortcut can select text anywhere in the page. */
  private ScanScope scopeOf(ActionSpec action) {
    if (action.find(Arg.KEY).filter(key -> key.contains("+")).isPresent()) {
      return ScanScope.PAGE;
    }
    var touched = new ArrayList<>(List.of(fields.focused().element()));
    action
        .find(Arg.TARGET)
        .filter(target -> Specs.of(target).by() == TargetSpec.By.MARK)
        .ifPresent(target -> touched.add(locator.one(target)));
    // With nothing in focus, the body would bring in the whole page.
    touched.removeIf(element -> fields.inspect(element).is(Field.Type.NONE));
    return ScanScope.VIEWPORT.including(Locator.withFrames(touched));
  }

  public void after() {
    if (browser.usableTab().isEmpty()) {
      return;
    }
    WholeSecrets.Outcome outcome = secrets.release();
    for (Element editor : outcome.editors()) {
      editor.call(Command.FOCUS);
      browser.tab().input().press("ControlOrMeta+a");
      browser.tab().input().press("Delete");
    }
    if (outcome.emptied() || !outcome.editors().isEmpty()) {
      activity.markCutASecret();
      activity.addNote(
          "this would have left a piece of a secret in a field, so all of it was taken out");
    } else if (outcome.caretMoved()) {
      activity.addNote(
          "the editor's secret was checked, which moved the caret to the end of its text");
    }
    if (outcome.refused()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          "input that leaves secrets where they are",
          "input that could move one, or search among them",
          "It was stopped. Use fill for text, and store_secret and fill_secret for a secret.");
    }
  }
}
