package io.diwall.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of a target.
 *
 * @param by how the element is named
 * @param value the selector, label, role, text, mark number or coordinates
 * @param name the accessible name that goes with a role
 * @param row text that the element's row holds
 * @param index which of several matches, from 0
 * @param frames the frames around the element, outermost first, none with frames of its own
 * @param container what the element lies in, which has no frames of its own
 * @param exact whether only the whole name or text matches
 */
public record TargetSpec(
    By by,
    String value,
    @Nullable String name,
    @Nullable String row,
    @Nullable Integer index,
    List<TargetSpec> frames,
    @Nullable TargetSpec container,
    boolean exact) {
  /** The ways to name an element. */
  public enum By {
    CSS,
    LABEL,
    ROLE,
    TEXT,
    MARK,
    POINT
  }

  public TargetSpec {
    frames = List.copyOf(frames);
  }

  /** This target and those that it lies in, from the inside out, without the frames. */
  public List<TargetSpec> withContainers() {
    var all = new ArrayList<>(List.of(this));
    if (container != null) {
      all.addAll(container.withContainers());
    }
    return all;
  }

  /** The CSS selectors that a look must match for it. */
  public List<String> selectors() {
    return withContainers().stream()
        .filter(each -> each.by == By.CSS)
        .map(TargetSpec::value)
        .toList();
  }

  public TargetSpec withFrames(List<TargetSpec> others) {
    return new TargetSpec(by, value, name, row, index, others, container, exact);
  }

  public int mark() {
    return Integer.parseInt(value);
  }

  /** A point's x and y. */
  public List<Integer> point() {
    return Stream.of(value.split(", ", -1)).map(Integer::valueOf).toList();
  }

  /** The target with every text changed, those of its frames included. */
  public TargetSpec mapTexts(BiFunction<Syntax, String, String> change) {
    UnaryOperator<String> words = text -> change.apply(Syntax.PAGE_WORDS, text);
    return new TargetSpec(
        by,
        by == By.MARK || by == By.POINT
            ? value
            : change.apply(by == By.CSS ? Syntax.CSS : Syntax.PLAIN, value),
        name == null ? null : words.apply(name),
        row == null ? null : words.apply(row),
        index,
        frames.stream().map(frame -> frame.mapTexts(change)).toList(),
        container == null ? null : container.mapTexts(change),
        exact);
  }

  @Override
  public String toString() {
    return identity();
  }

  /** As frozen as {@link ActionSpec#identity}. */
  public String identity() {
    var words = new StringJoiner(" ");
    words.add(
        switch (by) {
          case MARK -> "mark " + value;
          case POINT -> "point " + value;
          case ROLE -> name == null ? value : value + " \"" + name + '"';
          case CSS, LABEL, TEXT -> by.name().toLowerCase(Locale.ROOT) + " \"" + value + '"';
        });
    if (exact) {
      words.add("exactly");
    }
    if (row != null) {
      words.add("in row \"" + row + '"');
    }
    if (index != null) {
      words.add("at index " + index);
    }
    if (container != null) {
      words.add("within " + container.identity());
    }
    for (int i = frames.size() - 1; i >= 0; i--) {
      words.add("in frame " + frames.get(i).identity());
    }
    return words.toString();
  }
}
