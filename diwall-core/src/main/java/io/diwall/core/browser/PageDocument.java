package io.diwall.core.browser;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.RestrictedApi;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.diwall.ErrorCodes;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.support.Fault;
import io.diwall.core.support.Json;
import io.diwall.core.text.GuardsOnly;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One document in one frame, reached through the agent script in its isolated world.
 *
 * <p>Calls address the agent by its object id, which dies with the document: after a navigation
 * they are {@link Rejected} rather than delivered to the next page.
 */
public final class PageDocument {
  private static final String SCRATCH = "diwall-scratch";
  private static final String CALL = "Runtime.callFunctionOn";
  private static final String TOO_LONG = "too long";
  private static final int MAX_CHILDREN = 500;

  private final Tab tab;
  private final Cdp cdp;
  private final int contextId;
  private final String agentId;
  private final @Nullable Element owner;
  private final Map<Integer, PageDocument> children = new HashMap<>();
  private @Nullable String token;
  private boolean gone;

  /** Whether its parent can pass commands on to it, as far as is known. */
  private boolean callableFromParent;

  private @Nullable FrameCalls frameCalls;

  private PageDocument(Tab tab, Cdp cdp, int contextId, String agentId, @Nullable Element owner) {
    this.tab = tab;
    this.cdp = cdp;
    this.contextId = contextId;
    this.agentId = agentId;
    this.owner = owner;
    this.callableFromParent = owner != null && owner.document().cdp.equals(cdp);
  }

  static PageDocument enter(Tab tab, Cdp cdp, String frameId, @Nullable Element owner) {
    String channel = tab.browsing.channel;
    int context =
        cdp.send("Page.createIsolatedWorld", Map.of("frameId", frameId, "worldName", channel))
            .get("executionContextId")
            .getAsInt();
    String agent = evaluate(cdp, context, PageScripts.waitingAgent(channel));
    if (agent.isEmpty()) {
      // A frame in another process, or a pop-up's first page.
      agent = evaluate(cdp, context, PageScripts.agent(channel));
    }
    var document = new PageDocument(tab, cdp, context, agent, owner);
    document.token = document.call(Command.TOKEN).json.asText();
    return document;
  }

  /** Returns the id of the resulting object, if it is one. */
  private static String evaluate(Cdp cdp, int context, String expression) {
    return Cdp.text(
        valueOf(
            cdp.send("Runtime.evaluate", Map.of("expression", expression, "contextId", context))),
        "objectId");
  }

  public Tab tab() {
    return tab;
  }

  /** The frame element that holds this document; empty for a tab's own. */
  public Optional<Element> owner() {
    return Optional.ofNullable(owner);
  }

  public Element element(PageReply id) {
    return element(id.asInt());
  }

  public Element element(int id) {
    return new Element(this, id);
  }

  /** Runs one of the commands in agent.js. */
  public PageReply call(Command command, Object... arguments) {
    return new PageReply(
        parse(Cdp.text(invoke(commandCall(command, arguments)), "value"), JsonNode.class));
  }

  /**
   * Starts a command that only looks and answers at once. Returns the wait for its answer, so that
   * many can be under way.
   */
  public Supplier<PageReply> start(Command command, Object... arguments) {
    Supplier<JsonNode> answer = start(JsonNode.class, command, arguments);
    return () -> new PageReply(answer.get());
  }

  /** The same for the guards, which read large answers straight into their own types. */
  @RestrictedApi(explanation = GuardsOnly.WHY, allowedOnPath = GuardsOnly.PATH)
  public <T> Supplier<T> read(Class<T> type, Command command, Object... arguments) {
    return start(type, command, arguments);
  }

  private <T> Supplier<T> start(Class<T> type, Command command, Object[] arguments) {
    if (owner == null || !callableFromParent) {
      Supplier<String> answer = start(commandCall(command, arguments));
      return () -> parse(answer.get(), type);
    }
    Supplier<Optional<String>> reply =
        owner
            .document()
            .frameCalls()
            .add(
                List.of(owner.id(), requireNonNull(token), command.function, Json.line(arguments)));
    return () ->
        reply
            .get()
            .map(text -> parse(text, type))
            .orElseGet(
                () -> {
                  callableFromParent = false;
                  return start(type, command, arguments).get();
                });
  }

  private Supplier<String> start(Map<String, Object> call) {
    Supplier<JsonObject> answer = cdp.start(CALL, call);
    return () -> Cdp.text(await(answer), "value");
  }

  private FrameCalls frameCalls() {
    if (frameCalls == null || frameCalls.hasLeft()) {
      frameCalls =
          new FrameCalls(
              calls ->
                  start(
                      functionCall(
                          "function (calls) { return this.runInFrames(calls) }",
                          List.of(Map.of("value", calls)),
                          Map.of())));
    }
    return frameCalls;
  }

  private Map<String, Object> commandCall(Command command, Object[] arguments) {
    return functionCall(
        "function (name, json) { return this.run(name, json) }",
        List.of(Map.of("value", command.function), Map.of("value", Json.line(arguments))),
        Map.of("awaitPromise", true, "userGesture", command == Command.OPEN_CHOOSER));
  }

  private static <T> T parse(String reply, Class<T> type) {
    if (reply.isEmpty()) {
      throw new Rejected();
    }
    if (reply.equals(TOO_LONG)) {
      throw new Fault(
          ErrorCodes.LIMIT_EXCEEDED,
          "an answer from the page of at most 32,000,000 characters",
          "a longer one",
          "Name a smaller part of the page.");
    }
    try {
      return Json.MAPPER.readValue(reply, type);
    } catch (JsonProcessingException e) {
      throw Fault.of(new IllegalStateException("unreadable reply"));
    }
  }

  /** The document inside a frame element of this one; empty for an object that shows none. */
  public Optional<PageDocument> child(int elementId) {
    PageDocument child = children.get(elementId);
    if (child == null || child.gone) {
      if (children.size() > MAX_CHILDREN) {
        children.clear();
      }
      String frameId = Cdp.text(describe(elementId), "frameId");
      if (frameId.isEmpty()) {
        return Optional.empty();
      }
      child = tab.frames().enter(cdp, frameId, element(elementId));
      children.put(elementId, child);
    }
    return Optional.of(child);
  }

  /**
   * Makes the matches of a selector in Playwright's own syntax known to the agent. Returns whether
   * any is new.
   */
  public boolean matchWithPlaywright(String selector) {
    call(Command.FORGET_HANDED_OVER);
    tab.frames().handOver(selector, owner == null);
    return call(Command.KEEP_HANDED_OVER, selector).isTrue();
  }

  /** Shows the agent the closed shadow roots that markup declared. Returns whether any was new. */
  public boolean revealClosedRoots() {
    JsonObject hosts =
        invoke(
            "function () { return this.takeUncheckedHosts() }",
            List.of(),
            Map.of(
                "objectGroup",
                SCRATCH,
                "serializationOptions",
                Map.of(
                    "serialization",
                    "deep",
                    "additionalParameters",
                    Map.of("maxNodeDepth", 0, "includeShadowTree", "none"))));
    boolean found = false;
    for (JsonElement host : hosts.getAsJsonObject("deepSerializedValue").getAsJsonArray("value")) {
      JsonObject node = host.getAsJsonObject();
      if (Cdp.text(node, "value", "shadowRoot", "value", "mode").equals("closed")) {
        int backendId =
            Integer.parseInt(Cdp.text(node, "value", "shadowRoot", "value", "backendNodeId"));
        JsonObject root =
            cdp.send(
                "DOM.resolveNode",
                Map.of(
                    "backendNodeId",
                    backendId,
                    "executionContextId",
                    contextId,
                    "objectGroup",
                    SCRATCH));
        found |=
            invoke(
                    "function (root) { return this.adopt(root) }",
                    List.of(Map.of("objectId", Cdp.text(root, "object", "objectId"))),
                    Map.of())
                .get("value")
                .getAsBoolean();
      }
    }
    releaseScratch();
    return found;
  }

  /** Where generated content is drawn, as {left, top, right, bottom} from its element's corner. */
  public List<double[]> pseudoBoxes(int elementId, String pseudo) {
    JsonObject node = describe(elementId);
    var boxes = new ArrayList<double[]>();
    List<double[]> own = quads(node);
    if (own.isEmpty() || !node.has("pseudoElements")) {
      throw new Rejected();
    }
    double left = own.stream().mapToDouble(box -> box[0]).min().orElseThrow();
    double top = own.stream().mapToDouble(box -> box[1]).min().orElseThrow();
    for (JsonElement generated : node.getAsJsonArray("pseudoElements")) {
      if (Cdp.text(generated.getAsJsonObject(), "pseudoType").equals(pseudo)) {
        quads(generated.getAsJsonObject())
            .forEach(
                box ->
                    boxes.add(
                        new double[] {box[0] - left, box[1] - top, box[2] - left, box[3] - top}));
      }
    }
    return boxes;
  }

  private List<double[]> quads(JsonObject node) {
    var boxes = new ArrayList<double[]>();
    for (JsonElement quad :
        cdp.send(
                "DOM.getContentQuads",
                Map.of("backendNodeId", node.get("backendNodeId").getAsInt()))
            .getAsJsonArray("quads")) {
      double[] box = {Double.MAX_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, -Double.MAX_VALUE};
      for (int i = 0; i < 8; i++) {
        double coordinate = quad.getAsJsonArray().get(i).getAsDouble();
        box[i % 2] = Math.min(box[i % 2], coordinate);
        box[i % 2 + 2] = Math.max(box[i % 2 + 2], coordinate);
      }
      boxes.add(box);
    }
    return boxes;
  }

  boolean isGone() {
    return gone;
  }

  private JsonObject describe(int elementId) {
    JsonObject element =
        invoke(
            "function (id) { return this.elementOrNull(id) }",
            List.of(Map.of("value", elementId)),
            Map.of("objectGroup", SCRATCH));
    try {
      return cdp.send("DOM.describeNode", Map.of("objectId", Cdp.text(element, "objectId")))
          .getAsJsonObject("node");
    } finally {
      releaseScratch();
    }
  }

  /** Commands keep their order, so nothing needs to wait for this. */
  private void releaseScratch() {
    var unused = cdp.start("Runtime.releaseObjectGroup", Map.of("objectGroup", SCRATCH));
  }

  private JsonObject invoke(String function, List<?> arguments, Map<String, ?> options) {
    return invoke(functionCall(function, arguments, options));
  }

  private JsonObject invoke(Map<String, Object> call) {
    return await(() -> cdp.send(CALL, call));
  }

  private Map<String, Object> functionCall(
      String function, List<?> arguments, Map<String, ?> options) {
    var params = new HashMap<String, Object>(options);
    params.putAll(
        Map.of("objectId", agentId, "functionDeclaration", function, "arguments", arguments));
    return params;
  }

  private JsonObject await(Supplier<JsonObject> answer) {
    try {
      return valueOf(answer.get());
    } catch (Rejected e) {
      gone = true;
      throw e;
    }
  }

  private static JsonObject valueOf(JsonObject reply) {
    if (reply.has("exceptionDetails")) {
      // The description may quote the page; the class and the place are enough to find the fault.
      Matcher place =
          Pattern.compile("\\n\\s+at ([\\w.]+) \\(<anonymous>")
              .matcher(Cdp.text(reply, "exceptionDetails", "exception", "description"));
      throw new Fault(
          ErrorCodes.INTERNAL,
          "Diwall's page script to run",
          Cdp.text(reply, "exceptionDetails", "exception", "className")
              + (place.find() ? " in " + place.group(1) : ""),
          "Please report this.");
    }
    return reply.getAsJsonObject("result");
  }

  /** Two handles on one document are equal. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PageDocument document && Objects.equals(token, document.token);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(token);
  }

  public boolean hasLostItsTab() {
    return !tab.isOpen();
  }
}
