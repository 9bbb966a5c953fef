package io.diwall.core.guard.page;

import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.guard.text.TextGuard;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.text.RawText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells each document where its secrets are, so that wholeness.js leaves no piece of one in a
 * field.
 */
public final class WholeSecrets {
  private final PageScanner scanner;
  private final TextGuard text;
  private final List<PageDocument> watching = new ArrayList<>();

  /** Documents with an editor whose history holds a piece of a secret. */
  private final Set<PageDocument> withHistory = new HashSet<>();

  /** All that a model may paste. A page's own Copy button can put a secret on the clipboard. */
  private String copiedByKeys = "";

  /**
   * What a step would have done to a secret.
   *
   * @param editors those that still hold a piece, and must be cleared by their own keys
   */
  public record Outcome(
      boolean emptied, boolean refused, boolean caretMoved, List<Element> editors) {}

  public WholeSecrets(PageScanner scanner, TextGuard text) {
    this.scanner = scanner;
    this.text = text;
  }

  /**
   * Guards what a look has shown.
   *
   * @param keysOfModel whether the step sends keys for a model, which may reach any document
   * @param replacesAll whether the step replaces the whole content of what it changes
   */
  public void guard(PageSnapshot look, boolean keysOfModel, boolean replacesAll) {
    watching.clear();
    look.scans
        .all()
        .forEach(
            frame -> {
              List<Map<String, Object>> fields = fieldsOf(frame.first());
              List<Map<String, Object>> texts = textsOf(frame.first());
              if (keysOfModel
                  || !fields.isEmpty()
                  || !texts.isEmpty()
                  || withHistory.contains(frame.document)) {
                frame.document.call(
                    Command.GUARD_SECRETS,
                    fields,
                    texts,
                    Map.of(
                        "replacesAll",
                        replacesAll,
                        "keysOfModel",
                        keysOfModel,
                        "mayPaste",
                        copiedByKeys));
                watching.add(frame.document);
              }
            });
  }

  /** Ends the step's watch, in the documents that have outlived it. */
  public Outcome release() {
    boolean emptied = false;
    boolean refused = false;
    boolean caretMoved = false;
    var editors = new ArrayList<Element>();
    // A pop-up that closed during the last step has kept its watch from ending.
    watching.removeIf(PageDocument::hasLostItsTab);
    for (PageDocument document : watching) {
      try {
        PageReply news = document.call(Command.KEEP_WHOLE);
        emptied |= news.is("emptied");
        refused |= news.is("refused");
        caretMoved |= news.is("caretMoved");
        news.get("editors").items().forEach(id -> editors.add(document.element(id)));
        if (news.is("hasHistory")) {
          withHistory.add(document);
        }
        if (news.has("copied")) {
          copiedByKeys = text.ifHarmless(news.get("copied").text()).orElse("");
        }
      } catch (Rejected gone) {
        // Its secrets went with it.
      }
    }
    watching.clear();
    return new Outcome(emptied, refused, caretMoved, editors);
  }

  private List<Map<String, Object>> fieldsOf(Scan scan) {
    scan.unseen.forEach(scanner::judgeUnseen);
    return Stream.concat(
            scan.nodes.stream(),
            scan.unseen.stream().filter(node -> !node.fact("type").equals("hidden")))
        .filter(
            node ->
                node.field != null
                    && (node.secretField || !node.secretParts.isEmpty() || isListOfSecrets(node)))
        .map(
            node ->
                Map.<String, Object>of(
                    "id",
                    node.id,
                    "length",
                    node.text.length(),
                    "whole",
                    node.secretField,
                    "secrets",
                    node.secretParts.stream()
                        .map(part -> List.of(part.start(), part.end()))
                        .toList()))
        .toList();
  }

  private boolean isListOfSecrets(RawNode node) {
    return !node.options.isEmpty()
        && (node.needsMask()
            || !node.hiddenOptions.isEmpty()
            || text.ifHarmless(new RawText(String.join("\n", node.options))).isEmpty());
  }

  /** The hidden stretches of text, from a place in one node to a place in another. */
  private static List<Map<String, Object>> textsOf(Scan scan) {
    var texts = new ArrayList<Map<String, Object>>();
    for (RawNode node : scan.nodes) {
      if (!node.isText() || !node.needsMask() || node.invisible) {
        continue;
      }
      boolean secret = !node.secretParts.isEmpty();
      for (Span span :
          secret
              ? node.secretParts
              : node.hidden
                  ? List.of(new Span(0, node.text.length()))
                  : Span.merge(node.hiddenParts)) {
        if (texts.isEmpty()
            || !(secret && node.continuesSecret && span.equals(node.secretParts.get(0)))) {
          texts.add(
              new HashMap<>(Map.of("first", node.id, "start", span.start(), "secret", secret)));
        }
        texts.get(texts.size() - 1).putAll(Map.of("last", node.id, "end", span.end()));
      }
    }
    return texts;
  }
}
