package io.diwall.core.act;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.observe.Marks;
import io.diwall.core.secrets.Placeholders;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.Optional;

/** Turns a mark into a target that will find the same element when the page is loaded again. */
public record DurableTargets(Stage stage) {
  private static final int MAX_NAME = 80;

  /** Returns the target as it is, unless it is a mark whose element is still there. */
  public Target of(Target target) {
    TargetSpec spec = Specs.of(target);
    if (spec.by() != TargetSpec.By.MARK) {
      return target;
    }
    Element element = stage.locator.marked(spec.mark());
    Marks.Marked marked = stage.marks.marked(spec.mark()).orElseThrow();
    return of(element, marked.role(), marked.name());
  }

  Target of(Element element, String role, String name) {
    JsonNode names = element.call("durableNames");
    boolean named =
        isPlain(name) && name.length() <= MAX_NAME && !role.matches("generic|scrollable|iframe");
    String stable = names.path("stable").asText();
    String row = names.path("row").asText();
    Target target;
    if (isPlain(stable)) {
      target = Target.css(stable);
    } else if (named && names.path("unique").asBoolean()) {
      target = Target.role(role, name);
    } else if (isPlain(row) && (named || name.isEmpty()) && !role.equals("generic")) {
      target = (named ? Target.role(role, name) : Target.role(role)).inRow(row);
    } else {
      String path = names.path("structural").asText();
      target = Target.css(isPlain(path) ? path : path.replaceFirst("^.*?> ", ""));
      target = names.has("index") ? target.nth(Math.max(0, names.get("index").asInt())) : target;
    }
    Optional<Element> frame = element.document().owner();
    return frame.isPresent() ? target.inFrame(of(frame.get(), "iframe", "")) : target;
  }

  /** Whether text may go into a file, and would be found again as it is. */
  private boolean isPlain(String text) {
    return !text.isBlank()
        && !text.contains(Placeholders.SECRET)
        && !text.contains("{{")
        && stage.guards.cleaner().text(text).equals(text);
  }
}
