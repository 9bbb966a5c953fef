package io.diwall.core.guard.page;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.PageReply;
import io.diwall.core.guard.Guards;
import io.diwall.core.secrets.TypedLogins;
import io.diwall.core.support.Fault;
import io.diwall.core.text.RawText;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows what an owner types during a take-over, so that its secrets can be hidden. A field is
 * read before each input, and its new value is worked out here: a page may leave at the last digit.
 */
public final class OwnersTyping {
  private static final int MAX_FRAMES = 16;

  /** Too common a word to hide a field by, but what a person is called in for. */
  private static final Pattern CODE = Pattern.compile("(?i)code");

  private static final Pattern NO_SECRET_CODE = Pattern.compile("(?i)zip|post|country|area|bar");

  private final BrowsingContext browser;
  private final PageScanner scanner;
  private final Guards guards;
  private final TypedLogins typed;

  /** The field that is being typed in. It is null for keys that go where nothing can be read. */
  private @Nullable Element field;

  private TypedLogins.Role role = TypedLogins.Role.OTHER;
  private String origin = "";
  private String value = "";
  private boolean inBoxes;
  private final Set<Element> boxes = new HashSet<>();
  private String attempt = "";

  public OwnersTyping(
      BrowsingContext browser, PageScanner scanner, Guards guards, TypedLogins typed) {
    this.browser = browser;
    this.scanner = scanner;
    this.guards = guards;
    this.typed = typed;
  }

  /**
   * Comes before text is sent.
   *
   * @param secret whether the owner says that it is one
   */
  public void beforeText(String text, boolean secret) {
    if (Fault.caught(() -> noteText(focused(), text, secret)).isPresent()) {
      // Text for a field that cannot be judged counts as a secret.
      moveTo(null, false);
      role = TypedLogins.Role.SECRET;
      value += text;
    }
  }

  private void noteText(Focus focus, String text, boolean secret) {
    JsonNode facts = focus.facts().open();
    boolean box = facts.path("box").asBoolean();
    boolean readable = facts.has("value") && !box;
    moveTo(readable ? focus.element() : null, box);
    origin = facts.path("origin").asText();
    TypedLogins.Role judged = box ? TypedLogins.Role.SECRET : roleOf(focus.facts());
    role = role.or(judged).or(secret ? TypedLogins.Role.SECRET : TypedLogins.Role.OTHER);
    if (box) {
      noteAttempt(focus.element(), text);
    }
    if (!readable) {
      value += text;
      return;
    }
    String before = facts.path("value").asText();
    int start = Math.min(facts.path("start").asInt(before.length()), before.length());
    int end = Math.min(facts.path("end").asInt(before.length()), before.length());
    if (start == 0 && end == before.length()) {
      // A second try takes the place of the first, which may have been sent.
      typed.add(origin, role, value);
    }
    int limit = facts.path("maxlength").asInt(0);
    int room = limit > 0 ? Math.max(0, limit - before.length() + end - start) : text.length();
    value =
        before.substring(0, start)
            + text.substring(0, Math.min(room, text.length()))
            + before.substring(end);
  }

  /** A box that is typed in again starts a second code, unless the focus was only slow to move. */
  private void noteAttempt(Element box, String text) {
    if (!boxes.add(box)) {
      typed.add(origin, role, attempt);
      attempt = "";
      boxes.retainAll(Set.of(box));
    }
    attempt += text;
  }

  private TypedLogins.Role roleOf(PageReply field) {
    JsonNode facts = field.open();
    String type = facts.path("type").asText();
    String words =
        String.join(
            " ",
            facts.path("label").asText(),
            facts.path("name").asText(),
            facts.path("placeholder").asText());
    boolean code = CODE.matcher(words).find() && !NO_SECRET_CODE.matcher(words).find();
    boolean oneTime = code || facts.path("autocomplete").asText().contains("one-time-code");
    if (!facts.has("value")) {
      return TypedLogins.Role.OTHER;
    } else if (facts.path("secret").asBoolean() && !oneTime) {
      return TypedLogins.Role.PASSWORD;
    } else if (scanner.isSensitive(field) || (code && !type.equals("textarea"))) {
      return TypedLogins.Role.SECRET;
    }
    return type.matches("text|email|tel") ? TypedLogins.Role.NAME : TypedLogins.Role.OTHER;
  }

  /** Comes before a key that is no text. */
  public void beforeKey(String key) {
    if (field == null && key.equals("Backspace")) {
      value = value.substring(0, Math.max(0, value.length() - 1));
    } else if (key.endsWith("Enter")) {
      beforeLeaving();
    }
  }

  /** Comes after such a key, which may have deleted something, or undone that. */
  public void afterKey() {
    value = held().orElse(value);
  }

  private Optional<String> held() {
    try {
      return Optional.ofNullable(field)
          .map(edited -> edited.call(Command.TYPED_FIELD).open().path("value").asText())
          .filter(now -> !now.isEmpty());
    } catch (Fault gone) {
      return Optional.empty();
    }
  }

  /** Comes before whatever may send the field. */
  public void beforeLeaving() {
    typed.add(origin, role, value);
    // A page may have reworded what was typed, as it does a card's number.
    if (role.isSecret()) {
      held().ifPresent(now -> typed.add(origin, TypedLogins.Role.SECRET, now));
    }
  }

  public void beforeAnswering(RawText prompt, String answer, boolean secret) {
    if (secret
        || guards.text().asksForASecret().test(prompt)
        || CODE.matcher(prompt.open()).find()) {
      typed.add(
          guards.text().origin(browser.tab().loading().url()).orElse(""),
          TypedLogins.Role.SECRET,
          answer);
    }
  }

  /** Notes the last field without asking the page, which may be gone. */
  public void finish() {
    typed.add(origin, TypedLogins.Role.SECRET, attempt);
    attempt = "";
    boxes.clear();
    typed.add(origin, role, value);
  }

  private void moveTo(@Nullable Element next, boolean box) {
    if (!Objects.equals(field, next) || box != inBoxes) {
      finish();
      field = next;
      inBoxes = box;
      role = TypedLogins.Role.OTHER;
      value = "";
    }
  }

  private record Focus(Element element, PageReply facts) {}

  private Focus focused() {
    PageDocument document = browser.tab().frames().main();
    for (int depth = 0; ; depth++) {
      PageReply facts = document.call(Command.TYPED_FIELD, 0);
      Element element = document.element(facts.get("element"));
      Optional<PageDocument> inner =
          facts.is("frame") && depth < MAX_FRAMES ? document.child(element.id()) : Optional.empty();
      if (inner.isEmpty()) {
        return new Focus(element, facts);
      }
      document = inner.get();
    }
  }
}
