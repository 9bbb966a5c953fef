package io.diwall.core.support;

import io.diwall.ErrorCodes;
import io.diwall.internal.TargetSpec;
import java.util.regex.Pattern;

/**
 * The selectors that a model may use. Anything more could test for a prefix, and spell a secret
 * out.
 */
public final class PlainSelectors {
  public static final String RULE =
      "css takes tags, #id, .class, :nth-child(n) and [name=...] only.";

  private static final Pattern PLAIN =
      Pattern.compile(
          "(?:[\\w\\s#.>,*-]|\\[(?:name|id|type|role|data-testid)=[\"']?[\\w"
              + " -]*+[\"']?]|:(?:first|last)-child|:nth-(?:child|of-type)\\(\\d+\\))++");

  private PlainSelectors() {}

  public static boolean isPlain(String selector) {
    return PLAIN.matcher(selector).matches() && !selector.contains(">>");
  }

  /** Refuses a target with any other selector, in itself, its containers or its frames. */
  public static void require(TargetSpec target) {
    for (TargetSpec part : target.withContainers()) {
      if (part.by() == TargetSpec.By.CSS && !isPlain(part.value())) {
        throw new Fault(ErrorCodes.ACTION_INVALID, "a plain selector", "one that tests more", RULE);
      }
      part.frames().forEach(PlainSelectors::require);
    }
  }
}
