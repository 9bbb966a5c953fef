package io.diwall.core.result;

import io.diwall.core.observe.ShownMark;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The page on which a run ended, cleaned.
 *
 * @param marked the viewport's marks, if they were asked for and could be given
 * @param counts how many buttons, inputs, lists, forms, links and dialogs it has; may be empty
 */
public record FinalPage(
    String url,
    String title,
    Optional<Path> capture,
    Optional<Path> markedCapture,
    Optional<Marked> marked,
    Optional<String> tree,
    List<Integer> counts) {
  public static final FinalPage NONE =
      new FinalPage(
          "",
          "",
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          List.of());

  /** The marks in the viewport, and how many controls lie outside it. */
  public record Marked(List<ShownMark> marks, int outside) {}
}
