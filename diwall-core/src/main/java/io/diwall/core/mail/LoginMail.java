package io.diwall.core.mail;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.core.vault.Mailbox;
import io.diwall.internal.Urls;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;

/**
 * The codes and sign-in links that are mailed during one session. Each message is used once, and no
 * failure quotes one. Not thread-safe.
 */
public final class LoginMail {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final Set<String> used = new HashSet<>();

  /** Only what has arrived from {@code since} on counts. */
  public Secret awaitCode(Mailbox mailbox, Instant since, Duration patience) {
    return await(mailbox, since, patience, "code", LoginMail::code);
  }

  /** The predicate says whether an origin is on the entry's site. */
  public Secret awaitLink(
      Mailbox mailbox, Predicate<String> onSite, Instant since, Duration patience) {
    return await(mailbox, since, patience, "sign-in link", letter -> link(letter, onSite));
  }

  private static Optional<String> code(Letter letter) {
    Set<String> codes = Candidates.codes(letter);
    if (codes.size() > 1) {
      throw refused(
          "The message has "
              + codes.size()
              + " possible codes, and a wrong one could lock the account. Ask the owner to finish"
              + " this login.");
    }
    return codes.stream().findFirst();
  }

  private static Optional<String> link(Letter letter, Predicate<String> onSite) {
    List<String> all = Candidates.links(letter);
    List<String> own =
        all.stream().filter(url -> Urls.findOrigin(url).filter(onSite).isPresent()).toList();
    if (own.size() > 1) {
      throw refused(
          "The message has "
              + own.size()
              + " possible sign-in links. Ask the owner to finish this login.");
    } else if (own.isEmpty() && !all.isEmpty()) {
      throw refused(
          "The message's link leads to another site than the entry's, and was not opened. Ask the"
              + " owner to finish this login.");
    }
    return own.stream().findFirst();
  }

  private Secret await(
      Mailbox mailbox,
      Instant since,
      Duration patience,
      String what,
      Function<Letter, Optional<String>> find) {
    long end = System.nanoTime() + patience.toNanos();
    try (var inbox = new Inbox(mailbox, (SSLSocketFactory) SSLSocketFactory.getDefault())) {
      while (true) {
        Inbox.Look look = inbox.look(since);
        // A site that sends a code again has cancelled those before it.
        List<Letter> fresh =
            look.letters().stream().takeWhile(letter -> !used.contains(letter.id())).toList();
        for (Letter letter : fresh) {
          Optional<String> found = find.apply(letter);
          if (found.isPresent()) {
            used.add(letter.id());
            return Secret.copyOf(found.get().toCharArray());
          }
        }
        long left = end - System.nanoTime();
        if (left <= 0) {
          throw refused(
              "No "
                  + what
                  + " came from "
                  + mailbox.sender()
                  + " within "
                  + patience.toSeconds()
                  + " s. "
                  + why(look, !fresh.isEmpty(), what));
        }
        Thread.sleep(Math.min(PAUSE.toMillis(), left / 1_000_000 + 1));
      }
    } catch (NoClassDefFoundError e) {
      throw new DiwallException(
          ErrorCodes.DEPENDENCY_MISSING,
          "Reading mail needs org.eclipse.angus:angus-mail and org.jsoup:jsoup. Add them to the"
              + " class path.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DiwallException(ErrorCodes.INTERRUPTED, "Waiting for mail was interrupted.");
    }
  }

  private static String why(Inbox.Look look, boolean hasFresh, String what) {
    if (hasFresh) {
      return "Its new message has no "
          + what
          + " that Diwall can recognise. Ask the owner to finish this login.";
    }
    return (look.hasOtherSenders()
            ? "New mail from another sender was refused: the owner may have to correct the entry's"
                + " sender. "
            : "")
        + (!look.letters().isEmpty()
            ? "Its last message was used already. "
            : look.hasOlder() ? "Its messages from before this login were refused. " : "")
        + "Have the site send a new one.";
  }

  private static DiwallException refused(String message) {
    return new DiwallException(ErrorCodes.MAIL_FAILED, message);
  }
}
