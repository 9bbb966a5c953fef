package io.diwall.core.result;

import io.diwall.internal.ScenarioSpec;
import java.util.List;
import java.util.Optional;

/**
 * What is known of a run when it begins. Every text is cleaned.
 *
 * @param source the scenario's file
 * @param inclusions the files that it includes
 */
public record RunStart(
    String tool,
    Optional<String> name,
    String url,
    Optional<String> intention,
    Optional<String> source,
    List<ScenarioSpec.Inclusion> inclusions,
    List<String> relaxedGuards) {}
