package io.diwall.core.page.secrets;

import io.diwall.core.browser.BrowsingContext;
import io.diwall.core.guard.Guards;
import io.diwall.internal.Urls;

/** Answers an origin's HTTP challenges from the vault, from one step on. */
public record HttpLogins(BrowsingContext browser, Guards guards) {
  public void offerTo(String url) {
    String origin = Urls.origin(url);
    browser.traffic().answerChallenges(guards.credentials().httpLogin(origin));
    guards.credentials().noteLogin(origin);
  }
}
