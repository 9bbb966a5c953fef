package io.diwall.core.guard.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.Signals;
import io.diwall.core.browser.PageReply;
import java.util.regex.Pattern;

/** Recognises the block and challenge pages of web application firewalls. */
public final class Waf {
  private static final Pattern VENDOR = Pattern.compile("(?i)cloudflare|akamai");
  private static final Pattern PHRASE =
      Pattern.compile(
          "(?i)captcha|access denied|attention required|checking your browser|just a moment|sorry,"
              + " you have been blocked|request blocked");

  private Waf() {}

  /** Only what a person would read counts: a captcha script in the head blocks no one. */
  public static boolean blocks(int status, PageReply reply) {
    JsonNode clues = reply.open();
    String title = clues.path("title").asText();
    return Signals.isWafStatus(status)
        || clues.path("challenge").asBoolean()
        || VENDOR.matcher(title).find()
        || PHRASE.matcher(title + "\n" + clues.path("text").asText()).find();
  }
}
