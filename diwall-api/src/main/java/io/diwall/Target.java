package io.diwall;

import io.diwall.internal.Checks;
import io.diwall.internal.Specs;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.TargetSpec.By;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Names one element of a page. Immutable.
 *
 * <p>{@link #label}, {@link #role} and {@link #text} match visible elements in every frame and
 * shadow root: exactly after normalising spaces, or else by substring in any case. They see cleaned
 * text only, so they cannot probe a secret. An action whose target matches several elements fails
 * and names them; narrow it with {@link #inRow}, {@link #inFrame} or {@link #nth}.
 */
public final class Target {
  static {
    Specs.<Target, TargetSpec>register(Target.class, target -> target.spec, Target::new);
  }

  private final TargetSpec spec;

  private Target(TargetSpec spec) {
    this.spec = spec;
  }

  private static Target of(By by, String value, @Nullable String name) {
    return new Target(new TargetSpec(by, value, name, null, null, List.of()));
  }

  /** Matches by CSS selector, inside shadow roots too. Playwright's selector syntax also works. */
  public static Target css(String selector) {
    return of(By.CSS, Checks.notBlank(selector, "selector"), null);
  }

  /** Matches a control by its label, {@code aria-label} or placeholder. */
  public static Target label(String label) {
    return of(By.LABEL, Checks.notBlank(label, "label"), null);
  }

  /** Matches by ARIA role, such as {@code "button"}, and accessible name. */
  public static Target role(String role, String name) {
    return of(
        By.ROLE,
        Checks.notBlank(role, "role").toLowerCase(Locale.ROOT),
        Checks.notBlank(name, "name"));
  }

  /** Matches by ARIA role alone. */
  public static Target role(String role) {
    return of(By.ROLE, Checks.notBlank(role, "role").toLowerCase(Locale.ROOT), null);
  }

  /** Matches the smallest element that shows this text. */
  public static Target text(String text) {
    return of(By.TEXT, Checks.notBlank(text, "text"), null);
  }

  /** Matches the element that carries this number in an observation or marked capture. */
  public static Target mark(int number) {
    return of(By.MARK, Integer.toString(Checks.atLeast(1, number, "mark number")), null);
  }

  /**
   * Names a point of the viewport, in CSS pixels from its top left corner, for what has no element
   * of its own, as on a canvas. Only clicks, hovering, drags and scrolling by a distance take one.
   */
  public static Target point(int x, int y) {
    return of(By.POINT, Checks.atLeast(0, x, "x") + ", " + Checks.atLeast(0, y, "y"), null);
  }

  /** Returns this target inside a frame of any origin. Call again for each frame further out. */
  public Target inFrame(Target frame) {
    var frames = new ArrayList<>(frame.spec.frames());
    TargetSpec outer = frame.spec;
    frames.add(
        new Target(
            new TargetSpec(
                outer.by(), outer.value(), outer.name(), outer.row(), outer.index(), List.of())));
    frames.addAll(spec.frames());
    return narrowed(spec.row(), spec.index(), frames);
  }

  /** Returns this target inside the frame that a CSS selector names. */
  public Target inFrame(String frameSelector) {
    return inFrame(css(frameSelector));
  }

  /** Returns this target within the table row or list item that shows {@code text}. */
  public Target inRow(String text) {
    return narrowed(Checks.notBlank(text, "row text"), spec.index(), spec.frames());
  }

  /** Returns one of this target's visible matches, counted from 0 in page order. */
  public Target nth(int index) {
    return narrowed(spec.row(), Checks.atLeast(0, index, "index"), spec.frames());
  }

  private Target narrowed(@Nullable String row, @Nullable Integer index, List<Target> frames) {
    if (spec.by() == By.MARK) {
      throw new IllegalArgumentException(
          "A mark already names one element, in any frame. Use it as it is.");
    }
    if (spec.by() == By.POINT || frames.stream().anyMatch(frame -> frame.spec.by() == By.POINT)) {
      throw new IllegalArgumentException(
          "A point already names one place, in any frame. Use it as it is.");
    }
    return new Target(new TargetSpec(spec.by(), spec.value(), spec.name(), row, index, frames));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target target && spec.equals(target.spec);
  }

  @Override
  public int hashCode() {
    return spec.hashCode();
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
