package io.diwall.core.mail;

import static io.diwall.Target.css;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.ErrorCodes;
import io.diwall.Session;
import io.diwall.Toolbox;
import io.diwall.VaultEntry;
import io.diwall.core.Diwall;
import io.diwall.core.testing.BrowserTest;
import io.diwall.core.testing.Evidence;
import io.diwall.core.testing.Model;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FillEmailCodeTest extends BrowserTest {
  private static final String PAGE =
      "<label>Code <input id=code name=f2 oninput=\"echo.textContent='Got '+value\"></label>"
          + PASSWORD_FIELD
          + "<p id=echo>";

  private MailServer server;

  @BeforeEach
  void storeTheMailbox() throws Exception {
    server = new MailServer();
    VAULT.put(
        VaultEntry.of(site.origin(), "email_code").ofKind(VaultEntry.Kind.MAILBOX),
        Diwall.mailbox(server.mailbox().imap(), MailServer.SENDER, server.mailbox().password()));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void onlyACodeThatCameAfterThePasswordIsTypedAndItIsHidden() {
    Action fill = Action.fillEmailCode(css("#code"), "email_code");
    try (Session session = openQuickly(PAGE)) {
      server.deliver(MailServer.SENDER, Instant.now(), "\nYour code is 111111");
      pause(1_000); // A server gives the time of arrival in whole seconds.
      perform(session, Action.fillSecret(css("#pw"), "password"));
      assertThat(failure(session, fill, ErrorCodes.MAIL_FAILED).message())
          .contains("before this login");
      assertThat(
              failure(
                      session,
                      Action.fillEmailCode(css("#code"), "password"),
                      ErrorCodes.SECRETS_ERROR)
                  .message())
          .contains("diwall vault mailbox");

      server.deliver("text/plain", "Your code is 482913");
      perform(session, fill);

      assertArrived("482913");
      assertThat(read(session, "#echo")).startsWith("Got").doesNotContain("482913");
    }
  }

  @Test
  void aModelHasTheCodeTypedAndSeesNothingOfTheMail() {
    try (Toolbox tools = Diwall.toolbox(runner()).build()) {
      String replies = tools.call("open", "{\"url\":\"" + site.home(PAGE) + "\"}").text();
      server.deliver("text/html", "<p>Hello canary, your code:<h1>482913</h1>");
      replies += tools.call("list_secrets", "{}").text();
      replies +=
          tools
              .call("fill_secret", "{\"mark\":1,\"name\":\"email_code\",\"as\":\"email_code\"}")
              .text();

      assertArrived("482913");
      assertThat(replies).contains("use as email_code", "Got").doesNotContain("482913", "canary");
    }
  }

  @Test
  void aModelHasASignInLinkOpenedAndSeesNoneOfItsToken() {
    String token = "k7Qx29ZmLp4Vb8Tn";
    site.page("/magic/" + token, "Welcome back. <script>document.write(location.href)</script>");
    try (var model = new Model(Diwall.toolbox(runner()).build())) {
      model.open(site.home(PAGE));
      server.deliver(
          "text/html", "<a href='" + site.stranger() + "/magic/" + token + "'>Sign in</a>");
      assertThat(model.failed("go", "{'to':'email_link','name':'email_code'}"))
          .contains("another site");
      assertThat(site.requestsTo("/magic/" + token)).isEmpty();

      server.deliver(
          "text/html", "<a href='" + site.origin() + "/magic/" + token + "'>Sign in</a>");
      assertThat(model.done("go", "{'to':'email_link','name':'email_code'}"))
          .contains("Welcome back");

      assertThat(site.requestsTo("/magic/" + token)).hasSize(1);
      Evidence.assertAbsent(token, model.heard() + Evidence.text(model.session().directory()));
    }
  }
}
