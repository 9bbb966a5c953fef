package io.diwall.core.vault;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.Secret;
import io.diwall.core.support.Json;
import io.diwall.internal.Urls;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of an entry of the kind {@code MAILBOX}: where a site's codes arrive, and from whom.
 *
 * @param imap {@code imaps://USER@HOST[:PORT][/FOLDER]}, where the user may be a mail address
 * @param sender the one address whose messages count
 */
public record Mailbox(String imap, String sender, Secret password) {
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)imaps://([^\\s:/]+)@([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?(?:/(.*))?");

  public Mailbox {
    // Neither is quoted: a password may have been written into it.
    if (!ADDRESS.matcher(imap).matches()) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          "The mailbox's address is unusable. Write it like imaps://user@mail.example, without a"
              + " password. Mail is only read over TLS.");
    } else if (!sender.matches("[^\\s<>@,]+@[^\\s<>@,]+")) {
      throw new DiwallException(
          ErrorCodes.SECRETS_ERROR,
          "The sender is not one mail address. Write it like no-reply@wiki.example.");
    }
  }

  public static Mailbox of(Secret stored) {
    var fields = new ValueFields(stored, "mailbox");
    return new Mailbox(fields.text("imap"), fields.text("sender"), fields.secret("password"));
  }

  public String user() {
    return Urls.decode(part(1).replace("+", "%2B"));
  }

  public String host() {
    return part(2).replaceAll("[\\[\\]]", "");
  }

  public int port() {
    return part(3).isEmpty() ? 993 : Integer.parseInt(part(3));
  }

  public String folder() {
    return part(4).isEmpty() ? "INBOX" : Urls.decode(part(4).replace("+", "%2B"));
  }

  private String part(int group) {
    Matcher address = ADDRESS.matcher(imap);
    return address.matches() ? Objects.requireNonNullElse(address.group(group), "") : "";
  }

  public Secret toSecret() {
    return ValueFields.toSecret(
        Json.object()
            .put("imap", imap)
            .put("sender", sender)
            .put("password", Contents.reveal(password)));
  }
}
