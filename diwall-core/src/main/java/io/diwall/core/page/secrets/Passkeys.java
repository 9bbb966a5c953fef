package io.diwall.core.page.secrets;

import io.diwall.ErrorCodes;
import io.diwall.VaultEntry;
import io.diwall.core.browser.Authenticator;
import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.Destination;
import io.diwall.core.secrets.NewSecrets;
import io.diwall.core.secrets.PasskeyUse;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a page register or use a passkey during one click. The key goes past the handler. */
public record Passkeys(
    BrowsingContext browser,
    PageText text,
    Guards guards,
    SecretRules rules,
    StepActivity activity) {

  public <T> T during(Supplier<T> click, @Nullable String account, String name) {
    String origin = text.origin(browser.tab().url()).orElse("");
    PasskeyUse use =
        guards
            .newSecrets()
            .passkey(
                rules.newEntry(NewSecrets.entry(origin, account, name)),
                new Destination(origin, Optional.of(text.link().toString()), Optional.empty()));
    T outcome;
    Optional<Authenticator.Ceremony> ceremony;
    Optional<VaultEntry> kept = Optional.empty();
    try {
      try (var authenticator = new Authenticator(browser.tab(), use.held(), use::keep)) {
        guards.credentials().noteTyped(origin);
        outcome = click.get();
        ceremony = authenticator.awaitCeremony();
      } finally {
        // A dialog that follows the passkey can cut the click short.
        kept = use.finish();
        kept.ifPresent(entry -> report(use, entry));
      }
    } catch (Fault fault) {
      throw kept.isEmpty() && activity.hasActed() && fault.is(ErrorCodes.DIALOG_OPEN)
          ? dialogCameFirst()
          : fault;
    }
    if (kept.isEmpty()) {
      throw unused(use, ceremony);
    }
    return outcome;
  }

  private static Fault dialogCameFirst() {
    return new Fault(
        ErrorCodes.NO_EFFECT,
        "the page to register or use a passkey",
        "it opened a dialog first",
        "Dismiss the dialog. Then give its answer in advance, and repeat this step.");
  }

  private void report(PasskeyUse use, VaultEntry kept) {
    CleanText entry = text.own(kept.toString());
    if (use.held().isPresent() && kept.equals(use.entry())) {
      activity.addNote("the page used the passkey %s", entry);
    } else {
      SecretStoring.noteStored(activity, entry);
    }
  }

  private static Fault unused(PasskeyUse use, Optional<Authenticator.Ceremony> ceremony) {
    String found =
        ceremony
            .map(
                ended ->
                    (ended.registers()
                            ? "it asked to register one, and the browser refused"
                            : use.held().isPresent()
                                ? "it asked for another passkey than " + use.entry()
                                : "it asked to sign in, and the vault has no " + use.entry())
                        + ended.errorName().map(name -> " (" + name + ")").orElse(""))
            .orElse("it asked for none");
    return new Fault(
        ErrorCodes.NO_EFFECT,
        "the page to register or use a passkey",
        found,
        "The click was made. A passkey needs a host name, not an IP address, and a site that does"
            + " not demand certified hardware.");
  }
}
