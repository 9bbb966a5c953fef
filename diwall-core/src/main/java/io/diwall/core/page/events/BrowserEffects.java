package io.diwall.core.page.events;

import com.google.errorprone.annotations.CompileTimeConstant;
import io.diwall.Effect;
import io.diwall.EffectTypes;
import io.diwall.core.browser.BrowserEvent;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.PendingDownload;
import io.diwall.core.browser.Tab;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gathers what the browser did meanwhile, for the next step to report: dialogs, tabs and downloads.
 */
public final class BrowserEffects {
  private static final int MAX_EFFECTS = 20;

  private record Pending(String type, Supplier<CleanText> words, Optional<Path> file) {}

  private final BrowsingContext browser;
  private final PageText text;

  /** Worded only when they are reported, once the page's secrets are known. */
  private final List<Pending> pending = new ArrayList<>();

  private final List<PendingDownload> downloads = new ArrayList<>();
  private final List<CleanText> loadNotes = new ArrayList<>();
  private final Set<String> hits = new HashSet<>();
  private final Map<RawText, Pending> waitingDialogs = new HashMap<>();
  private final Set<Tab> own = new HashSet<>();

  private List<CleanText> arrival = List.of();

  public BrowserEffects(BrowsingContext browser, PageText text) {
    this.browser = browser;
    this.text = text;
  }

  /** Takes in what has happened so far, and moves to a tab that a page has opened. */
  public void takeIn() {
    for (BrowserEvent event : browser.takeEvents()) {
      if (event instanceof BrowserEvent.DialogOpened dialog) {
        noteDialog(dialog);
      } else if (event instanceof BrowserEvent.TabOpened opened) {
        follow(opened.tab());
      } else if (event instanceof BrowserEvent.TabClosed closed) {
        CleanText number = CleanText.of(closed.number());
        add(
            EffectTypes.TAB_CLOSED,
            () ->
                browser
                    .tabs()
                    .currentIfAny()
                    .map(
                        tab ->
                            CleanText.of(
                                "tab %s closed; now in tab %s", number, CleanText.of(tab.number())))
                    .orElse(CleanText.of("tab %s closed", number)));
      } else if (event instanceof BrowserEvent.DownloadStarted download) {
        downloads.add(download.download());
      } else if (event instanceof BrowserEvent.PasskeyAsked asked) {
        add(
            EffectTypes.NOTE,
            () ->
                CleanText.of(
                    "the page asked %s a passkey, and got none: name one in the click that leads to"
                        + " this",
                    CleanText.of(asked.registers() ? "to register" : "for")));
      } else if (event instanceof BrowserEvent.Blocked blocked) {
        add(
            EffectTypes.BLOCKED,
            () ->
                CleanText.of(
                    "the allow-list stopped a request to %s",
                    text.text(blocked.origin()).quoted(100)));
      }
    }
    own.removeIf(tab -> !tab.isOpen());
  }

  /** One that was answered before anybody was told of it is not also said to wait. */
  private void noteDialog(BrowserEvent.DialogOpened dialog) {
    pending.remove(waitingDialogs.remove(dialog.message()));
    var effect =
        new Pending(
            EffectTypes.DIALOG,
            () ->
                CleanText.of(
                    "%s dialog %s %s",
                    text.own(dialog.type()),
                    text.text(dialog.message()).quoted(300),
                    dialog.outcome()),
            Optional.empty());
    add(effect);
    if (dialog.waits()) {
      waitingDialogs.put(dialog.message(), effect);
    }
  }

  private void follow(Tab tab) {
    if (!own.contains(tab)) {
      browser.tabs().switchTo(tab);
    }
    add(
        EffectTypes.NEW_TAB,
        () ->
            CleanText.of(
                browser.tabs().currentIfAny().equals(Optional.of(tab))
                    ? "tab %s opened and is now the current one"
                    : "tab %s opened",
                CleanText.of(tab.number())));
  }

  /** A tab that a step works in is not one that a page has opened. */
  void claim(Tab tab) {
    own.add(tab);
  }

  boolean hasDownloads() {
    return !downloads.isEmpty();
  }

  Optional<PendingDownload> takeDownload() {
    return downloads.isEmpty() ? Optional.empty() : Optional.of(downloads.remove(0));
  }

  /** For what a step must report, however much else the page did. */
  public void addWhateverTheCount(String type, CleanText words, Optional<Path> file) {
    pending.add(new Pending(type, () -> words, file));
  }

  public boolean hasNews() {
    return !pending.isEmpty() || !loadNotes.isEmpty();
  }

  /** Loading the first page is no step's effect. Returns what was noted of how it arrived. */
  public List<CleanText> endArrival() {
    pending.removeIf(effect -> effect.type().equals(EffectTypes.NAVIGATION));
    arrival = List.copyOf(loadNotes);
    loadNotes.clear();
    return arrival;
  }

  /** The same, for the observation that follows, and for no later one. */
  public List<CleanText> takeArrival() {
    List<CleanText> notes = arrival;
    arrival = List.of();
    return notes;
  }

  /** Words and hands over the effects gathered since the last call. */
  public List<Effect> report() {
    loadNotes.forEach(note -> addWhateverTheCount(EffectTypes.NOTE, note, Optional.empty()));
    loadNotes.clear();
    arrival = List.of();
    List<Effect> effects =
        pending.stream()
            .<Effect>map(
                effect -> new StepEffect(effect.type(), effect.words().get(), effect.file()))
            .distinct()
            .toList();
    pending.clear();
    hits.clear();
    waitingDialogs.clear();
    return effects;
  }

  /** What a target matched, when it is not just what the target says. A retry says it only once. */
  public void noteHit(String cleanedWords) {
    if (hits.add(cleanedWords)) {
      add(EffectTypes.HIT, () -> CleanText.of("the target matched %s", text.own(cleanedWords)));
    }
  }

  void noteOfLoad(@CompileTimeConstant String words) {
    loadNotes.add(CleanText.of(words));
  }

  void note(@CompileTimeConstant String words) {
    add(EffectTypes.NOTE, () -> CleanText.of(words));
  }

  void add(String type, Supplier<CleanText> words) {
    add(new Pending(type, words, Optional.empty()));
  }

  private void add(Pending effect) {
    if (pending.size() < MAX_EFFECTS || effect.type().equals(EffectTypes.NAVIGATION)) {
      pending.add(effect);
    }
  }
}
