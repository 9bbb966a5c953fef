package io.diwall;

import static java.util.Objects.requireNonNull;

import io.diwall.internal.Checks;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which part of a page an {@link Observation} describes. Immutable. */
public final class View {
  private boolean wholePage;
  private boolean changesOnly;
  private boolean image = true;
  private int part = 1;
  private int maxCharacters = 8_000;
  private @Nullable Target scope;
  private @Nullable String search;
  private @Nullable Observation earlier;

  private View() {}

  /** Describes what the viewport holds, and how much lies outside. */
  public static View viewport() {
    return new View();
  }

  /** Describes the whole page, in as many {@link #part(int) parts} as it needs. */
  public static View page() {
    return viewport().changed(copy -> copy.wholePage = true);
  }

  /** Describes one element and what it contains, wherever it lies. */
  public static View of(Target scope) {
    return page().changed(copy -> copy.scope = requireNonNull(scope, "scope"));
  }

  /** Describes the lines of the viewport that came or went since it was last observed. */
  public static View changes() {
    return viewport().changed(copy -> copy.changesOnly = true);
  }

  /**
   * Describes the viewport to a reader who has an earlier view of it from the same session. On the
   * same page that is the messages and the changed lines. On another, menus and footers that are as
   * they were are folded, and go by the marks that the reader has.
   */
  public static View since(Observation earlier) {
    return viewport().changed(copy -> copy.earlier = requireNonNull(earlier, "earlier"));
  }

  /** Returns the observation that the reader has already. */
  public Optional<Observation> earlier() {
    return Optional.ofNullable(earlier);
  }

  /** Keeps the lines whose cleaned text contains this, in any case. */
  public View search(String text) {
    return changed(copy -> copy.search = Checks.notBlank(text, "search text"));
  }

  /** Returns the text searched for. */
  public Optional<String> search() {
    return Optional.ofNullable(search);
  }

  /** Chooses a part, from 1, of a description that is too long for one observation. */
  public View part(int number) {
    return changed(copy -> copy.part = Checks.atLeast(1, number, "part number"));
  }

  /** Returns the chosen part. */
  public int part() {
    return part;
  }

  /** Bounds the text, to 1,000 characters at the least. The default is 8,000. */
  public View maxCharacters(int count) {
    return changed(copy -> copy.maxCharacters = Checks.atLeast(1_000, count, "bound"));
  }

  /** Returns the bound on the text. */
  public int maxCharacters() {
    return maxCharacters;
  }

  /** Skips the capture. */
  public View withoutImage() {
    return changed(copy -> copy.image = false);
  }

  /** Returns whether the observation comes with a capture of the viewport. */
  public boolean hasImage() {
    return image;
  }

  /** Returns whether the view reaches beyond the viewport. */
  public boolean isWholePage() {
    return wholePage;
  }

  /** Returns whether only changes are described. */
  public boolean isChangesOnly() {
    return changesOnly;
  }

  /** Returns the element that the view is confined to. */
  public Optional<Target> scope() {
    return Optional.ofNullable(scope);
  }

  private View changed(Consumer<View> change) {
    var copy = new View();
    copy.wholePage = wholePage;
    copy.changesOnly = changesOnly;
    copy.image = image;
    copy.part = part;
    copy.maxCharacters = maxCharacters;
    copy.scope = scope;
    copy.search = search;
    copy.earlier = earlier;
    change.accept(copy);
    return copy;
  }

  @Override
  public String toString() {
    return "View of "
        + (scope != null
            ? scope
            : changesOnly || earlier != null
                ? "what changed"
                : wholePage ? "the page" : "the viewport")
        + (search == null ? "" : ", searched")
        + ", part "
        + part
        + ", "
        + maxCharacters
        + " characters at most"
        + (image ? "" : ", no image");
  }
}
