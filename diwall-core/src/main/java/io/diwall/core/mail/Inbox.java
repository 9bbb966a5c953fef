package io.diwall.core.mail;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.core.vault.Mailbox;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.FetchProfile;
import jakarta.mail.Folder;
import jakarta.mail.FolderNotFoundException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Store;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;

/** A mail folder, opened over TLS and read-only, so that its messages stay unread and in place. */
final class Inbox implements AutoCloseable {
  /** The sender's new letters, the latest first, and what else explains their absence. */
  record Look(List<Letter> letters, boolean hasOlder, boolean hasOtherSenders) {}

  private static final int LATEST_MESSAGES = 100;
  private static final int MAX_BYTES = 2 << 20;

  private final Mailbox mailbox;
  private final Store store;

  Inbox(Mailbox mailbox, SSLSocketFactory tls) {
    this.mailbox = mailbox;
    var settings = new Properties();
    settings.put("mail.imaps.ssl.socketFactory", tls);
    settings.setProperty("mail.imaps.socketFactory.fallback", "false");
    settings.setProperty("mail.imaps.ssl.checkserveridentity", "true");
    settings.setProperty("mail.imaps.peek", "true");
    settings.setProperty("mail.imaps.connectiontimeout", "10000");
    settings.setProperty("mail.imaps.timeout", "10000");
    try {
      store = Session.getInstance(settings).getStore("imaps");
      store.connect(
          mailbox.host(),
          mailbox.port(),
          mailbox.user(),
          new String(mailbox.password().insecureReveal()));
    } catch (MessagingException e) {
      throw failed(e);
    }
  }

  /** Opens the folder anew, since a server need not tell an open one of new mail. */
  Look look(Instant since) {
    try {
      Folder folder = store.getFolder(mailbox.folder());
      folder.open(Folder.READ_ONLY);
      try {
        return look(folder, since);
      } finally {
        folder.close(false);
      }
    } catch (MessagingException | IOException e) {
      throw failed(e);
    }
  }

  private Look look(Folder folder, Instant since) throws MessagingException, IOException {
    int count = folder.getMessageCount();
    Message[] latest = folder.getMessages(Math.max(1, count - LATEST_MESSAGES + 1), count);
    var envelopes = new FetchProfile();
    envelopes.add(FetchProfile.Item.ENVELOPE);
    folder.fetch(latest, envelopes);
    var letters = new ArrayList<Letter>();
    boolean older = false;
    boolean others = false;
    for (Message message : latest) {
      // The server's time of arrival: the Date header is whatever the sender wrote.
      Instant arrived = message.getReceivedDate().toInstant();
      boolean isNew = arrived.getEpochSecond() >= since.getEpochSecond();
      if (!isFromSender(message)) {
        others |= isNew;
      } else if (!isNew) {
        older = true;
      } else if (message.getSize() <= MAX_BYTES) {
        var ids = (UIDFolder) folder;
        String id = mailbox.imap() + " " + ids.getUIDValidity() + " " + ids.getUID(message);
        letters.add(0, LetterReader.read(id, arrived, message));
      }
    }
    return new Look(letters, older, others);
  }

  private boolean isFromSender(Message message) throws MessagingException {
    try {
      Address[] from = message.getFrom();
      return from != null
          && from.length == 1
          && from[0] instanceof InternetAddress address
          && mailbox.sender().equalsIgnoreCase(address.getAddress());
    } catch (AddressException malformed) {
      return false;
    }
  }

  /** The server's own words are left out: they may quote a message or the password. */
  private DiwallException failed(Exception e) {
    String cause =
        e instanceof AuthenticationFailedException
            ? "refused the user name or password. Many providers want an app password for IMAP."
            : e instanceof FolderNotFoundException
                ? "has no folder \"" + mailbox.folder() + "\". Check the mailbox's address."
                : isAboutTls(e)
                    ? "has no certificate that Java trusts for that name, or does not speak TLS on"
                        + " that port. Check the address, or add its authority to Java's trust"
                        + " store."
                    : "could not be reached or read. Check its name and port, and try again.";
    return new DiwallException(
        ErrorCodes.MAIL_FAILED,
        "The mail server " + mailbox.host() + ":" + mailbox.port() + " " + cause);
  }

  private static boolean isAboutTls(Throwable e) {
    return e instanceof SSLException
        || String.valueOf(e.getMessage()).contains("verify identity")
        || (e.getCause() != null && isAboutTls(e.getCause()));
  }

  @Override
  public void close() {
    try {
      store.close();
    } catch (MessagingException alreadyGone) {
      // Nothing was changed, so nothing is lost.
    }
  }
}
