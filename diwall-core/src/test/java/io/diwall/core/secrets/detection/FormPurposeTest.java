package io.diwall.core.secrets.detection;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormPurposeTest {
  /**
   * Other fields are separated by semicolons: a label, with {@code =value}, or {@code *} before a
   * password's.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PROVES_IDENTITY    | Sign in           | Username                        | Password              | Sign in
          PROVES_IDENTITY    |                   |                                 | Password              |
          PROVES_IDENTITY    | Willkommen        | E-Mail                          | Passwort              | Weiter
          PROVES_IDENTITY    | Sign in to share  | Email                           | Password              | Log in
          PROVES_IDENTITY    | Confirm access    |                                 | Password              | Confirm
          PROVES_IDENTITY    | Delete my account |                                 | Password              | Delete
          PROVES_IDENTITY    | Profile           | Name; Website URL               | Current password      | Save
          PROVES_IDENTITY    | Password          | *New password; *Repeat          | Old password          | Update
          PROVES_IDENTITY    | Sign in           | Company; Username               | Password              | Continue
          CHOOSES_A_PASSWORD | Password          | *Old password; *Repeat          | New password          | Update
          CHOOSES_A_PASSWORD | Welcome           | Email                           | Password              | Sign up
          CHOOSES_A_PASSWORD | Add user          | Username; *Confirm              | Password              | Add
          NAMES_A_SERVER     | New repository    | Clone from URL; Username        | Password              | Go
          NAMES_A_SERVER     | Sign in           | Server; Username                | Password              | Sign in
          NAMES_A_SERVER     | Sign in           | Source=https://x.example/a.git  | Password              | Sign in
          NAMES_A_SERVER     | Settings          | Via=mail.x.example              | Password              | OK
          NAMES_A_SERVER     | Settings          | Host; Port                      | Current SMTP password | Save
          SETS_UP_A_SERVICE  | Share link        |                                 | Password              | OK
          SETS_UP_A_SERVICE  | Share sudo.txt    |                                 | Password              | Create link
          SETS_UP_A_SERVICE  | Lien de partage   |                                 | Mot de passe          | Valider
          SETS_UP_A_SERVICE  | Settings          |                                 | Wi-Fi password        | OK
          UNKNOWN            | Credentials       | Username                        | Password              | Save
          UNKNOWN            | Room              | Topic                           | Password              | OK
          """)
  void onlyAFormThatProvesWhoTheUserIsCounts(
      FormPurpose purpose, String heading, String others, String own, String button) {
    var form =
        new FormPurpose.Form(
            input("*" + own),
            Stream.ofNullable(others)
                .flatMap(Pattern.compile("; ")::splitAsStream)
                .map(FormPurposeTest::input)
                .toList(),
            0,
            Stream.ofNullable(button).toList(),
            requireNonNullElse(heading, ""),
            "");

    assertThat(FormPurpose.of(form)).isEqualTo(purpose);
  }

  private static FormPurpose.Input input(String field) {
    String[] parts = (field.replace("*", "") + "=").split("=", -1);
    return new FormPurpose.Input(
        field.startsWith("*") ? "password" : "text", parts[0], "", "", parts[1], true);
  }
}
