package io.diwall.core.io;

/** Puts text into HTML. */
public final class HtmlText {
  private HtmlText() {}

  /** The result is safe between tags and in a quoted attribute, and has no line break. */
  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&#34;")
        .replace("'", "&#39;")
        .replace("\n", "&#10;")
        .replace("\r", "&#13;");
  }
}
