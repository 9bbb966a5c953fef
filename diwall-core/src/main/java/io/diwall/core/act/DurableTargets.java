package io.diwall.core.act;

import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.TextGuard;
import io.diwall.core.observe.Marks;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.Placeholders;
import io.diwall.core.text.RawText;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.Optional;

/** Turns a mark into a target that will find the same element when the page is loaded again. */
public record DurableTargets(Locator locator, Marks marks, TextGuard text) {
  private static final int MAX_NAME = 80;

  /** Returns the target as it is, unless it is a mark whose element is still there. */
  public Target of(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() != TargetSpec.By.MARK) {
      return target;
    }
    Element element = locator.marked(spec.mark());
    Marks.Marked marked = marks.marked(spec.mark()).orElseThrow();
    if (marked.role().equals(PageNode.SECRET)) {
      return ofSecret(element, marked.name());
    }
    return of(element, marked.role(), marked.name());
  }

  /** A hidden value goes by its place among the page's, and a QR code by its picture. */
  private Target ofSecret(Element element, String form) {
    Target all = Target.role(PageNode.SECRET, form);
    int index = element.call("isPicture").isTrue() ? -1 : locator.allVisible(all).indexOf(element);
    return index < 0 ? of(element.whole(), "generic", "") : all.nth(index);
  }

  Target of(Element element, String role, String name) {
    PageReply names = element.call("durableNames");
    boolean named =
        isPlain(name)
            && text.own(name).toString().equals(name)
            && name.length() <= MAX_NAME
            && !role.matches("generic|scrollable|iframe");
    String stable = text.ifHarmless(names.get("stable").text()).orElse("");
    String row = text.ifHarmless(names.get("row").text()).orElse("");
    Target target;
    if (isPlain(stable)) {
      target = Target.css(stable);
    } else if (named && names.is("unique")) {
      target = Target.role(role, name);
    } else if (isPlain(row) && (named || name.isEmpty()) && !role.equals("generic")) {
      target = (named ? Target.role(role, name) : Target.role(role)).inRow(row);
    } else {
      RawText path = names.get("structural").text();
      // Only its first part can be an id, which is the page's word.
      target =
          Target.css(
              text.ifHarmless(path)
                  .filter(DurableTargets::isPlain)
                  .orElseGet(() -> text.text(path).toString().replaceFirst("^.*?> ", "")));
      target = names.has("index") ? target.nth(Math.max(0, names.get("index").asInt())) : target;
    }
    Optional<Element> frame = element.document().owner();
    return frame.isPresent() ? target.inFrame(of(frame.get(), "iframe", "")) : target;
  }

  /** Whether text would be found again as it is. */
  private static boolean isPlain(String words) {
    return !words.isBlank() && !words.contains(Placeholders.SECRET) && !words.contains("{{");
  }
}
