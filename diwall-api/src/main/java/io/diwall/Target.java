package io.diwall;

import io.diwall.internal.Checks;
import io.diwall.internal.Doors;
import io.diwall.internal.TargetSpec;
import io.diwall.internal.TargetSpec.By;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names one element of a page. Immutable.
 *
 * <p>{@link #label}, {@link #role} and {@link #text} match visible elements in every frame and
 * shadow root: exactly after normalising spaces, else as whole words in any case, else from the
 * start of a word. They see cleaned text only, so they cannot probe a secret. An action whose
 * target matches several elements fails and names them; narrow it with {@link #within}, {@link
 * #inRow}, {@link #inFrame} or {@link #nth}.
 */
public final class Target {
  static {
    Doors.<Target, TargetSpec>register(Target.class, target -> target.spec, Target::new);
  }

  private final TargetSpec spec;

  private Target(TargetSpec spec) {
    this.spec = spec;
  }

  private static Target of(By by, String value, @Nullable String name) {
    return new Target(new TargetSpec(by, value, name, null, null, List.of(), null, false));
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

  /** Matches by the attribute {@code data-testid}. */
  public static Target testId(String id) {
    String quoted =
        Checks.notBlank(id, "test id").replaceAll("[\"\\\\]", "\\\\$0").replace("\n", "\\a ");
    return css("[data-testid=\"" + quoted + "\"]");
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
    frames.add(frame.spec.withFrames(List.of()));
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

  /** Returns this target inside any match of another. Call again for one further out. */
  public Target within(Target container) {
    if (container.spec.by() == By.MARK || container.spec.by() == By.POINT) {
      throw new IllegalArgumentException("Name the container by selector, label, role or test id.");
    }
    TargetSpec own =
        narrowed(
                spec.row(),
                spec.index(),
                Stream.concat(container.spec.frames().stream(), spec.frames().stream()).toList())
            .spec;
    Target bare = new Target(container.spec.withFrames(List.of()));
    return new Target(
        new TargetSpec(
            own.by(),
            own.value(),
            own.name(),
            own.row(),
            own.index(),
            own.frames(),
            (own.container() == null ? bare : new Target(own.container()).within(bare)).spec,
            own.exact()));
  }

  /** Returns this target matching only the whole label, name or text, in the same case. */
  public Target exactly() {
    if (spec.by() != By.LABEL && spec.by() != By.TEXT && spec.name() == null) {
      throw new IllegalArgumentException(
          "exactly applies to a label, a text, or a role with a name.");
    }
    return new Target(
        new TargetSpec(
            spec.by(),
            spec.value(),
            spec.name(),
            spec.row(),
            spec.index(),
            spec.frames(),
            spec.container(),
            true));
  }

  /**
   * Returns how it names its element: {@code css}, {@code label}, {@code role}, {@code text},
   * {@code mark} or {@code point}.
   */
  public String kind() {
    return spec.by().name().toLowerCase(Locale.ROOT);
  }

  /** Returns the selector, label, role, text, mark number or coordinates. */
  public String value() {
    return spec.value();
  }

  /** Returns the accessible name that goes with a role. */
  public Optional<String> name() {
    return Optional.ofNullable(spec.name());
  }

  /** Returns one of this target's visible matches, counted from 0 in page order. */
  public Target nth(int index) {
    return narrowed(spec.row(), Checks.atLeast(0, index, "index"), spec.frames());
  }

  private Target narrowed(@Nullable String row, @Nullable Integer index, List<TargetSpec> frames) {
    if (spec.by() == By.MARK) {
      throw new IllegalArgumentException(
          "A mark already names one element, in any frame. Use it as it is.");
    }
    if (spec.by() == By.POINT || frames.stream().anyMatch(frame -> frame.by() == By.POINT)) {
      throw new IllegalArgumentException(
          "A point already names one place, in any frame. Use it as it is.");
    }
    return new Target(
        new TargetSpec(
            spec.by(),
            spec.value(),
            spec.name(),
            row,
            index,
            frames,
            spec.container(),
            spec.exact()));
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
