package io.diwall.core.act;

import io.diwall.ErrorCodes;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.PageGuard;
import io.diwall.core.guard.PageSnapshot;
import io.diwall.core.guard.ScanScope;
import io.diwall.core.guard.WholeSecrets;
import io.diwall.core.support.Fault;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sees to it that a step leaves each secret in a field whole or absent, whatever keys it sent. */
record SecretWatch(
    BrowsingContext browser,
    PageGuard guard,
    Locator locator,
    Fields fields,
    WholeSecrets secrets) {

  /** A model can cut a secret by any control that a page offers, and an owner by keys. */
  void before(Step step, Optional<PageSnapshot> lastLook) {
    Kind kind = step.action.kind();
    boolean keys = kind == Kind.PRESS || kind == Kind.TYPE;
    // An editor forgets the lines that it scrolls away, and its caret may stay in one.
    boolean scrolls = kind == Kind.SCROLL || kind == Kind.SCROLL_TO || kind == Kind.HOVER;
    if (browser.usableTab().isEmpty()
        || !(keys || (step.fromModel && (kind.writes() || scrolls)))) {
      return;
    }
    try {
      PageSnapshot look =
          lastLook
              .filter(last -> !keys && guard.isUnchanged(last))
              .orElseGet(() -> guard.look(scopeOf(step)));
      if (keys && step.fromModel) {
        // What was not read cannot be guarded.
        look.view().complete();
      }
      secrets.guard(look, keys && step.fromModel, kind == Kind.FILL);
    } catch (Fault fault) {
      // The step itself explains a page that is gone, and one that is withheld shows no piece.
      if (!(fault instanceof Rejected || fault.is(ErrorCodes.TREE_WITHHELD))) {
        throw fault;
      }
    }
  }

  /** A shortcut can select text anywhere in the page. */
  private ScanScope scopeOf(Step step) {
    if (step.action.find(Arg.KEY).filter(key -> key.contains("+")).isPresent()) {
      return ScanScope.PAGE;
    }
    var touched = new ArrayList<>(List.of(fields.focused().element()));
    step.action
        .find(Arg.TARGET)
        .filter(target -> Specs.of(target).by() == TargetSpec.By.MARK)
        .ifPresent(target -> touched.add(locator.one(target)));
    // With nothing in focus, the body would bring in the whole page.
    touched.removeIf(element -> Field.inspect(element).is(Field.Type.NONE));
    return ScanScope.VIEWPORT.including(Locator.withFrames(touched));
  }

  void after(Step step) {
    if (browser.usableTab().isEmpty()) {
      return;
    }
    WholeSecrets.Outcome outcome = secrets.release();
    for (Element editor : outcome.editors()) {
      editor.call("focus");
      browser.tab().input().press("ControlOrMeta+a");
      browser.tab().input().press("Delete");
    }
    if (outcome.emptied() || !outcome.editors().isEmpty()) {
      step.cutASecret = true;
      step.note("this would have left a piece of a secret in a field, so all of it was taken out");
    } else if (outcome.caretMoved()) {
      step.note("the editor's secret was checked, which moved the caret to the end of its text");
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
