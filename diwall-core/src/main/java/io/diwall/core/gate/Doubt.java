package io.diwall.core.gate;

import io.diwall.Question;
import java.util.List;
import java.util.Map;

/**
 * Something that only the owner can decide. Every part is cleaned.
 *
 * @param headline what would happen, in a sentence
 * @param method that of a held request; empty if there is none
 * @param fields what would be sent or typed
 * @param rule the rule that asks, or Diwall's own reason
 */
public record Doubt(
    Question.Kind kind,
    String headline,
    String method,
    String url,
    Map<String, List<String>> fields,
    String rule) {}
