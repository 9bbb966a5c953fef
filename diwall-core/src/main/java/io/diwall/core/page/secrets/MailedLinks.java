package io.diwall.core.page.secrets;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.guard.Guards;
import io.diwall.core.guard.page.PageText;
import io.diwall.core.page.events.StepActivity;
import io.diwall.core.secrets.Credentials;
import io.diwall.core.secrets.Destination;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens a sign-in link from a site's mail. The link goes past the handler. */
public record MailedLinks(
    BrowsingContext browser,
    PageText text,
    Guards guards,
    StepActivity activity,
    Duration usualTimeout) {

  public void open(@Nullable String account, String name, Duration patience) {
    browser.renewDeadline(usualTimeout);
    browser.tab().requireUsable();
    String origin = text.origin(browser.tab().url()).orElse("");
    Credentials credentials = guards.credentials();
    String link =
        credentials.mailedLink(
            credentials.entry(origin, account, name),
            new Destination(origin, Optional.of(text.link().toString()), Optional.empty()),
            patience);
    browser.renewDeadline(usualTimeout);
    browser.allowList().require(link);
    credentials.noteTyped(origin);
    activity.markActed();
    browser.tab().navigate(link);
  }
}
