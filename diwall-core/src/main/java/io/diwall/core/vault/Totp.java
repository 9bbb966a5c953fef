package io.diwall.core.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.encoders.Base32;

/** Time-based one-time codes (RFC 6238) from a base32 seed or an {@code otpauth://} URI. */
public final class Totp {
  private static final Pattern SEED_IN_URI =
      Pattern.compile(
          "(?i)otpauth://[^?]{0,500}+\\S{0,500}?(?<=[?&;])secret=((?:[A-Z2-7+ -]|%20){8,500}+)");

  private final String seed;
  private final String algorithm;
  private final int digits;
  private final int period;

  private Totp(String seedOrUri) {
    String text = seedOrUri.strip();
    Map<String, String> options =
        text.regionMatches(true, 0, "otpauth", 0, 7) && text.contains(":")
            ? query(text)
            : Map.of("secret", text);
    seed =
        options
            .getOrDefault("secret", "")
            .replaceAll("[\\s\\h-]", "")
            .replaceFirst("=+$", "")
            .toUpperCase(Locale.ROOT);
    require(seed.matches("[A-Z2-7]{8,}"), "it is not base32 (8 or more of A to Z and 2 to 7)");
    // Issuers also write SHA-256, HmacSHA256, HMAC-SHA-256 and SHA2-256.
    algorithm =
        options
            .getOrDefault("algorithm", "SHA1")
            .toUpperCase(Locale.ROOT)
            .replaceAll("^HMAC|[-_\\s]", "")
            .replaceFirst("^SHA2(?=256|512)", "SHA");
    requireSetting(
        algorithm.matches("SHA(1|256|512)"), "its algorithm is not SHA1, SHA256 or SHA512");
    requireSetting(
        options.getOrDefault("digits", "6").matches("[678]"), "codes have 6 to 8 digits");
    digits = Integer.parseInt(options.getOrDefault("digits", "6"));
    requireSetting(
        options.getOrDefault("period", "30").matches("[1-9]\\d{0,4}"),
        "its period is no number of seconds");
    period = Integer.parseInt(options.getOrDefault("period", "30"));
  }

  /** Returns the seed alone, in upper case and without spaces or padding. */
  public static String seed(String seedOrUri) {
    return new Totp(seedOrUri).seed;
  }

  /** The seeds of the {@code otpauth://} URIs in a text, as they are written. */
  public static List<String> seedsIn(String text) {
    return SEED_IN_URI.matcher(text).results().map(uri -> uri.group(1).replace("%20", "")).toList();
  }

  public static int period(String seedOrUri) {
    return new Totp(seedOrUri).period;
  }

  public static String code(String seedOrUri, Instant time) {
    return new Totp(seedOrUri).at(time);
  }

  private String at(Instant time) {
    byte[] hash;
    try {
      Mac mac = Mac.getInstance("Hmac" + algorithm);
      mac.init(new SecretKeySpec(key(), "RAW"));
      hash = mac.doFinal(ByteBuffer.allocate(8).putLong(time.getEpochSecond() / period).array());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no Hmac" + algorithm + ".", e);
    }
    int number = ByteBuffer.wrap(hash).getInt(hash[hash.length - 1] & 0xf) & Integer.MAX_VALUE;
    return String.format(Locale.ROOT, "%010d", number).substring(10 - digits);
  }

  private byte[] key() {
    // Sites issue seeds of any length, so the last group is filled with zero bits, and cut again.
    return Arrays.copyOf(
        Base32.decode(seed + "A".repeat(-seed.length() & 7)), seed.length() * 5 / 8);
  }

  private static Map<String, String> query(String uri) {
    requireSetting(
        uri.regionMatches(true, 0, "otpauth://totp", 0, 14), "only otpauth://totp/ URIs are read");
    var options = new HashMap<String, String>();
    Matcher pair =
        Pattern.compile("(?i)[?&;](secret|algorithm|digits|period)=([^&#]+)").matcher(uri);
    while (pair.find()) {
      try {
        options.put(
            pair.group(1).toLowerCase(Locale.ROOT), URLDecoder.decode(pair.group(2), UTF_8));
      } catch (IllegalArgumentException quotesTheSeed) {
        throw unusable("its URI has a broken % escape", "Copy the whole URI again.");
      }
    }
    return options;
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw unusable(
          otherwise,
          "Copy the key that the site shows beside its QR code, or the code's whole URI.");
    }
  }

  /** The key alone would be accepted, and give codes under the default settings. */
  private static void requireSetting(boolean condition, String otherwise) {
    if (!condition) {
      throw unusable(
          otherwise,
          "Its key alone would give wrong codes: set up standard TOTP on the site, and store the"
              + " new URI.");
    }
  }

  private static DiwallException unusable(String cause, String fix) {
    return new DiwallException(
        ErrorCodes.SECRETS_ERROR, "The TOTP seed is unusable: " + cause + ". " + fix);
  }
}
