package io.diwall.core.support;

import com.google.common.net.InternetDomainName;
import io.diwall.internal.Urls;
import java.util.List;

/** Sites as browsers count them: a registrable domain with all its subdomains and ports. */
public final class Sites {
  private Sites() {}

  /** Whether two origins belong to one site. Plain HTTP is not the site of an HTTPS origin. */
  public static boolean isSame(String from, String to) {
    if (from.isEmpty() || to.isEmpty() || (from.startsWith("https:") && to.startsWith("http:"))) {
      return false;
    }
    return from.equals(to) || of(from).equals(of(to));
  }

  /** The registrable domain of an origin, or its host if it has none. */
  public static String of(String origin) {
    String host = Urls.host(origin);
    if (!host.contains(".") || !InternetDomainName.isValid(host)) {
      return host;
    }
    InternetDomainName name = InternetDomainName.from(host);
    if (name.isUnderPublicSuffix()) {
      return name.topPrivateDomain().toString();
    }
    // An ending that the list does not know, such as .internal, is a suffix of one label.
    List<String> labels = name.parts();
    return name.isPublicSuffix() || labels.size() < 2
        ? name.toString()
        : String.join(".", labels.subList(labels.size() - 2, labels.size()));
  }
}
