package io.diwall.core.mail;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CandidatesTest {
  @ParameterizedTest
  @CsvSource({
    "true, Sign in to Shop, Sign in, /magic?t=",
    "false, Reset your password, Continue, /go?t=",
    "false, Your account, Choose a new password, /go?t=",
    "false, Your account, Continue, /user/recover_account?code="
  })
  void aLinkThatResetsThePasswordIsNoSignInLink(
      boolean signsIn, String subject, String label, String path) {
    var link = new Letter.Link("https://shop.example" + path + "k7Qx29ZmLp4Vb8Tn", label);
    var letter =
        new Letter("1", Instant.EPOCH, subject + "\nNot you? Reset your password.", List.of(link));

    assertThat(Candidates.links(letter)).hasSize(signsIn ? 1 : 0);
  }

  @Test
  void norIsItsCodeALoginsCode() {
    assertThat(
            Stream.of("Sign in", "Password reset")
                .map(
                    subject ->
                        Candidates.codes(
                            new Letter(
                                "1", Instant.EPOCH, subject + "\nYour code is 482913", List.of()))))
        .containsExactly(Set.of("482913"), Set.of());
  }
}
