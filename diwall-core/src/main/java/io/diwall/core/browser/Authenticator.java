package io.diwall.core.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import io.diwall.core.support.Json;
import io.diwall.core.vault.Passkey;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A tab's virtual authenticator, which exists for one step.
 *
 * <p>The browser tells of a new key or count before the page gets it. That event is taken on the
 * thread that reads the driver, so the page's next request cannot overtake its storing.
 */
public final class Authenticator implements AutoCloseable {
  /** What a page has done with the authenticator. */
  public record Ceremony(boolean registers, Optional<String> errorName) {}

  private static final Map<String, ?> OPTIONS =
      Map.of(
          "protocol", "ctap2",
          "transport", "internal",
          "hasResidentKey", true,
          "hasUserVerification", true,
          "isUserVerified", true);

  private final BrowsingContext browsing;
  private final CDPSession session;
  private final Runnable endDiversion;

  /**
   * @param keep stores a passkey that was made or used; if it returns false, no request leaves
   */
  public Authenticator(Tab tab, Optional<Passkey> held, Predicate<Passkey> keep) {
    browsing = tab.browsing;
    session = tab.authenticatorSession();
    endDiversion = browsing.process.tap.alsoDivert(session, message -> take(message, keep));
    browsing.passkeyRequests().beginStep();
    try {
      send("WebAuthn.enable", Map.of());
      String id =
          Cdp.text(
              send("WebAuthn.addVirtualAuthenticator", Map.of("options", OPTIONS)),
              "authenticatorId");
      held.ifPresent(
          key ->
              send(
                  "WebAuthn.addCredential",
                  Map.of("authenticatorId", id, "credential", key.asCdpCredential())));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Waits until a page's request for a passkey has ended. Empty if none does in time. */
  public Optional<Ceremony> awaitCeremony() {
    PasskeyRequests requests = browsing.passkeyRequests();
    browsing.await(browsing.deadline(), () -> requests.ended().isPresent());
    return requests.ended();
  }

  private void take(InputStream message, Predicate<Passkey> keep) throws IOException {
    JsonNode credential =
        Json.MAPPER.readTree(message.readAllBytes()).at("/params/params/credential");
    if (credential.isObject() && !keep.test(Passkey.ofCdpCredential(credential))) {
      browsing.traffic().refuseAll();
    }
  }

  private JsonObject send(String method, Map<String, ?> params) {
    return browsing.call(() -> Cdp.send(session, method, params));
  }

  /** Takes the passkey out of the browser, however the step has ended. */
  @Override
  public void close() {
    browsing.process.tap.send(session, "WebAuthn.disable", Map.of());
    browsing.passkeyRequests().endStep();
    endDiversion.run();
  }
}
