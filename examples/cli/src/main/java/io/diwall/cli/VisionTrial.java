package io.diwall.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated page with one known target, whose id is {@code target} unless it is absent.
 *
 * @param kind what the trial tests
 * @param html the page
 * @param description what the model is asked to find
 */
record VisionTrial(String kind, String html, String description) {
  private static final List<String> LABELS =
      List.of(
          "Save", "Delete", "Export", "Cancel", "Publish", "Archive", "Refresh", "Print", "Share");
  private static final List<String> COLOURS = List.of("red", "green", "blue", "orange", "purple");
  private static final List<String> ITEMS =
      List.of("Lamp", "Desk", "Chair", "Shelf", "Mirror", "Rug", "Clock", "Stool", "Vase", "Sofa");

  static VisionTrial number(int index, Random random) {
    return switch (index % 4) {
      case 0 -> buttons(random, true);
      case 1 -> shapes(random);
      case 2 -> table(random);
      default -> buttons(random, false);
    };
  }

  private static VisionTrial buttons(Random random, boolean present) {
    List<String> labels = shuffled(LABELS, random);
    List<String> buttons =
        labels.stream()
            .map(label -> "<button style='padding:8px 18px;font-size:15px'>" + label + "</button>")
            .toList();
    return new VisionTrial(
        present ? "bouton" : "absent",
        scattered(present ? buttons : buttons.subList(1, buttons.size()), present, random),
        "the \"" + labels.get(0) + "\" button");
  }

  private static VisionTrial shapes(Random random) {
    List<String> names =
        shuffled(
            COLOURS.stream()
                .flatMap(colour -> Stream.of(colour + " circle", colour + " square"))
                .toList(),
            random);
    List<String> shapes =
        names.stream()
            .map(
                name ->
                    "<div style='width:40px;height:40px;background:"
                        + name.replace(" circle", ";border-radius:50%").replace(" square", "")
                        + "'></div>")
            .toList();
    return new VisionTrial("forme", scattered(shapes, true, random), "the " + names.get(0));
  }

  private static VisionTrial table(Random random) {
    String wanted = ITEMS.get(random.nextInt(ITEMS.size()));
    String rows =
        shuffled(ITEMS, random).stream()
            .map(
                item ->
                    "<tr><td width=300>%s<td width=200>%d in stock<td><button%s>Edit</button>"
                        .formatted(
                            item, random.nextInt(90), item.equals(wanted) ? " id=target" : ""))
            .collect(Collectors.joining());
    return new VisionTrial(
        "ligne",
        "<table cellpadding=12 rules=rows style='margin:60px "
            + random.nextInt(500)
            + "px;margin-right:0'>"
            + rows
            + "</table>",
        "the Edit button in the row of the " + wanted);
  }

  /** Puts each element somewhere in a cell of its own, on a grid of 6 by 4. */
  private static String scattered(List<String> elements, boolean firstIsTarget, Random random) {
    List<Integer> cells = shuffled(IntStream.range(0, 24).boxed().toList(), random);
    return IntStream.range(0, elements.size())
        .mapToObj(
            i ->
                "<div%s style='position:absolute;left:%dpx;top:%dpx'>%s</div>"
                    .formatted(
                        i == 0 && firstIsTarget ? " id=target" : "",
                        20 + cells.get(i) % 6 * 205 + random.nextInt(90),
                        20 + cells.get(i) / 6 * 170 + random.nextInt(110),
                        elements.get(i)))
        .collect(Collectors.joining());
  }

  private static <T> List<T> shuffled(List<T> values, Random random) {
    var copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }
}
