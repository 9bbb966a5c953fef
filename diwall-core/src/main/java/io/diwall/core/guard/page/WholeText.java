package io.diwall.core.guard.page;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.observe.PageNode;

/**
 * While it is open, looks give all the text of an editor that draws only the lines in view. The
 * text comes as a part of the scan, and so meets every guard.
 *
 * @param element what to look at: the editor's surface, or the element that was asked for
 * @param partial whether only the drawn lines can be given
 */
public record WholeText(Element element, boolean partial, boolean fetched)
    implements AutoCloseable {
  public static WholeText of(Element asked, PageGuard guard) {
    int id = asked.call(Command.PARTLY_DRAWN_EDITOR).asInt();
    if (id == 0) {
      return new WholeText(asked, false, false);
    }
    Element surface = asked.document().element(id);
    boolean fetched =
        !guard.scanner().isSensitive(surface.call(Command.INSPECT_FIELD).get("field"))
            && !ownerHidesSomeOf(surface, guard)
            && surface.call(Command.FETCH_WHOLE_TEXT).isTrue();
    return new WholeText(surface, !fetched, fetched);
  }

  /** A selector or region that hides a drawn line has nothing to match in the whole text. */
  private static boolean ownerHidesSomeOf(Element surface, PageGuard guard) {
    return guard.scanner().ownerHides()
        && guard
            .look(ScanScope.VIEWPORT.including(surface.withFrames()))
            .view()
            .nodeOf(surface)
            .map(PageNode::hidesSomething)
            .orElse(true);
  }

  @Override
  public void close() {
    try {
      if (fetched) {
        element.document().call(Command.FORGET_WHOLE_TEXT);
      }
    } catch (Rejected gone) {
      // The text went with its document.
    }
  }
}
