package io.diwall.core.guard.page;

import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.List;

/** What the host, a scenario or an agent has asked to hide by name. */
public final class HiddenTargets {
  private final List<Target> targets = new ArrayList<>();
  private final List<Element> elements = new ArrayList<>();

  public void add(Target target) {
    targets.add(target);
  }

  public void add(Element element) {
    elements.add(element);
  }

  /** Undoes one {@link #add(Target)}: once a value is stored, it is hidden by itself. */
  public void remove(Target target) {
    targets.remove(target);
  }

  boolean isEmpty() {
    return targets.isEmpty() && elements.isEmpty();
  }

  List<TargetSpec> targets() {
    return targets.stream().distinct().map(Specs::of).toList();
  }

  List<Element> elements() {
    return elements;
  }

  List<String> selectors() {
    return targets().stream().flatMap(target -> target.selectors().stream()).distinct().toList();
  }

  /** An index counts matches over the whole page. */
  boolean needWholePage() {
    return targets().stream()
        .anyMatch(target -> target.index() != null || target.container() != null);
  }
}
