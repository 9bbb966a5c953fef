package io.diwall.internal;

import java.net.IDN;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Host names and addresses as the URL Standard writes them, which is what browsers compare. */
final class Hosts {
  private static final Pattern ASCII = Pattern.compile("[\\w.-]++");
  private static final Pattern NAME =
      Pattern.compile("[\\w-]{1,63}+(\\.[\\w-]{1,63}+){0,126}+\\.?");
  private static final Pattern ENDS_IN_A_NUMBER =
      Pattern.compile("(.*\\.)?(\\d+|0x\\p{XDigit}*)\\.?");

  private Hosts() {}

  /** Empty for a host that browsers refuse, or whose form here might not be theirs. */
  static Optional<String> canonical(String host) {
    try {
      if (host.startsWith("[")) {
        return Optional.of(ipv6(host));
      }
      String name =
          ASCII.matcher(host).matches() ? host.toLowerCase(Locale.ROOT) : international(host);
      if (name.length() > 254 || !NAME.matcher(name).matches()) {
        return Optional.empty();
      }
      return Optional.of(ENDS_IN_A_NUMBER.matcher(name).matches() ? ipv4(name) : name);
    } catch (IllegalArgumentException | UnknownHostException refused) {
      return Optional.empty();
    }
  }

  /** Each part may be decimal, octal or hexadecimal, and the last fills the bytes that are left. */
  private static String ipv4(String name) {
    String[] parts = name.split("\\.", 0);
    long address = 0;
    for (int i = 0; i < parts.length; i++) {
      long number = parts[i].equals("0x") ? 0 : Long.decode(parts[i]);
      int bits = i < parts.length - 1 ? 8 : 32 - 8 * i;
      require(parts.length <= 4 && !parts[i].startsWith("-") && number >>> bits == 0);
      address = address << bits | number;
    }
    return (address >>> 24)
        + "."
        + (address >> 16 & 255)
        + "."
        + (address >> 8 & 255)
        + "."
        + (address & 255);
  }

  /** The first longest run of zeros is left out. */
  private static String ipv6(String literal) throws UnknownHostException {
    // Java takes more than browsers do. With a colon between the brackets, it looks nothing up.
    require(
        literal.contains(":") && !literal.matches(".*(\\p{XDigit}{5}|[:.]0\\d+\\.|\\.0\\d+]).*"));
    byte[] bytes = InetAddress.getByName(literal).getAddress();
    ByteBuffer all =
        bytes.length == 4
            ? ByteBuffer.allocate(16).putInt(8, 0xFFFF).put(12, bytes)
            : ByteBuffer.wrap(bytes);
    String full =
        IntStream.range(0, 8)
            .mapToObj(i -> Integer.toHexString(all.getChar(2 * i)))
            .collect(Collectors.joining(":", ":", ":"));
    for (int zeros = 8; zeros > 1 && !full.contains("::"); zeros--) {
      full = full.replaceFirst(":(0:){" + zeros + "}", "::");
    }
    return "[" + full.replaceAll("^:(?!:)|(?<!:):$", "") + "]";
  }

  /**
   * Java follows the older standard, which turns ß into ss and so names another site. It is only
   * asked whether a name is free of other surprises.
   */
  private static String international(String host) {
    String name =
        Normalizer.normalize(
            Normalizer.normalize(host, Normalizer.Form.NFKC)
                .replace('Σ', 'σ')
                .toLowerCase(Locale.ROOT),
            Normalizer.Form.NFC);
    var labels = new StringJoiner(".");
    for (String label : name.split("\\.", -1)) {
      String older = label.replace("ß", "ss").replace('ς', 'σ');
      boolean ascii = label.isEmpty() || ASCII.matcher(label).matches();
      require(
          ascii
              || (!label.matches("(\\p{M}|xn--).*")
                  && IDN.toUnicode(IDN.toASCII(older)).equals(older)));
      labels.add(ascii ? label : "xn--" + punycode(label));
    }
    return labels.toString();
  }

  /** RFC 3492, which Java has but does not offer by itself. */
  private static String punycode(String label) {
    int[] points = label.codePoints().toArray();
    var out = new StringBuilder(label.replaceAll("\\P{ASCII}", ""));
    int basic = out.length();
    out.append(basic > 0 ? "-" : "");
    int done = basic;
    int bias = 72;
    int delta = 0;
    int previous = 128;
    for (int next :
        IntStream.of(points).filter(point -> point >= 128).sorted().distinct().toArray()) {
      delta += (next - previous) * (done + 1);
      for (int point : points) {
        delta += point < next ? 1 : 0;
        if (point == next) {
          appendNumber(out, delta, bias);
          bias = adapted(delta / (done == basic ? 700 : 2), ++done);
          delta = 0;
        }
      }
      delta++;
      previous = next + 1;
    }
    return out.toString();
  }

  private static void appendNumber(StringBuilder out, int number, int bias) {
    String digits = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (int k = 36; ; k += 36) {
      int threshold = Math.max(1, Math.min(26, k - bias));
      if (number < threshold) {
        out.append(digits.charAt(number));
        return;
      }
      out.append(digits.charAt(threshold + (number - threshold) % (36 - threshold)));
      number = (number - threshold) / (36 - threshold);
    }
  }

  private static int adapted(int damped, int count) {
    int delta = damped + damped / count;
    int k = 0;
    for (; delta > 455; k += 36) {
      delta /= 35;
    }
    return k + 36 * delta / (delta + 38);
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }
}
