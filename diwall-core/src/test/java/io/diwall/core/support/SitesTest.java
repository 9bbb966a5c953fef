package io.diwall.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SitesTest {
  @ParameterizedTest
  @CsvSource({
    "https://app.shop.example.com, https://login.example.com:8443, true",
    "https://a.example.co.uk, https://b.example.co.uk, true",
    "https://example.co.uk, https://other.co.uk, false",
    "https://alice.github.io, https://bob.github.io, false",
    "https://wiki.corp.internal, https://sso.corp.internal, true",
    "http://a.localhost, http://b.localhost, false",
    "http://127.0.0.1:1, http://127.0.0.1:2, true",
    "http://10.0.0.1, http://10.9.0.1, false",
    "http://127.0.0.1, http://localhost, false",
    "http://[::1]:1, http://[::1]:2, true",
    "http://example.com, https://example.com, true",
    "https://example.com, http://example.com, false",
    "https://example.com, https://example.com.evil.net, false"
  })
  void aSiteIsARegistrableDomain(String from, String to, boolean same) {
    assertThat(Sites.isSame(from, to)).isEqualTo(same);
  }
}
