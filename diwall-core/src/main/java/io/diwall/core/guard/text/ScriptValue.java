package io.diwall.core.guard.text;

import io.diwall.core.result.StepValue;
import java.util.Optional;

/**
 * What a step's script returned.
 *
 * @param unmet what the step expected instead
 */
public record ScriptValue(StepValue value, Optional<String> unmet) {}
