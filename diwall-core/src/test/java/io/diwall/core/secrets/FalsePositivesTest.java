package io.diwall.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/**
 * How often the guards hide what is no secret. docs/reference/measurements.md reports what this
 * prints.
 */
class FalsePositivesTest {
  private final KnownSecrets secrets = new KnownSecrets(List.of());

  private static List<String> corpus(String name) throws IOException {
    try (InputStream in = FalsePositivesTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("# "))
          .toList();
    }
  }

  private static void assertRarelyHidden(String name, Predicate<String> hidden, int percent)
      throws IOException {
    List<String> all = corpus(name);
    List<String> wrong = all.stream().filter(hidden).toList();
    System.out.println(name + ": " + wrong.size() + " of " + all.size() + " hidden: " + wrong);
    assertThat(wrong).hasSizeLessThanOrEqualTo(all.size() * percent / 100);
  }

  @Test
  void ordinaryTextStaysReadable() throws IOException {
    var sanitiser = new StrictSanitiser(secrets);
    assertRarelyHidden("ordinary-text.txt", line -> !sanitiser.pageText(line).equals(line), 5);
  }

  @Test
  void ordinaryFieldsStayReadable() throws IOException {
    assertRarelyHidden("ordinary-fields.txt", secrets.words()::isSensitive, 8);
  }

  @Test
  void everySensitiveFieldIsKnown() throws IOException {
    assertThat(corpus("sensitive-fields.txt")).allMatch(secrets.words()::isSensitive);
  }
}
