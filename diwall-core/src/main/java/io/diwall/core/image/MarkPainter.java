package io.diwall.core.image;

import java.util.ArrayList;
import java.util.List;

/**
 * Draws marks: an outline, and a number placed where it hides the least. It needs no system font.
 */
public final class MarkPainter {
  /** Neighbours differ in colour, which ties a number to its outline. */
  private static final int[] COLOURS = {0xC8320A, 0x1450C8, 0x8A5A00, 0x0A6478};

  private static final int WHITE = 0xFFFFFF;
  private static final int GLYPH_WIDTH = 6;
  private static final List<String> DIGITS =
      """
      .####. ..##.. .####. .####. ...##. ###### .####. ###### .####. .####.
      ##..## .###.. ##..## ##..## ..###. ##.... ##..## ....## ##..## ##..##
      ##..## ####.. ....## ....## .####. ##.... ##.... ....## ##..## ##..##
      ##..## ..##.. ....## ....## ##.##. #####. #####. ...##. ##..## ##..##
      ##..## ..##.. ...##. ..###. ##.##. ....## ##..## ...##. .####. ##..##
      ##..## ..##.. ..##.. ....## ###### ....## ##..## ..##.. ##..## .#####
      ##..## ..##.. .##... ....## ...##. ....## ##..## ..##.. ##..## ....##
      ##..## ..##.. ##.... ##..## ...##. ##..## ##..## .##... ##..## ##..##
      .####. ###### ###### .####. ...##. .####. .####. .##... .####. .####.
      """
          .lines()
          .toList();

  /** A number and its element's box, in image pixels. */
  public record Label(int number, Box box) {}

  private final Raster raster;
  private final int unit;

  public MarkPainter(Raster raster, double scale) {
    this.raster = raster;
    this.unit = (int) Math.max(1, Math.round(scale));
  }

  public void draw(List<Label> labels) {
    var taken = new ArrayList<Box>();
    for (Label label : labels) {
      taken.add(place(label, labels, taken));
    }
    labels.forEach(label -> outline(label.box().grown(unit), colourOf(label), unit));
    for (int i = 0; i < labels.size(); i++) {
      drawNumber(labels.get(i), taken.get(i));
    }
  }

  /** Draws a target around the point of a click, leaving the point itself visible. */
  public void drawPoint(int x, int y) {
    var point = new Box(x, y, x + 1, y + 1);
    outline(point.grown(11 * unit), WHITE, 5 * unit);
    outline(point.grown(10 * unit), COLOURS[0], 3 * unit);
    raster.fill(point.grown(unit), COLOURS[0]);
  }

  private Box place(Label label, List<Label> all, List<Box> taken) {
    int width = (Integer.toString(label.number()).length() * (GLYPH_WIDTH + 1) + 3) * unit;
    int height = (DIGITS.size() + 4) * unit;
    Box box = label.box().within(raster.bounds()).grown(unit);
    int[][] corners = {
      {box.left() - width, box.top()},
      {box.left(), box.top() - height},
      {box.right(), box.top()},
      {box.right() - width, box.top() - height},
      {box.left(), box.bottom()},
      {box.right() - width, box.bottom()},
      {box.left(), box.top()},
      {box.right() - width, box.top()},
      {box.right() - width, box.bottom() - height}
    };
    Box best = box;
    long lowest = Long.MAX_VALUE;
    for (int i = 0; i < corners.length && lowest > 0; i++) {
      int x = Math.max(0, Math.min(corners[i][0], raster.bounds().right() - width));
      int y = Math.max(0, Math.min(corners[i][1], raster.bounds().bottom() - height));
      var place = new Box(x, y, x + width, y + height);
      long cost = 8L * raster.detail(place);
      for (Box other : taken) {
        cost += 20 * place.within(other.grown(unit)).area();
      }
      for (Label other : all) {
        // A number inside another control would seem to be that one's.
        cost +=
            other.equals(label) || other.box().within(box).equals(box)
                ? 0
                : place.within(other.box()).area() / 2;
      }
      if (cost < lowest) {
        lowest = cost;
        best = place;
      }
    }
    return best;
  }

  private void drawNumber(Label label, Box place) {
    raster.fill(place, colourOf(label));
    String number = Integer.toString(label.number());
    for (int i = 0; i < number.length(); i++) {
      for (int row = 0; row < DIGITS.size(); row++) {
        for (int column = 0; column < GLYPH_WIDTH; column++) {
          if (DIGITS.get(row).charAt((number.charAt(i) - '0') * (GLYPH_WIDTH + 1) + column)
              == '#') {
            int x = place.left() + (2 + i * (GLYPH_WIDTH + 1) + column) * unit;
            int y = place.top() + (2 + row) * unit;
            raster.fill(new Box(x, y, x + unit, y + unit), WHITE);
          }
        }
      }
    }
  }

  private void outline(Box box, int colour, int thickness) {
    raster.fill(new Box(box.left(), box.top(), box.right(), box.top() + thickness), colour);
    raster.fill(new Box(box.left(), box.bottom() - thickness, box.right(), box.bottom()), colour);
    raster.fill(new Box(box.left(), box.top(), box.left() + thickness, box.bottom()), colour);
    raster.fill(new Box(box.right() - thickness, box.top(), box.right(), box.bottom()), colour);
  }

  private static int colourOf(Label label) {
    return COLOURS[label.number() % COLOURS.length];
  }
}
