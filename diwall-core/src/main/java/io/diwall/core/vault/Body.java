package io.diwall.core.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Secret;
import io.diwall.VaultEntry;
import io.diwall.core.support.Json;
import io.diwall.core.wire.stored.EntryJson;
import io.diwall.core.wire.stored.VaultVersion1;
import io.diwall.internal.Specs;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/**
 * What a vault file encrypts, and its JSON. docs/reference/vault-format.md has the layout.
 *
 * @param loginKey the key of saved logins: random and kept here, to outlast a passphrase change
 */
record Body(String loginKey, Contents contents) {
  static Body parse(byte[] clear, int version) throws IOException {
    JsonNode json = Json.MAPPER.readTree(clear);
    var slots = new ArrayList<Slot>();
    if (version == 1) {
      VaultVersion1 old = VaultVersion1.read(json);
      old.values()
          .forEach((entry, value) -> slots.add(new Slot(entry, new Held.Value(value), List.of())));
      return new Body(old.loginKey(), respelled(slots));
    }
    json.path("entries").forEach(slot -> slots.add(slot(slot)));
    return new Body(json.path("login_key").asText(), respelled(slots));
  }

  /** Writes each origin as a browser does. Two spellings of one origin each keep their value. */
  private static Contents respelled(List<Slot> slots) {
    var contents = new Contents();
    var taken = new HashSet<VaultEntry>();
    slots.forEach(slot -> taken.add(slot.entry()));
    for (Slot slot : slots) {
      VaultEntry entry = EntryJson.respelled(slot.entry());
      contents.set(taken.add(entry) ? new Slot(entry, slot.held(), slot.history()) : slot);
    }
    return contents;
  }

  byte[] toBytes() {
    ObjectNode json = Json.object().put("login_key", loginKey);
    ArrayNode entries = json.putArray("entries");
    contents.slots().forEach(slot -> write(slot, entries.addObject()));
    return Json.bytes(json);
  }

  private static Slot slot(JsonNode json) {
    VaultEntry named =
        VaultEntry.of("http://localhost", json.path("name").asText()).ofKind(kind(json));
    // An origin that came from an older release may be one that is refused now.
    VaultEntry entry =
        Specs.entry(
            new Specs.StoredEntry(
                json.has("account") ? named.forAccount(json.path("account").asText()) : named,
                json.path("origin").asText()));
    var history = new ArrayList<Slot.Earlier>();
    for (JsonNode earlier : json.path("history")) {
      history.add(
          new Slot.Earlier(
              kind(earlier), held(earlier), Instant.parse(earlier.path("until").asText())));
    }
    return new Slot(
        entry.withDestinations(texts(json.path("destinations"))).fromAgent(json.has("fromAgent")),
        json.has("value") || json.has("link") ? held(json) : null,
        history);
  }

  private static VaultEntry.Kind kind(JsonNode json) {
    return VaultEntry.Kind.valueOf(json.path("kind").asText().toUpperCase(Locale.ROOT));
  }

  private static Held held(JsonNode json) {
    return json.has("link")
        ? new Held.Link(texts(json.path("link")))
        : new Held.Value(Secret.copyOf(json.path("value").asText().toCharArray()));
  }

  private static List<String> texts(JsonNode array) {
    var texts = new ArrayList<String>();
    array.forEach(text -> texts.add(text.asText()));
    return List.copyOf(texts);
  }

  private static void write(Slot slot, ObjectNode json) {
    VaultEntry entry = slot.entry();
    json.put("origin", entry.origin());
    entry.account().ifPresent(account -> json.put("account", account));
    json.put("name", entry.name()).put("kind", name(entry.kind()));
    if (slot.held() != null) {
      write(slot.held(), json);
    }
    if (entry.isFromAgent()) {
      json.put("fromAgent", true);
    }
    entry.destinations().forEach(origin -> json.withArray("destinations").add(origin));
    for (Slot.Earlier earlier : slot.history()) {
      write(
          earlier.held(),
          json.withArray("history")
              .addObject()
              .put("until", earlier.until().toString())
              .put("kind", name(earlier.kind())));
    }
  }

  private static void write(Held held, ObjectNode json) {
    if (held instanceof Held.Link link) {
      link.command().forEach(json.putArray("link")::add);
    } else if (held instanceof Held.Value value) {
      json.put("value", Contents.reveal(value.secret()));
    }
  }

  private static String name(VaultEntry.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
