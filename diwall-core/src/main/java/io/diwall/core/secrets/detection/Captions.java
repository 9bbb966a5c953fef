package io.diwall.core.secrets.detection;

/**
 * The words that tell a reader what a value on a page is. Each may be empty.
 *
 * @param before the text just before it
 * @param heading the heading or label that it stands under
 * @param column the header of its table column
 */
public record Captions(String before, String heading, String column) {}
