package io.diwall.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.diwall.core.secrets.known.KnownSecrets;
import io.diwall.core.secrets.known.StrictSanitiser;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

class SanitiserPropertiesTest {
  private static final String PLACEHOLDERS = "<secret_redige>|<valeur_filtree>";

  enum Encoding {
    PLAIN(secret -> secret),
    UPPER_CASE(secret -> secret.toUpperCase(Locale.ROOT)),
    LOWER_CASE(secret -> secret.toLowerCase(Locale.ROOT)),
    FORM(secret -> URLEncoder.encode(secret, UTF_8)),
    FORM_TWICE(secret -> URLEncoder.encode(URLEncoder.encode(secret, UTF_8), UTF_8)),
    PERCENT(secret -> HexFormat.of().withPrefix("%").formatHex(secret.getBytes(UTF_8))),
    HTML(
        secret ->
            secret
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("\"", "&#34;")
                .replace("'", "&#x27;")),
    HTML_NUMERIC(
        secret -> secret.codePoints().mapToObj(c -> "&#" + c + ";").collect(Collectors.joining())),
    JSON(secret -> secret.replace("\\", "\\\\").replace("\"", "\\\"").replace("/", "\\/")),
    JSON_UNICODE(
        secret ->
            secret
                .chars()
                .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
                .collect(Collectors.joining())),
    HEX(secret -> HexFormat.of().formatHex(secret.getBytes(UTF_8))),
    HEX_WITH_COLONS(secret -> HexFormat.ofDelimiter(":").formatHex(secret.getBytes(UTF_8))),
    WRONG_CHARSET(secret -> new String(secret.getBytes(UTF_8), Charset.forName("windows-1252"))),
    REGROUPED(secret -> secret.replaceFirst("(?<=\\p{Alnum})(?=.*\\p{Alnum})", "-")),
    BASE64(secret -> Base64.getEncoder().encodeToString(secret.getBytes(UTF_8))),
    BASE64_SHIFTED(
        secret -> Base64.getEncoder().encodeToString(("a" + secret + "z").getBytes(UTF_8))),
    BASE64_URL_SHIFTED_TWICE(
        secret -> Base64.getUrlEncoder().encodeToString(("a:" + secret).getBytes(UTF_8))),
    WRAPPED(secret -> secret.substring(0, 3) + "\n  " + secret.substring(3));

    @SuppressWarnings("ImmutableEnumChecker") // None of these has state.
    final UnaryOperator<String> encode;

    Encoding(UnaryOperator<String> encode) {
      this.encode = encode;
    }
  }

  @Provide
  Arbitrary<String> secrets() {
    return Arbitraries.strings()
        .withCharRange('!', '~')
        .withChars("éüñ€ ")
        .ofMinLength(8)
        .ofMaxLength(40)
        .filter(
            secret ->
                secret.strip().length() >= 8 && secret.replaceAll("[ +_:-]", "").length() >= 6);
  }

  /** In another script than the secrets, so that whatever is left of one can be told from it. */
  @Provide
  Arbitrary<String> surroundings() {
    return Arbitraries.strings().withCharRange('а', 'я').withChars(" \n。").ofMaxLength(60);
  }

  @Provide
  Arbitrary<String> anyText() {
    return Arbitraries.oneOf(
            Arbitraries.strings().ascii().ofMaxLength(12),
            Arbitraries.of(
                "<secret_redige>",
                "secret",
                "token=",
                "https://a.example/?",
                "%3C",
                "&amp;",
                "\\u0041",
                "eyJhbGci.eyJzdWIi.",
                "password: ",
                "Z8r2Lq7Xv4Nc1Bm6Ty3W",
                " "))
        .list()
        .ofMaxSize(20)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> prose() {
    return Arbitraries.oneOf(
            Arbitraries.strings().withCharRange('a', 'z').ofMinLength(1).ofMaxLength(12),
            Arbitraries.integers().map(String::valueOf),
            Arbitraries.of("password", "Token", "author,", "100%", "R&D", "a/b.txt", "C++", "déjà"))
        .list()
        .ofMaxSize(30)
        .map(words -> String.join(" ", words));
  }

  private static StrictSanitiser knowing(String... values) {
    var known = new KnownSecrets(List.of());
    Arrays.stream(values).forEach(known::addSecret);
    return new StrictSanitiser(known);
  }

  @Property(seed = "1", tries = 3_000)
  void aSecretIsGoneInAnyEncodingAtAnyPlace(
      @ForAll("secrets") String secret,
      @ForAll Encoding encoding,
      @ForAll("surroundings") String before,
      @ForAll("surroundings") String after) {
    String cleaned =
        knowing(secret).vaultValuesOnly(before + encoding.encode.apply(secret.strip()) + after);

    assertThat(cleaned).contains("<secret_redige>");
    assertThat(cleaned.replaceAll(PLACEHOLDERS + "|\\s", ""))
        .isEqualTo((before + after).replaceAll("\\s", ""));
  }

  /** Escapings that the search has no code for. Each pattern takes a character and its number. */
  @Provide
  Arbitrary<String> escapes() {
    return Arbitraries.of(
        "\\%1$c",
        "^%1$c",
        "%1$c%1$c",
        "[%1$c]",
        "'%1$c'",
        "=%2$02X",
        "\\%2$03o",
        "\\%2$x ",
        "_x%2$04X_",
        "\\u{%2$x}",
        "#%2$d;",
        "~%2$04x",
        "%1$c<wbr>",
        "&shy;%1$c",
        "%1$c\0");
  }

  @Property(seed = "6", tries = 3_000)
  void aSecretIsGoneUnderAnyEscaping(
      @ForAll("secrets") String secret,
      @ForAll("escapes") String escape,
      @ForAll boolean lettersToo) {
    boolean all = lettersToo && !escape.equals("%1$c%1$c");
    String escaped =
        secret
            .strip()
            .chars()
            .mapToObj(
                c ->
                    all || !Character.isLetterOrDigit(c)
                        ? escape.formatted(c, c)
                        : Character.toString(c))
            .collect(Collectors.joining());

    // What opens the first escape, or closes the last, may stay.
    assertThat(
            knowing(secret)
                .vaultValuesOnly("до " + escaped + " после")
                .replace("&shy;", "")
                .replace("<wbr>", ""))
        .matches("(?s)до .{0,2}(<secret_redige>)+.{0,2} после");
  }

  @Property(seed = "7")
  void aSecretIsGoneWhenItsSignsAreNamed(@ForAll("signNames") String name) {
    assertThat(knowing("Qv7k@2mZ9+wé4").vaultValuesOnly("Qv7k$2mZ9$w$4".replace("$", name)))
        .isEqualTo("<secret_redige>");
  }

  @Provide
  Arbitrary<String> signNames() {
    return Arbitraries.of("&commat;", "[at]", "(plus)", "{eacute}");
  }

  @Property(seed = "2", tries = 2_000)
  void aSecretIsGoneFromAnyText(
      @ForAll("secrets") String secret,
      @ForAll("anyText") String before,
      @ForAll("anyText") String after) {
    assertThat(knowing(secret).sanitise(before + secret + after)).doesNotContain(secret.strip());
  }

  @Property(seed = "3", tries = 2_000)
  void sanitisingTwiceChangesNothing(
      @ForAll("secrets") String secret,
      @ForAll("anyText") String before,
      @ForAll("anyText") String after) {
    StrictSanitiser sanitiser = knowing(secret, "secret", "redige");
    String once = sanitiser.sanitise(before + secret + after);

    assertThat(sanitiser.sanitise(once)).isEqualTo(once);
  }

  @Property(seed = "4")
  void cleanTextIsUnchanged(@ForAll("prose") String text) {
    assertThat(knowing("Qv7kX2mZ9+w/4&Tn", "correct-Horse-7").sanitise(text)).isEqualTo(text);
  }

  /** No clock is read: at this size, quadratic work takes minutes for each piece. */
  @Property(seed = "5", tries = 25)
  @Tag("integration")
  void aQuarterMegabyteOfAnyRepeatedPieceIsSanitised(@ForAll("hostilePieces") String piece) {
    String secret = "aaaa+aaaaaaaaaaaB7";
    String text = piece.repeat(250_000 / piece.length()) + " " + secret;

    assertThat(knowing(secret, "aa").sanitise(text).contains(secret)).isFalse();
  }

  @Provide
  Arbitrary<String> hostilePieces() {
    return Arbitraries.of(
            "a",
            "+",
            "aaaa+aaaaaaaaaaaB7",
            "%25",
            "=61",
            "a.",
            "(a)",
            "a_api_",
            "1",
            "&amp;",
            "\\",
            "eyJ",
            "eyJaaaa.",
            "://",
            "http://a@",
            "http://a?",
            "?a=",
            "/reset/",
            "token=",
            "pin:1",
            "eyJaaaa.eyJaaaa\n",
            "aB3+".repeat(16) + "\n1\n",
            "sk-",
            "aB3",
            "YWFh",
            "-----BEGIN PRIVATE KEY-----",
            "-----END",
            "password: Z8r2Lq7Xv4 ",
            "<secret_redige>",
            ")")
        .list()
        .ofMinSize(1)
        .ofMaxSize(2)
        .map(parts -> String.join("", parts));
  }
}
