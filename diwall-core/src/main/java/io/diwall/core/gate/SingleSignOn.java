package io.diwall.core.gate;

import io.diwall.core.browser.network.RequestJudge.Purpose;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.support.Sites;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the application that a session's first login was for, when it took place at an
 * identity provider. Thread-safe.
 *
 * <p>That is the site which sent the browser to the provider, if the provider sends it straight
 * back in answer to a form. A link that a model follows from there is no such answer.
 */
final class SingleSignOn {
  private final Credentials credentials;
  private String lastSite = "";
  private String siteBefore = "";
  private @Nullable GatedStep postedToProvider;
  private int typingsSent;
  private boolean over;

  SingleSignOn(Credentials credentials) {
    this.credentials = credentials;
  }

  /** Takes a request that has passed. Returns whether it is the return to the application. */
  synchronized boolean returnsToApplication(
      String origin, boolean writes, Purpose purpose, @Nullable GatedStep step) {

    if (over || (!writes && purpose != Purpose.PAGE)) {
      return false;
    } else if (credentials.typedAt().isEmpty()) {
      if (purpose == Purpose.PAGE && !Sites.isSame(lastSite, origin)) {
        siteBefore = lastSite;
        lastSite = origin;
      }
      return false;
    } else if (isProvider(origin)) {
      // A script's write is a form's only up to the click that sends a secret. Later ones count
      // clicks.
      boolean byScript = purpose == Purpose.CALL && writes && credentials.typings() > typingsSent;
      if (byScript || (writes && purpose == Purpose.PAGE)) {
        postedToProvider = step;
      }
      if (purpose == Purpose.PAGE || (byScript && step != null && step.activates())) {
        typingsSent = credentials.typings();
      }
      return false;
    } else if (purpose != Purpose.PAGE) {
      return false;
    }
    over = true;
    // A pop-up's first page is not known as a page yet.
    String application = isProvider(lastSite) ? siteBefore : lastSite;
    return step != null
        && step.equals(postedToProvider)
        && Sites.isSame(application, origin)
        // Any site can have a model make a passkey or a password for it.
        && credentials.typedAt().stream().allMatch(credentials::ownerKeepsEntriesFor);
  }

  private boolean isProvider(String origin) {
    return credentials.typedAt().stream().anyMatch(login -> Sites.isSame(login, origin));
  }
}
