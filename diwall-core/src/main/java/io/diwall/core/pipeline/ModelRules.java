package io.diwall.core.pipeline;

import io.diwall.ErrorCodes;
import io.diwall.Target;
import io.diwall.VaultEntry;
import io.diwall.Watch;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.browser.Element;
import io.diwall.core.browser.PageDocument;
import io.diwall.core.browser.calls.Rejected;
import io.diwall.core.config.Relaxations;
import io.diwall.core.gate.NamedSites;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.ShownSecret;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.secrets.FieldRequirement;
import io.diwall.core.page.secrets.SecretField;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.secrets.PlaintextCheck;
import io.diwall.core.secrets.detection.FormPurpose;
import io.diwall.core.secrets.detection.SensitiveWords;
import io.diwall.core.support.Fault;
import io.diwall.core.support.PlainSelectors;
import io.diwall.internal.ActionSpec;
import io.diwall.internal.Arg;
import io.diwall.internal.Kind;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The rules for a model, all in one place. A page can talk a model into anything, so they must hold
 * for every sequence of steps.
 */
final class ModelRules implements AuthorRules {
  /** The form for which a password was generated in this session. */
  private record FirstUse(FormPurpose purpose, PageDocument document) {}

  /** A field that got a secret while its form named no server. */
  private record Filled(SecretField field, VaultEntry entry) {}

  private final Guards guards;
  private final BrowsingContext browser;
  private final NamedSites sites;
  private final OwnerQuestions questions;
  private final OwnerRules owner;

  /** What the host has put on record as allowed, which is what allows it. */
  private final List<String> relaxations;

  private final Map<VaultEntry, FirstUse> generated = new HashMap<>();
  private final Map<Element, Filled> filled = new HashMap<>();

  /**
   * @param owner the rules that apply where the host has relaxed one of these
   */
  ModelRules(RunContext run, PageServices services, OwnerRules owner) {
    this.guards = run.guards();
    this.browser = services.browser();
    this.sites = run.gate().sites();
    this.questions = new OwnerQuestions(run, services);
    this.relaxations = run.options().relaxations();
    this.owner = owner;
  }

  @Override
  public ActionSpec admit(ActionSpec action) {
    action.texts().forEach(guards.secrets()::noteModelWords);
    if (action.kind() == Kind.EVALUATE && !relaxations.contains(Relaxations.SCRIPTS)) {
      throw new Fault(
          ErrorCodes.SCRIPTS_DISABLED,
          "no script",
          "one from a model, which the host has not allowed",
          "Nothing was done. Read the page instead.");
    } else if (action.is(Arg.DUMMY)) {
      throw PlaintextCheck.refusal("a dummy value, which only the owner can declare");
    }
    action.mapTargets(
        target -> {
          PlainSelectors.require(Specs.of(target));
          return target;
        });
    // A model is shown the labels of a list, and not its values.
    return action.kind() == Kind.FILL
        ? action.with(Arg.LABEL_FIRST, true)
        : action
            .find(Arg.URL)
            .map(url -> action.with(Arg.URL, withoutTextFragment(url)))
            .orElse(action);
  }

  /** A text fragment makes the browser search the page's raw text, and scroll if it finds it. */
  private static String withoutTextFragment(String url) {
    return url.replaceFirst("(?s)(#.*?):\\s*~\\s*:.*", "$1");
  }

  @Override
  public void beforeOpening(String url) {
    String origin = Urls.origin(url);
    if (!sites.wasShown(url)) {
      if (sites.needsYes(origin)) {
        questions.requireYesToOpening(url, origin);
      }
      sites.noteGiven(url.replaceFirst("^\\s*\\w+://[^/?#]*", ""));
    }
  }

  @Override
  public void beforeEntering(String origin, String text) {
    if (sites.needsYes(origin)) {
      questions.requireYesToEntering(origin, text);
    }
    sites.noteGiven(text);
  }

  @Override
  public boolean mayAnswerAhead() {
    return false;
  }

  @Override
  public boolean searchesDownloads() {
    return true;
  }

  /**
   * A token goes into forms of all kinds, unless the model can have it sent on. A password that was
   * just generated goes on into the form that it was made for, to be repeated there.
   */
  @Override
  public void beforeTypingStored(SecretField field, VaultEntry entry) {
    FirstUse first = generated.get(entry);
    if (first != null) {
      boolean sameForm = first.document().equals(field.element().document());
      requireForm(
          field,
          entry,
          purpose ->
              purpose == first.purpose()
                  && (sameForm || purpose == FormPurpose.CHOOSES_A_PASSWORD));
    } else {
      boolean token = FieldRequirement.of(entry) == FieldRequirement.KEY;
      // Any text of a page can be stored as a token, so a stranger may know it.
      boolean asksForOne =
          SensitiveWords.namesAKey(field.label()) || SensitiveWords.namesAKey(field.name());
      requireForm(
          field,
          entry,
          purpose ->
              token
                  && purpose != FormPurpose.NAMES_A_SERVER
                  && (asksForOne || purpose != FormPurpose.CHOOSES_A_PASSWORD));
    }
  }

  /** It is about to be the login password, so it must not have been anywhere else. */
  @Override
  public void beforeTypingReplacement(SecretField field, VaultEntry entry) {
    requireForm(field, entry, purpose -> purpose == FormPurpose.CHOOSES_A_PASSWORD);
  }

  @Override
  public VaultEntry beforeGenerating(SecretField field, VaultEntry named) {
    generated.put(named, new FirstUse(field.purpose().get(), field.element().document()));
    return newEntry(named);
  }

  @Override
  public VaultEntry newEntry(VaultEntry named) {
    return named.fromAgent(true);
  }

  private void requireForm(SecretField field, VaultEntry entry, Predicate<FormPurpose> alsoFits) {
    if (!relaxations.contains(Relaxations.SECRETS_IN_ANY_FIELD)) {
      FormPurpose purpose = field.purpose().get();
      if (purpose != FormPurpose.PROVES_IDENTITY && !alsoFits.test(purpose)) {
        questions.requireYesToPassword(field, entry, purpose);
      }
      if (purpose != FormPurpose.NAMES_A_SERVER) {
        filled.put(field.element(), new Filled(field, entry));
      }
    }
  }

  /**
   * An address can be entered after the secret. Filling stays free, so that it can be taken back.
   */
  @Override
  public void beforeActing(Kind kind) {
    if (!kind.writes() || kind == Kind.FILL || kind.answersADialog()) {
      return;
    }
    for (Filled earlier : List.copyOf(filled.values())) {
      Element element = earlier.field().element();
      if (!element.document().tab().equals(browser.usableTab().orElse(null))) {
        continue;
      }
      try {
        // A sign-in that the page has only hidden has nothing to do with the fields that follow.
        if (element.isVisible() && earlier.field().purpose().get() == FormPurpose.NAMES_A_SERVER) {
          questions.requireYesToPassword(
              earlier.field(), earlier.entry(), FormPurpose.NAMES_A_SERVER);
          filled.remove(element);
        }
      } catch (Rejected gone) {
        filled.remove(element);
      }
    }
  }

  /** A model can cut a secret by any control that a page offers. */
  @Override
  public Watch watchDuring(Kind kind) {
    if (kind == Kind.ASK_OWNER) {
      return Watch.NONE;
    }
    // An editor forgets the lines that it scrolls away, and its caret may stay in one.
    boolean scrolls = kind == Kind.SCROLL || kind == Kind.SCROLL_TO || kind == Kind.HOVER;
    return kind.sendsKeys()
        ? Watch.FIELDS_AND_KEYS
        : kind.writes() || scrolls ? Watch.FIELDS : Watch.NONE;
  }

  @Override
  public void beforeTyping(SecretField field, FieldRequirement requirement) {
    if (relaxations.contains(Relaxations.SECRETS_IN_ANY_FIELD)) {
      owner.beforeTyping(field, requirement);
    } else if (!requirement.isMetBy(field)) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          requirement.wanted,
          field.description().get(),
          "Nothing was typed. This secret goes only into such a field, whatever the page says.");
    }
  }

  /** Whether a password can serve as a seed would tell which characters it has. */
  @Override
  public void beforeUsingAsSeed(VaultEntry entry) {
    if (FieldRequirement.of(entry) != FieldRequirement.KEY) {
      throw new Fault(
          ErrorCodes.SECRETS_ERROR,
          "a TOTP seed",
          entry + ", which is none",
          "Nothing was typed. Call list_secrets.");
    }
  }

  @Override
  public NewSecrets.Stored store(
      ShownSecret shown, Target target, VaultEntry named, Destination from) {
    if (shown.isPiece()) {
      throw new Fault(
          ErrorCodes.ACTION_INVALID,
          target + " to show a whole secret",
          "a piece of one",
          "Nothing was stored. Give the mark of the secret.");
    }
    return shown.storeForModel(guards.newSecrets(), named, from, questions::requireYesToReplacing);
  }

  @Override
  public boolean mayLearnOfHiddenText() {
    return false;
  }

  @Override
  public boolean awaitsContent() {
    return true;
  }
}
