package io.diwall.core.mail;

import static io.diwall.ErrorCodes.MAIL_FAILED;
import static io.diwall.ErrorCodes.SECRETS_ERROR;
import static io.diwall.core.mail.MailServer.PASSWORD;
import static io.diwall.core.mail.MailServer.SENDER;
import static io.diwall.core.testing.Refusals.refused;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Secret;
import io.diwall.core.vault.Mailbox;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class LoginMailTest {
  private static final String LINK = "https://wiki.example/in?user=7&token=Zk3vQ9xLm2Pa8RtY";

  private final LoginMail mail = new LoginMail();
  private final Instant start = Instant.now();
  private MailServer server;

  @BeforeEach
  void start() throws Exception {
    server = new MailServer();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String code() {
    return new String(mail.awaitCode(server.mailbox(), start, Duration.ZERO).insecureReveal());
  }

  private String link() {
    return new String(
        mail.awaitLink(server.mailbox(), "https://wiki.example"::equals, start, Duration.ZERO)
            .insecureReveal());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text/plain | Your code is 048213. It expires at 14:05 on 2026-11-02.\\n© 2026 Wiki, CA 94043 | 048213
          text/plain | 482 913 is your code for order #55501, asked from 192.168.100.200.              | 482913
          text/plain | Voici votre code :\\n\\n  7KQ-2XP\\n\\nCode postal 75011                        | 7KQ-2XP
          text/html  | <style>p{color:#123456}</style><table><td>Your code<td><b>48</b><b>2913</b><td>2026 Wiki | 482913
          text/html  | Your&nbsp;code:&#32;<a href='https://wiki.example/help/77777'>help</a><br>4821  | 4821
          """)
  void aCodeIsToldFromTheOtherNumbers(String type, String body, String code) {
    server.deliver(type, body.replace("\\n", "\n"));

    assertThat(code()).isEqualTo(code);
  }

  @Test
  void multipartMailIsDecodedAndLeftUnreadAndInPlace() {
    server.deliver(
        "multipart/mixed; boundary=outer",
        """
        --outer
        Content-Type: multipart/alternative; boundary=inner

        --inner
        Content-Type: text/plain; charset=utf-8
        Content-Transfer-Encoding: quoted-printable

        Votre code de s=C3=A9curit=C3=A9 : 482=
        913
        --inner
        Content-Type: text/html
        Content-Transfer-Encoding: base64

        PHA+Q29kZTogPGI+NDgyOTEzPC9iPg==
        --inner--
        --outer
        Content-Type: text/plain
        Content-Disposition: attachment; filename=terms.txt

        Code 111111
        --outer--
        """);

    assertThat(code()).isEqualTo("482913");
    assertThat(server.inbox.getMessageCount()).isOne();
    assertThat(server.inbox.getUnseenCount()).isOne();
  }

  @Test
  void aCodeIsAwaitedAndUsedOnceAndTheLatestCounts() {
    CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS)
        .execute(() -> server.deliver("text/plain", "Code: 111111"));
    assertThat(
            new String(
                mail.awaitCode(server.mailbox(), start, Duration.ofMinutes(1)).insecureReveal()))
        .isEqualTo("111111");

    server.deliver("text/plain", "Code: 222222");
    server.deliver("text/plain", "Code: 333333");
    server.deliver("text/plain", "There was a new sign-in from Mountain View 94043");
    assertThat(code()).isEqualTo("333333");
    server.deliver("text/plain", "Welcome");
    refused(MAIL_FAILED, this::code).contains("no code that Diwall can recognise");
  }

  @Test
  void anOldMessageAnotherSenderAndTwoCodesAreRefusedWithTheirCause() {
    refused(MAIL_FAILED, this::code).contains("No code came from " + SENDER);
    server.deliver(
        SENDER,
        Instant.now().minusSeconds(60),
        "Date: Fri, 1 Jan 2100 00:00:00 +0000\n\nCode: 111111");
    refused(MAIL_FAILED, this::code).contains("before this login").doesNotContain("111111");
    server.deliver("\"" + SENDER + "\" <stranger@other.example>", Instant.now(), "\nCode: 222222");
    refused(MAIL_FAILED, this::code)
        .contains("another sender")
        .doesNotContain("222222", "stranger");
    server.deliver("text/plain", "Your code is 333333.\nYour backup code is 444444.");
    refused(MAIL_FAILED, this::code)
        .contains("2 possible codes")
        .doesNotContain("333333", "444444");
  }

  @Test
  void aLinkIsTakenOnlyIfItIsTheOneOnTheEntrysSite() {
    server.deliver("text/plain", "Open <" + LINK + ">.\nHelp: https://wiki.example/help");
    assertThat(link()).isEqualTo(LINK);
    server.deliver(
        "text/html",
        "<a href='"
            + LINK.replace("&", "&amp;")
            + "2'>Sign in</a><a"
            + " href='https://wiki.example/u/9f8e7d6c5b4a39281706'>Unsubscribe</a>");
    assertThat(link()).isEqualTo(LINK + "2");
    refused(MAIL_FAILED, this::link).contains("used already");

    server.deliver(
        "text/html",
        "<a href='"
            + LINK.replace("wiki.example", "wiki.example.other.example")
            + "'>https://wiki.example</a>");
    refused(MAIL_FAILED, this::link).contains("another site").doesNotContain("Zk3v");
    server.deliver("text/plain", LINK + "3\n" + LINK + "4");
    refused(MAIL_FAILED, this::link).contains("2 possible sign-in links");
  }

  @Test
  void eachFailureToConnectHasItsCause() {
    Duration none = Duration.ZERO;
    refused(
            MAIL_FAILED,
            () -> mail.awaitCode(server.mailbox("localhost", "", "canary-wrong"), start, none))
        .contains("refused the user name or password")
        .doesNotContain("canary");
    refused(
            MAIL_FAILED,
            () -> mail.awaitCode(server.mailbox("localhost", "/Codes", PASSWORD), start, none))
        .contains("no folder \"Codes\"");
    refused(
            MAIL_FAILED,
            () -> mail.awaitCode(server.mailbox("127.0.0.1", "", PASSWORD), start, none))
        .contains("certificate");
    server.distrust();
    refused(MAIL_FAILED, this::code).contains("certificate");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "imap://bob@mail.example",
        "imaps://bob:canary@mail.example",
        "imaps://mail.example"
      })
  void anAddressNeedsTlsAndAUserAndHoldsNoPassword(String imap) {
    refused(SECRETS_ERROR, () -> new Mailbox(imap, SENDER, Secret.copyOf(new char[] {'p'})))
        .contains("imaps://user@")
        .doesNotContain("canary");
  }
}
