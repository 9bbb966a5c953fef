package io.diwall.core.browser.network;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.browser.network.RequestJudge.Purpose;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects or looks a name up. */
class AdmissionsTest {
  private final Admissions admissions = new Admissions();

  @Test
  void aPlainRequestIsKnownByItsMethodAndWholeAddress() {
    admissions.add("GET", "http://me:word@shop.example/a@b?c", Purpose.CALL);

    assertThat(admissions.hasRequest("GET", "http://shop.example/a@b?c", 0)).isTrue();
    assertThat(admissions.hasRequest("GET", "http://shop.example/a@b?d", 0)).isFalse();
    assertThat(admissions.hasRequest("POST", "http://shop.example/a@b?c", 0)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1", "0.0.0.0", "10.1.2.3", "192.168.1.1", "fe80::1", "fd12::1"})
  void aLocalAddressTakesOnlyDocumentsUntilAPageHasComeFromOne(String literal)
      throws UnknownHostException {
    InetAddress local = InetAddress.getByName(literal);
    admissions.add("GET", "https://shop.example/", Purpose.PAGE);
    admissions.add("POST", "https://router.example/", Purpose.CALL);
    assertThat(admissions.mayConnect("https://shop.example", InetAddress.getByName("192.0.2.1")))
        .isTrue();
    assertThat(admissions.mayConnect("https://router.example", local)).isFalse();

    admissions.add("GET", "https://wiki.example/", Purpose.PAGE);
    assertThat(admissions.mayConnect("https://wiki.example", local)).isTrue();
    assertThat(admissions.mayConnect("https://router.example", local)).isTrue();
  }
}
