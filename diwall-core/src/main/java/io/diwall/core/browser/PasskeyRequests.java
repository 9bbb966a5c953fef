package io.diwall.core.browser;

import java.util.Optional;

/** Follows what passkeys.js tells of the pages' requests for a passkey. */
final class PasskeyRequests {
  private final BrowsingContext browsing;
  private volatile boolean expected;
  private volatile Optional<Authenticator.Ceremony> ended = Optional.empty();

  PasskeyRequests(BrowsingContext browsing) {
    this.browsing = browsing;
  }

  void beginStep() {
    ended = Optional.empty();
    expected = true;
  }

  void endStep() {
    expected = false;
  }

  Optional<Authenticator.Ceremony> ended() {
    return ended;
  }

  /** Takes a line of the console. No page knows the channel that these start with. */
  void hear(String line) {
    String[] words = line.split(" ", 4);
    if (words.length != 3 || !words[0].equals(browsing.channel + ":passkey")) {
      return;
    }
    boolean registers = words[1].equals("create");
    if (words[2].equals("asked")) {
      if (!expected) {
        browsing.note(new BrowserEvent.PasskeyAsked(registers));
      }
    } else if (!words[2].equals("AbortError") && ended.isEmpty()) {
      ended =
          Optional.of(
              new Authenticator.Ceremony(
                  registers,
                  Optional.of(words[2]).filter(word -> word.matches("[A-Za-z]{1,20}Error"))));
    }
  }
}
