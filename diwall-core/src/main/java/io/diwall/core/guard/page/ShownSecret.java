package io.diwall.core.guard.page;

import io.diwall.VaultEntry;
import io.diwall.core.browser.Command;
import io.diwall.core.browser.Element;
import io.diwall.core.observe.PageNode;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.secrets.detection.Placeholders;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** A value on its way from a page to the vault, which no step reads. */
public final class ShownSecret {
  /**
   * What pages show in a secret's place, such as "Generating...", "None yet" or {@code ghp_••••}.
   */
  private static final Pattern STAND_IN =
      Pattern.compile(
          "(?isu).*([•●·*]{4}|…|\\.{3}).*|[^\\p{L}\\p{N}]{1,3}|n/a|(loading|generating|creating|please"
              + " wait|pending|none|no|not|hidden|chargement|aucune?|cargando|wird|keine?)("
              + " \\p{L}+){0,3}[.!]?");

  private static final int SHORTEST_WHOLE = 6;

  private final String value;
  private final boolean hidden;
  private final boolean piece;

  private ShownSecret(String value, boolean hidden, boolean piece) {
    this.value = value.strip();
    this.hidden = hidden;
    this.piece = piece;
  }

  /**
   * What an element stands for in a look that includes it: a hidden value, or all that it shows.
   */
  public static ShownSecret at(Element element, PageSnapshot look) {
    List<HiddenValue> values = look.scans.all().flatMap(frame -> frame.values.stream()).toList();
    if (!element.equals(element.whole())) {
      return new ShownSecret(
          values.stream()
              .filter(value -> value.mark().equals(element))
              .map(HiddenValue::content)
              .findFirst()
              .orElse(""),
          true,
          false);
    }
    String shown = element.call(Command.STORABLE).text().open().strip();
    Optional<PageNode> node = look.view().nodeOf(element);
    List<HiddenValue> inside = values.stream().filter(value -> value.liesIn(element)).toList();
    List<String> contents =
        inside.stream()
            .filter(value -> shown.isEmpty() || value.form() != HiddenValue.Form.QR_CODE)
            .map(HiddenValue::content)
            .distinct()
            .toList();
    boolean field = node.filter(own -> own.field).isPresent();
    if (!field && contents.size() == 1 && isAllThatMatters(contents.get(0), shown)) {
      return new ShownSecret(contents.get(0), true, false);
    }
    List<RawNode> fields =
        look.scans
            .all()
            .filter(frame -> frame.document.equals(element.document()))
            .flatMap(frame -> frame.first().nodes.stream())
            .filter(raw -> raw.secretField && raw.text.strip().equals(shown))
            .toList();
    boolean hidden =
        !inside.isEmpty()
            || !fields.isEmpty()
            || node.filter(own -> own.sensitive || own.content().contains(Placeholders.SECRET))
                .isPresent();
    boolean piece = contents.stream().anyMatch(content -> !bare(shown).contains(bare(content)));
    return new ShownSecret(shown, hidden, hidden && (piece || shown.length() < SHORTEST_WHOLE));
  }

  /** Whether the rest of what is shown is prose or numbering, as in "Or enter the secret: …". */
  private static boolean isAllThatMatters(String secret, String shown) {
    String rest = secret.lines().reduce(shown, (left, line) -> left.replace(line, " "));
    return bare(secret).contains(bare(shown))
        || (!rest.equals(shown)
            && shown.chars().anyMatch(Character::isWhitespace)
            && !rest.contains("=")
            && SecretLearner.generatedWords(rest).findAny().isEmpty());
  }

  private static String bare(String text) {
    return text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
  }

  public boolean isEmpty() {
    return value.isEmpty();
  }

  public boolean isStandIn() {
    return STAND_IN.matcher(value).matches();
  }

  /** Whether it is only a part of something hidden, such as one box of a code. */
  public boolean isPiece() {
    return piece;
  }

  public NewSecrets.Stored storeIn(NewSecrets vault, VaultEntry entry, Destination from) {
    return vault.store(entry, value, from);
  }

  public NewSecrets.Stored storeForModel(
      NewSecrets vault,
      VaultEntry entry,
      Destination from,
      BiConsumer<VaultEntry, String> askOwner) {
    return vault.storeForModel(entry, value, hidden, from, askOwner);
  }
}
