package io.diwall.core.guard.page;

import static java.util.Objects.requireNonNull;

import io.diwall.Masker;
import io.diwall.Region;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.guard.page.RawNode.Placement;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.image.Box;
import io.diwall.core.observe.Matching;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import io.diwall.internal.TargetSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the maskers over one scan, and builds the cleaned nodes that stand for it. */
final class ScanCleaner {
  private static final PageNode.Control[] CONTROLS = PageNode.Control.values();

  /** What stays the same for all the scans of one look. */
  record Rules(
      Masker strict,
      List<Masker> maskers,
      TextGuard cleaner,
      KnownSecrets secrets,
      HiddenTargets hidden,
      List<Region> regions) {}

  private final Rules rules;
  private final PageDocument document;
  private final Scan scan;
  private final Placement placement;
  private final Box window;
  private final Map<String, String> cleaned = new HashMap<>();
  private final List<PageNode> nodes = new ArrayList<>();

  /**
   * @param window the part of the tab's viewport that shows this document
   */
  ScanCleaner(Rules rules, PageDocument document, Scan scan, Placement placement, Box window) {
    this.rules = rules;
    this.document = document;
    this.scan = scan;
    this.placement = placement;
    this.window = window;
  }

  /** Fills {@code root}, and returns the nodes in the order of the scan's. */
  List<PageNode> clean(PageNode root, List<Box> regionsInViewport, boolean hideAll) {
    runMaskers();
    hideUndrawn();
    for (RawNode raw : scan.nodes) {
      nodes.add(build(raw, raw.parent < 0 ? root : nodes.get(raw.parent)));
    }
    hideNamed(root, regionsInViewport, hideAll);
    blankHiddenLabels();
    joinPlaceholders();
    applyHostSanitisers();
    return nodes;
  }

  /** A scan may be cleaned twice, and what the host chose must be told from what is a secret. */
  private void runMaskers() {
    List<Masker.Item> items = MaskerItem.allOf(scan);
    try {
      scan.nodes.forEach(RawNode::forgetChoices);
      rules.strict().mask(items, MaskerItem.MASKS);
      for (RawNode raw : scan.nodes) {
        raw.secretField = raw.hidden;
        raw.secretParts = raw.hiddenParts.isEmpty() ? List.of() : Span.merge(raw.hiddenParts);
        raw.hidden = false;
        raw.hiddenParts.clear();
      }
      rules.maskers().forEach(masker -> masker.mask(items, MaskerItem.MASKS));
      for (RawNode raw : scan.nodes) {
        if (raw.needsMask()) {
          raw.hiddenTexts().forEach(rules.cleaner()::noteHidden);
        }
        raw.hidden |= raw.secretField;
        raw.hiddenParts.addAll(raw.secretParts);
      }
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      throw new MaskerFailed(e.getClass().getName());
    }
  }

  /**
   * Hidden elements that draw nothing themselves: a script can read them, and a list shows its
   * options.
   */
  private void hideUndrawn() {
    for (RawNode undrawn : scan.undrawn) {
      if (undrawn.selectors.stream()
          .map(scan.selectors::get)
          .anyMatch(rules.hidden().selectors()::contains)) {
        rules.cleaner().noteHidden(undrawn.text);
        scan.nodes.stream()
            .filter(raw -> raw.id == undrawn.owner)
            .forEach(list -> list.hideOption(undrawn.text));
      }
    }
  }

  private PageNode build(RawNode raw, PageNode parent) {
    var node =
        new PageNode(
            document.element(raw.isText() ? raw.owner : raw.id), raw.bubble ? null : parent);
    node.role = raw.role;
    node.box = placement.map(raw.box);
    node.newBlock = raw.newBlock;
    node.space = raw.space;
    node.preformatted = raw.preformatted;
    node.gap = raw.gap;
    node.struck = raw.struck;
    node.mute = raw.mute;
    node.behind =
        (raw.behind && raw.point == null) || (parent.behind && document.owner().isPresent());
    node.invisible = raw.invisible || (parent.invisible && parent.role.equals("iframe"));
    node.onScreen = !raw.off && node.box.grown(1).intersects(window);
    node.text =
        raw.hidden && !raw.text.isEmpty()
            ? rules.cleaner().withHidden(raw.text, List.of(new Span(0, raw.text.length())))
            : rules.cleaner().withHidden(raw.text, raw.hiddenParts);
    if (!raw.isText()) {
      describe(raw, node);
    } else if (!raw.needsMask()) {
      node.label = words(raw.label);
    }
    return node;
  }

  private void describe(RawNode raw, PageNode node) {
    node.tag = raw.tag;
    node.type = raw.type;
    node.level = raw.level;
    node.skippedColumns = raw.skipped;
    node.states = DateFormats.among(raw.states, raw.type);
    node.control = CONTROLS[raw.control];
    node.field = raw.field != null;
    node.sensitive = node.field && raw.hidden;
    node.statedRole = raw.statedRole;
    node.message = raw.message;
    node.inShadow = raw.shadow;
    node.surface = raw.surface;
    node.twin = raw.twin;
    node.clue =
        raw.clue.isEmpty()
            ? ""
            : Texts.squeeze(rules.cleaner().text(new RawText(raw.clue)).toString());
    node.reachable = raw.point != null && node.onScreen && !raw.invisible;
    node.selectors = raw.selectors.stream().map(scan.selectors::get).toList();
    node.label = words(raw.label);
    node.placeholder = words(raw.fact("placeholder"));
    node.hint =
        words(
            Stream.of(raw.title, raw.fact("placeholder"), raw.fact("label"))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(""));
    node.href = raw.href.isEmpty() ? "" : rules.cleaner().link(new RawText(raw.href)).toString();
    node.options =
        raw.hidden
            ? List.of()
            : raw.options.stream()
                .map(
                    option ->
                        raw.hiddenOptions.contains(option) ? Placeholders.SECRET : words(option))
                .toList();
    if (raw.covered && !raw.drawn.isEmpty() && node.label.equals(Texts.squeeze(raw.drawn))) {
      node.label = Placeholders.SECRET;
    }
  }

  private String words(String raw) {
    return raw.isEmpty()
        ? raw
        : cleaned.computeIfAbsent(raw, text -> Texts.squeeze(rules.cleaner().own(text).toString()));
  }

  private void hideNamed(PageNode root, List<Box> regions, boolean hideAll) {
    Set<PageNode> named = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TargetSpec target : rules.hidden().targets()) {
      if (target.frames().isEmpty() || document.owner().isPresent()) {
        Matching.findToHide(root, target).forEach(match -> named.addAll(match.nodes()));
      }
    }
    boolean[] inside = new boolean[nodes.size()];
    for (int i = 0; i < nodes.size(); i++) {
      RawNode raw = scan.nodes.get(i);
      PageNode node = nodes.get(i);
      boolean within = hideAll || (raw.parent >= 0 && inside[raw.parent]);
      boolean byName =
          named.contains(node)
              || (!raw.isText() && rules.hidden().elements().contains(node.element));
      boolean byPlace =
          !regions.isEmpty()
              && (raw.isText() || node.children.isEmpty())
              && raw.placement == null
              && regions.stream().anyMatch(node.box::intersects);
      inside[i] = within || byName || node.sensitive;
      if (within || byName || byPlace) {
        hide(raw, node, within || byPlace || !node.field);
      }
    }
  }

  private void hide(RawNode raw, PageNode node, boolean nameToo) {
    raw.hidden = true;
    if (!rules.secrets().isIdentifier(raw.text)) {
      rules.cleaner().noteHidden(raw.text);
    }
    raw.options.forEach(rules.cleaner()::noteHidden);
    Pattern.compile("\\s+").splitAsStream(raw.text).forEach(rules.secrets()::learn);
    node.text = raw.text.isEmpty() ? "" : Placeholders.SECRET;
    node.sensitive = node.field;
    node.gap = "";
    node.clue = "";
    node.href = "";
    node.options = List.of();
    if (nameToo
        && (raw.isText()
            || !raw.drawn.isEmpty()
            || raw.tag.equals("img")
            || (raw.parent >= 0 && scan.nodes.get(raw.parent).hidden))) {
      node.label = "";
      node.hint = "";
      node.placeholder = "";
    }
  }

  /** A label is made of the page's text, which may have been hidden where it stands. */
  private void blankHiddenLabels() {
    var hiddenWords = new HashSet<String>();
    for (RawNode raw : scan.nodes) {
      if (raw.isText()) {
        raw.hiddenTexts().map(Texts::squeeze).forEach(hiddenWords::add);
      }
    }
    hiddenWords.removeIf(text -> text.length() < 4 || Placeholders.SECRET.contains(text));
    for (PageNode node : nodes) {
      if (!hiddenWords.isEmpty()
          && !(node.label.isEmpty() && node.hint.isEmpty() && node.clue.isEmpty())) {
        for (String text : hiddenWords) {
          node.label = node.label.replace(text, Placeholders.SECRET);
          node.hint = node.hint.replace(text, Placeholders.SECRET);
          node.clue = node.clue.replace(text, Placeholders.SECRET);
        }
      }
    }
  }

  /**
   * One placeholder for a secret that is split over elements: their number would give its length.
   */
  private void joinPlaceholders() {
    PageNode previous = null;
    boolean open = false;
    for (PageNode node : nodes) {
      if (node.isText() && !node.invisible) {
        boolean continues =
            open
                && previous != null
                && previous.holder() == node.holder()
                && node.text.startsWith(Placeholders.SECRET);
        open = node.text.endsWith(Placeholders.SECRET);
        node.text = continues ? node.text.substring(Placeholders.SECRET.length()) : node.text;
        node.gap = continues ? "" : node.gap;
        node.struck = continues ? requireNonNull(previous).struck : node.struck;
        previous = node;
      }
    }
  }

  /** A host's sanitiser sees text as it reads, not cut at each tag. */
  private void applyHostSanitisers() {
    if (!rules.cleaner().hasHostSanitisers()) {
      return;
    }
    var run = new ArrayList<PageNode>();
    for (PageNode node : nodes) {
      if (node.isText() && !node.invisible) {
        if (node.newBlock) {
          sanitise(run);
        }
        run.add(node);
      } else if (!node.text.isEmpty()) {
        node.text = rules.cleaner().byHost(node.text);
      }
    }
    sanitise(run);
  }

  private void sanitise(List<PageNode> run) {
    Function<Stream<String>, String> join = texts -> texts.collect(Collectors.joining());
    List<String> texts = run.stream().map(node -> (node.space ? " " : "") + node.text).toList();
    String whole = run.isEmpty() ? "" : rules.cleaner().byHost(join.apply(texts.stream()));
    if (!whole.equals(join.apply(texts.stream()))) {
      List<String> each = texts.stream().map(rules.cleaner()::byHost).toList();
      boolean local = join.apply(each.stream()).equals(whole);
      for (int i = 0; i < run.size(); i++) {
        run.get(i).text = local ? each.get(i) : i == 0 ? whole : "";
      }
    }
    run.clear();
  }
}
