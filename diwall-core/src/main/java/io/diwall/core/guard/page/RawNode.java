package io.diwall.core.guard.page;

import io.diwall.core.image.Box;
import io.diwall.core.secrets.detection.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element or a run of text as the page has it. types.d.ts describes the fields. */
final class RawNode {
  public int parent;
  public int id;
  public int owner;
  public Box box = new Box(0, 0, 0, 0);
  public String tag = "";
  public String role = "";
  public String type = "";
  public String text = "";
  public String label = "";
  public String title = "";
  public String href = "";
  public String drawn = "";
  public String pseudo = "";
  public String gap = "";
  public String clue = "";
  public int level;
  public int skipped;
  public int control;
  public int spread;
  public double @Nullable [] point;
  public List<String> states = List.of();
  public List<String> options = List.of();
  public List<Integer> selectors = List.of();
  public @Nullable Map<String, String> field;
  public @Nullable List<String> captions;
  public @Nullable Placement placement;
  public boolean statedRole;
  public boolean message;
  public boolean newBlock;
  public boolean space;
  public boolean preformatted;
  public boolean off;
  public boolean invisible;
  public boolean mute;
  public boolean shadow;
  public boolean bubble;
  public boolean struck;
  public boolean surface;
  public boolean behind;
  public boolean twin;

  /** The part of a picture that is in view, and the further places where CSS draws a node. */
  public @Nullable Box picture;

  public List<Box> copies = List.of();

  /** What the strict masker chose: a field's value as a whole, or parts of a text. */
  boolean secretField;

  List<Span> secretParts = List.of();

  /** Whether its first secret part goes on from the node before. */
  boolean continuesSecret;

  /** What a picture was found to show. */
  QrCodes.@Nullable Code code;

  /** What the maskers chose to hide: all of it, or parts of its text. */
  boolean hidden;

  final List<Span> hiddenParts = new ArrayList<>(0);

  /** Something that it draws besides its text, such as a placeholder, must be hidden. */
  boolean covered;

  final List<String> hiddenOptions = new ArrayList<>(0);

  /** How a frame's coordinates map to those of the document around it. */
  record Placement(double x, double y, double scaleX, double scaleY, boolean turned) {
    static final Placement NONE = new Placement(0, 0, 1, 1, false);

    Box map(Box inner) {
      return inner.mapped(scaleX, scaleY, x, y);
    }

    Placement then(Placement inner) {
      return new Placement(
          x + inner.x * scaleX,
          y + inner.y * scaleY,
          scaleX * inner.scaleX,
          scaleY * inner.scaleY,
          turned || inner.turned);
    }
  }

  boolean isText() {
    return role.isEmpty();
  }

  boolean isFrame() {
    return placement != null && box.area() > 0;
  }

  boolean needsMask() {
    return hidden || covered || !hiddenParts.isEmpty() || (code != null && code.fillsPicture());
  }

  void forgetChoices() {
    hidden = false;
    covered = false;
    hiddenParts.clear();
    hiddenOptions.clear();
  }

  Stream<String> hiddenTexts() {
    return hidden
        ? Stream.of(text)
        : hiddenParts.stream().map(part -> text.substring(part.start(), part.end()));
  }

  /** Hides one option of a list, also where the list shows it as its value or has dropped down. */
  void hideOption(String option) {
    hiddenOptions.add(option);
    covered |= role.equals("listbox");
    int at = text.indexOf(option);
    if (at >= 0) {
      hiddenParts.add(new Span(at, at + option.length()));
    }
  }

  String fact(String name) {
    return field == null ? "" : field.getOrDefault(name, "");
  }
}
