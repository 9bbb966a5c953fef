package io.diwall.core.vault.csv;

import java.util.Locale;

/** The columns that count, with the headings that the five password managers give them. */
enum Column {
  TITLE("name|title"),
  URL("url|loginuri|website"),
  USERNAME("username|loginusername"),
  PASSWORD("password|loginpassword"),
  TOTP("totp|logintotp|otpauth|onetimepassword"),
  NOTES("note|notes"),
  FIELDS("fields"),
  GROUP("group"),
  ARCHIVED("archived|archiveddate");

  private final String headings;

  Column(String headings) {
    this.headings = headings;
  }

  boolean isHeaded(String cell) {
    return cell.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h_-]", "").matches(headings);
  }
}
