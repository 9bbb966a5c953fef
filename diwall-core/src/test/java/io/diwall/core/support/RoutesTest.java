package io.diwall.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.Action;
import io.diwall.internal.Specs;
import io.diwall.internal.Urls;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
  @ParameterizedTest
  @CsvSource({
    "?a=1#/master/clients/f81c8c13-22b8-4676-a023-ed2f3f2fbec7/settings,"
        + " #/master/clients/f81c8c13-22b8-4676-a023-ed2f3f2fbec7/settings",
    "#!/users/42/editProfile?tab=keys, #!/users/42/editProfile",
    "#settings/api-keys/v2, #settings/api-keys/v2",
    "#/, #/",
    "#/invite/f81c8c13-22b8-4676-a023-ed2f3f2fbec7, #/invite/…",
    "#/verify-email/7/482913/done, #/verify-email/7/…/done",
    "#/login/password, #/login/password",
    "#/access_token=plain&state=1, #/…",
    "#/s/Hs5rB8cJ3yLd/view, #/s/…/view",
    "#/s/9f86d081884c7d659a2feaa0c55ad015, #/s/…",
    "#/s/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln, #/s/…",
    "#id_token=ab/cd, ''",
    "#hunter, ''",
    "?next=/a/b, ''"
  })
  void aRouteStaysAndWhateverElseAFragmentHoldsGoes(String end, String kept) {
    assertThat(Urls.withRoute("https://app.example/" + end))
        .isEqualTo("https://app.example/" + kept);
  }

  @Test
  void aStepIsDescribedWithItsRouteAndStoredFilesGoByItsAddressAlone() {
    Action step = Action.navigate("https://app.example/#/orders");

    assertThat(step).hasToString("navigate https://app.example/#/orders");
    assertThat(Specs.of(step).identity()).isEqualTo("navigate https://app.example/");
  }
}
