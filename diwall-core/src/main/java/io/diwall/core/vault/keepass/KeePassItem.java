package io.diwall.core.vault.keepass;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.diwall.core.vault.manager.ManagerLogin;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bouncycastle.util.encoders.Base32;
import org.w3c.dom.Element;

/**
 * One entry of a KeePass database.
 *
 * @param destinations the origins of its URLs, and those in its attribute {@code Diwall-Send-To}
 */
record KeePassItem(ManagerLogin login, List<String> destinations) {
  /** How a cloned entry points to a field of its original. */
  private static final Pattern REFERENCE =
      Pattern.compile("(?i)\\{REF:([TUPA])@I:(\\p{XDigit}{32})}");

  private static final Map<String, String> REFERRED =
      Map.of("T", "Title", "U", "UserName", "P", "Password", "A", "URL");
  private static final int MAX_REFERENCES = 10;

  /** Leaves out the recycle bin, and each entry's earlier versions. */
  static List<KeePassItem> allIn(Element root) {
    var entries = new ArrayList<Element>();
    String bin = Xml.text(root, "Meta", "RecycleBinUUID");
    Xml.all(root, "Root", "Group").forEach(group -> collect(group, bin, entries));
    var byId = new HashMap<String, Element>();
    for (Element entry : entries) {
      byId.put(
          HexFormat.of().formatHex(Base64.getMimeDecoder().decode(Xml.text(entry, "UUID"))), entry);
    }
    return entries.stream().map(entry -> of(fields(entry), byId)).toList();
  }

  private static void collect(Element group, String bin, List<Element> entries) {
    if (!Xml.text(group, "UUID").equals(bin)) {
      entries.addAll(Xml.all(group, "Entry"));
      Xml.all(group, "Group").forEach(child -> collect(child, bin, entries));
    }
  }

  private static Map<String, String> fields(Element entry) {
    var fields = new LinkedHashMap<String, String>();
    Xml.all(entry, "String")
        .forEach(field -> fields.put(Xml.text(field, "Key"), Xml.text(field, "Value")));
    return fields;
  }

  private static KeePassItem of(Map<String, String> fields, Map<String, Element> byId) {
    fields.replaceAll((key, value) -> resolved(value, byId));
    var login =
        new ManagerLogin(
            fields.getOrDefault("Title", ""),
            fields.entrySet().stream()
                .filter(field -> field.getKey().matches("URL|KP2A_URL(_\\d+)?"))
                .map(Map.Entry::getValue)
                .toList(),
            fields.getOrDefault("UserName", ""),
            fields.getOrDefault("Password", ""),
            totp(fields));
    Stream<String> allowed =
        Pattern.compile("[\\s,]+")
            .splitAsStream(fields.getOrDefault("Diwall-Send-To", ""))
            .flatMap(url -> ManagerLogin.originOf(url).stream());
    return new KeePassItem(login, Stream.concat(login.origins().stream(), allowed).toList());
  }

  /** A reference that leads nowhere leaves the field empty, so that its text is never typed. */
  private static String resolved(String value, Map<String, Element> byId) {
    String text = value;
    for (int i = 0; i < MAX_REFERENCES; i++) {
      Matcher reference = REFERENCE.matcher(text);
      Element original =
          reference.find() ? byId.get(reference.group(2).toLowerCase(Locale.ROOT)) : null;
      if (original == null) {
        break;
      }
      String field = REFERRED.get(reference.group(1).toUpperCase(Locale.ROOT));
      text =
          reference.replaceFirst(
              Matcher.quoteReplacement(fields(original).getOrDefault(field, "")));
    }
    return text.matches("(?is).*\\{REF:\\w@\\w:.*") ? "" : text;
  }

  /**
   * KeePassXC writes a URI. Its older releases, KeeOtp and KeePass each have a way of their own.
   */
  private static String totp(Map<String, String> fields) {
    String uri = "otpauth://totp/?secret=";
    String otp = fields.getOrDefault("otp", "");
    if (otp.startsWith("key=")) {
      return uri
          + otp.substring("key=".length())
              .replace("&step=", "&period=")
              .replace("&size=", "&digits=")
              .replaceFirst("(?i)&otpHashMode=", "&algorithm=");
    } else if (fields.containsKey("TOTP Seed")) {
      String settings = fields.getOrDefault("TOTP Settings", "30;6");
      return uri
          + fields.get("TOTP Seed")
          + "&period="
          + settings.replaceFirst(";([^;]*).*", "&digits=$1");
    }
    String seed =
        fields.containsKey("TimeOtp-Secret")
            ? Base32.toBase32String(fields.getOrDefault("TimeOtp-Secret", "").getBytes(UTF_8))
            : fields.getOrDefault("TimeOtp-Secret-Base32", "");
    return seed.isEmpty()
        ? otp
        : uri
            + seed
            + ("&period=" + fields.getOrDefault("TimeOtp-Period", ""))
            + ("&digits=" + fields.getOrDefault("TimeOtp-Length", ""))
            + ("&algorithm=" + fields.getOrDefault("TimeOtp-Algorithm", ""));
  }
}
