package io.diwall.core.page;

import io.diwall.Target;
import io.diwall.core.browser.Element;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What a step brings to the page, beside its action.
 *
 * @param parameters what its script sees as {@code params}
 * @param filmInterval how often a wait is captured, unless the action says so itself
 * @param announced what lay at each of its points when the hooks were asked
 */
public record StepSetting(
    StepRules rules,
    Map<String, String> parameters,
    Optional<Duration> filmInterval,
    Map<Target, Element> announced) {}
