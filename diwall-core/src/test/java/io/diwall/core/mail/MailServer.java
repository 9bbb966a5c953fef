package io.diwall.core.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.icegreen.greenmail.store.MailFolder;
import com.icegreen.greenmail.util.DummySSLServerSocketFactory;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.diwall.Secret;
import io.diwall.core.testing.Jvm;
import io.diwall.core.vault.Mailbox;
import jakarta.mail.Flags;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** GreenMail's IMAP server over TLS, whose certificate this JVM trusts for localhost alone. */
final class MailServer implements AutoCloseable {
  static final String SENDER = "no-reply@wiki.example";
  static final String PASSWORD = "canary-mail-Xk29";

  private static final Path KEYS =
      Path.of("target", "mail-" + ProcessHandle.current().pid() + ".p12");

  private final SSLContext before = SSLContext.getDefault();
  private final GreenMail server;
  final MailFolder inbox;

  MailServer() throws Exception {
    if (Files.notExists(KEYS)) {
      var keytool = new ArrayList<String>();
      keytool.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
      keytool.addAll(
          List.of(
              "-genkeypair -keyalg EC -dname CN=test -ext san=dns:localhost -storepass testing"
                  .split(" ")));
      keytool.addAll(List.of("-keystore", KEYS.toString()));
      Jvm.output(new ProcessBuilder(keytool).redirectErrorStream(true).start());
      KEYS.toFile().deleteOnExit();
    }
    System.setProperty(
        DummySSLServerSocketFactory.GREENMAIL_KEYSTORE_FILE_PROPERTY, KEYS.toString());
    System.setProperty(DummySSLServerSocketFactory.GREENMAIL_KEYSTORE_PASSWORD_PROPERTY, "testing");
    var setup = new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_IMAPS);
    setup.setServerStartupTimeout(60_000);
    server = new GreenMail(setup);
    server.start();
    inbox =
        server
            .getManagers()
            .getImapHostManager()
            .getInbox(server.setUser("bob@mail.example", PASSWORD));
    var trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(KEYS.toFile(), "testing".toCharArray()));
    var tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    SSLContext.setDefault(tls);
  }

  Mailbox mailbox() {
    return mailbox("localhost", "", PASSWORD);
  }

  Mailbox mailbox(String host, String folder, String password) {
    return new Mailbox(
        "imaps://bob@mail.example@" + host + ":" + server.getImaps().getPort() + folder,
        SENDER,
        Secret.copyOf(password.toCharArray()));
  }

  /** The rest is further headers, an empty line and the body. */
  @SuppressWarnings("JavaUtilDate")
  void deliver(String from, Instant arrival, String rest) {
    byte[] raw =
        ("From: " + from + "\nTo: bob@mail.example\n" + rest).replace("\n", "\r\n").getBytes(UTF_8);
    try {
      inbox.appendMessage(
          new MimeMessage(null, new ByteArrayInputStream(raw)), new Flags(), Date.from(arrival));
    } catch (MessagingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  void deliver(String type, String body) {
    deliver(
        "Wiki <" + SENDER + ">",
        Instant.now(),
        "Subject: Sign in\nContent-Type: " + type + "; charset=utf-8\n\n" + body);
  }

  void distrust() {
    SSLContext.setDefault(before);
  }

  @Override
  public void close() {
    distrust();
    server.stop();
  }
}
