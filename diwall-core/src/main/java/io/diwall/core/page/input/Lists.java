package io.diwall.core.page.input;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.page.PageGuard;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.guard.page.ScanScope;
import io.diwall.core.guard.text.ListOptions;
import io.diwall.core.observe.PageNode;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists of options: the browser's own, and those that a page draws. */
public final class Lists {
  /**
   * A list that a page draws, as it was before it was touched.
   *
   * @param unfit whether the control opens no list
   * @param standing whether its options are always on show
   * @param box the element that shows what is chosen
   */
  public record Drawn(
      Element control, boolean unfit, boolean standing, boolean open, Element box) {}

  /**
   * One option on offer.
   *
   * @param ticks whether being chosen is more than being under the mouse
   */
  public record Option(PageNode node, boolean chosen, boolean ticks, boolean disabled) {}

  /**
   * What a drawn list offers and shows at one moment, cleaned.
   *
   * @param filter the field that narrows it down
   */
  public record Offer(List<Option> options, Optional<Element> filter, Optional<PageNode> box) {}

  private final PageGuard guard;
  private final PageText text;
  private final StepActivity activity;

  public Lists(PageGuard guard, PageText text, StepActivity activity) {
    this.guard = guard;
    this.text = text;
    this.activity = activity;
  }

  /** Whether the page draws a list of its own in the place of this native one. */
  public boolean isDrawnOver(Element select) {
    return select.call(Command.DRAWS_OWN_LIST).isTrue();
  }

  public boolean hasSuggestions(Field field) {
    return field.element().call(Command.SUGGESTS_NATIVELY).isTrue();
  }

  /** The position of each wanted option in a native list; empty if one is missing. */
  public Optional<List<Integer>> find(Field list, List<String> wanted, boolean valueFirst) {
    var options = new ListOptions(list.element().call(Command.OPTIONS), text::own);
    List<Integer> found =
        wanted.stream()
            .flatMapToInt(option -> options.indexOf(Texts.squeeze(option), valueFirst).stream())
            .boxed()
            .toList();
    return Optional.of(found).filter(all -> all.size() == wanted.size());
  }

  /** Returns whether those options can be chosen together. */
  public boolean select(Field list, List<Integer> options) {
    activity.markActed();
    return list.element().call(Command.CHOOSE_OPTIONS, options).isTrue();
  }

  public boolean keeps(Field list, List<Integer> options) {
    return list.element().call(Command.KEEPS_OPTIONS, options).isTrue();
  }

  public Drawn begin(Element control) {
    PageReply facts = control.call(Command.BEGIN_CHOICE);
    return new Drawn(
        control,
        facts.is("unfit"),
        facts.is("standing"),
        facts.is("open"),
        control.document().element(facts.get("box")));
  }

  public Offer offer(Drawn list) {
    PageDocument document = list.control().document();
    PageReply offer = list.control().call(Command.OFFERED_OPTIONS, list.box().id());
    List<PageReply> items = offer.get("options").items();
    List<Element> elements =
        Stream.concat(
                list.box().withFrames().stream(),
                items.stream().map(item -> document.element(item.get("id"))))
            .toList();
    var nodes = new HashMap<Element, PageNode>();
    guard
        .look(ScanScope.VIEWPORT.including(elements))
        .view()
        .readable()
        .root()
        .find(node -> !node.isText())
        .forEach(node -> nodes.putIfAbsent(node.element, node));
    var options = new ArrayList<Option>();
    for (PageReply item : items) {
      PageNode node = nodes.get(document.element(item.get("id")));
      if (node != null) {
        options.add(new Option(node, item.is("chosen"), item.is("ticks"), item.is("disabled")));
      }
    }
    return new Offer(
        options,
        offer.has("filter") ? Optional.of(document.element(offer.get("filter"))) : Optional.empty(),
        Optional.ofNullable(nodes.get(list.box())));
  }

  /** Returns whether there may be further options to see. */
  public boolean scrollOn(Option option, boolean fromTop) {
    try {
      return option.node().element.call(Command.SCROLL_OPTIONS, fromTop).isTrue();
    } catch (Rejected redrawn) {
      return true;
    }
  }

  /** Focuses a filter with its content selected. Returns whether it takes text. */
  public boolean takeFilter(Element filter) {
    activity.markActed();
    return filter.call(Command.TAKE_FILTER).isTrue();
  }

  /** Takes back what was typed into the filter. */
  public void restoreFilter(Drawn list) {
    list.control().document().call(Command.RESTORE_FILTER);
  }

  public boolean isOpenAround(Drawn list, PageNode option) {
    return list.control().call(Command.STAYS_OPEN, option.element.id()).isTrue();
  }

  /** Whether Escape might close more than the list. */
  public boolean liesInALayer(Drawn list) {
    return list.control().call(Command.LIES_IN_A_LAYER).isTrue();
  }

  /** Takes the focus off the list, as a click beside it would. */
  public void leave(Drawn list) {
    list.control().call(Command.LEAVE_LIST);
  }
}
