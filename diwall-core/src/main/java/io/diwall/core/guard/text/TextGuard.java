package io.diwall.core.guard.text;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Sanitiser;
import io.diwall.core.browser.PageReply;
import io.diwall.core.config.Settings;
import io.diwall.core.secrets.detection.Placeholders;
import io.diwall.core.secrets.detection.SensitiveWords;
import io.diwall.core.secrets.detection.Span;
import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.SecretSearch;
import io.diwall.core.secrets.known.StrictSanitiser;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import io.diwall.internal.Urls;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The one way out for a context's text: the strict sanitiser, then the host's. */
public final class TextGuard {
  private static final int MAX_MESSAGE = 500;
  private static final int MAX_HIDDEN = 5_000;

  private final KnownSecrets secrets;
  private final StrictSanitiser strict;
  private final Settings.Guards settings;

  /**
   * What hidden elements have shown. A title, dialog or script may repeat it without its element.
   */
  private final SecretSearch hiddenTexts = new SecretSearch();

  private int failures;

  public TextGuard(KnownSecrets secrets, Settings.Guards settings) {
    this.secrets = secrets;
    this.strict = new StrictSanitiser(secrets);
    this.settings = settings;
  }

  /** Words of a page. */
  public CleanText text(RawText raw) {
    return own(lessHidden(raw.open()));
  }

  /** Words of a step, a scenario or a host, and what has been made of them. */
  public CleanText own(String words) {
    return vouch(words.isEmpty() ? words : byHost(strict.pageText(words)));
  }

  /**
   * An attribute's value. That of a sensitive field, or of a name that says secret, is withheld.
   */
  public CleanText attribute(String name, RawText raw, boolean ofHiddenElement) {
    boolean content = name.matches("(?i)value|title|alt|content|href|src|aria-(label|value.*)");
    return (ofHiddenElement && content) || secrets.words().isSensitive(name)
        ? CleanText.of(Placeholders.SECRET)
        : text(raw);
  }

  /** Whether text can go into a file as it is, and be found again. */
  public Optional<String> ifHarmless(RawText raw) {
    return Optional.of(raw.open()).filter(text(raw).toString()::equals);
  }

  /**
   * A download's name, in which the browser has replaced some signs of a secret and kept others.
   */
  public CleanText fileName(RawText raw) {
    String name = raw.open();
    return own(lessHidden(withHidden(name, secrets.findKnown(name.replaceAll("[!-~&&\\W]", "_")))));
  }

  /** A script or console error. */
  public CleanText message(RawText raw) {
    String text = lessHidden(raw.open());
    return vouch(
        Texts.cut(
            byHost(settings.valueFilter() ? strict.sanitise(text) : strict.vaultValuesOnly(text)),
            MAX_MESSAGE));
  }

  /** The same for words that a host has derived from a page. */
  public CleanText ownMessage(String words) {
    return message(new RawText(words));
  }

  /**
   * A URL for results and the journal. It is cleaned whole first: a secret may hold a question
   * mark.
   */
  public CleanText url(RawText raw) {
    String url = raw.open();
    return vouch(
        Texts.cut(
            byHost(
                settings.valueFilter()
                    ? Urls.withRoute(strict.link(url))
                    : strict.vaultValuesOnly(url)),
            2_000));
  }

  /** A URL with its harmless parameters. */
  public CleanText link(RawText raw) {
    return vouch(byHost(strict.link(raw.open())));
  }

  /**
   * The web origin of a URL, to look up in a vault or an allow-list. It is cleaned like own words
   * if it is shown.
   */
  public Optional<String> origin(RawText url) {
    return Urls.findOrigin(url.open());
  }

  /** A scenario's own text, for a file that must replay: only vault values are taken out. */
  public CleanText literal(String words) {
    return vouch(strict.vaultValuesOnly(words));
  }

  /** A URL for a file that must replay: a parameter that may be secret is dropped whole. */
  public CleanText replayableLink(RawText raw) {
    return vouch(
        strict
            .link(raw.open())
            .replaceAll("(?<=[?&#])[^=&#?]*=[^&#]*" + Placeholders.PARAMETER + "[^&#]*&?", "")
            .replaceFirst("[?&#]+$", ""));
  }

  /** What a script returned. */
  public JsonNode value(PageReply raw) {
    return value(raw.open());
  }

  public JsonNode value(JsonNode raw) {
    return new ScriptValues(this, secrets, strict, settings.valueFilter()).clean(raw, 0, false);
  }

  /**
   * Judges the message of a prompt. The judge shares nothing, so the browser's thread can use it.
   */
  public Predicate<RawText> asksForASecret() {
    var words = new SensitiveWords(settings.sensitiveWords());
    return message -> words.isSensitive(message.open());
  }

  /** Whether a field holds what was just typed there, which tells nothing new about it. */
  public boolean holds(RawText held, String typed) {
    return held.open().equals(typed.replaceAll("\r\n?", "\n"));
  }

  /** How many texts have been withheld because a sanitiser failed. */
  public int failures() {
    return failures;
  }

  public int redactions() {
    return strict.redactions();
  }

  public void noteHidden(String raw) {
    String words = Texts.squeeze(raw);
    if (words.length() >= 3 && hiddenTexts.size() < MAX_HIDDEN) {
      hiddenTexts.add(words, false);
    }
  }

  public String lessHidden(String raw) {
    if (hiddenTexts.size() == 0) {
      return raw;
    }
    List<Span> spans = hiddenTexts.find(raw);
    if (!spans.isEmpty()) {
      // Replacing a hidden word first could break up a secret that holds it.
      spans.addAll(secrets.findAll(raw));
    }
    return withHidden(raw, spans);
  }

  /** A page's text in which the masker has already found what to hide. */
  public String withHidden(String raw, List<Span> spans) {
    return strict.replace(raw, spans, Placeholders.SECRET);
  }

  /** Runs the host's sanitisers alone. If one fails, the text is withheld. */
  public String byHost(String text) {
    String cleaned = text;
    try {
      for (Sanitiser sanitiser : settings.sanitisers()) {
        cleaned = requireNonNull(sanitiser.sanitise(cleaned));
      }
      return cleaned;
    } catch (RuntimeException | StackOverflowError | AssertionError e) {
      failures++;
      return Placeholders.WITHHELD;
    }
  }

  public boolean hasHostSanitisers() {
    return !settings.sanitisers().isEmpty();
  }

  private static CleanText vouch(String cleaned) {
    return CleanText.vouch(cleaned);
  }
}
