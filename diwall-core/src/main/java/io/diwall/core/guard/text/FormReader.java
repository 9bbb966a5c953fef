package io.diwall.core.guard.text;

import com.fasterxml.jackson.databind.JsonNode;
import io.diwall.core.browser.PageReply;
import io.diwall.core.secrets.detection.FormPurpose;
import io.diwall.core.support.Json;

/** Judges the form around a password field, from the page's raw words. */
public final class FormReader {
  private FormReader() {}

  /** Takes what {@code formAround} in forms.js answers. */
  public static FormPurpose purposeOf(PageReply reply) {
    JsonNode form = reply.open();
    return FormPurpose.of(
        new FormPurpose.Form(
            input(form.path("own")),
            Json.items(form.path("others")).map(FormReader::input).toList(),
            form.path("passwordsBefore").asInt(),
            Json.texts(form.path("buttons")),
            form.path("headings").asText(),
            form.path("hints").asText()));
  }

  private static FormPurpose.Input input(JsonNode field) {
    return new FormPurpose.Input(
        field.path("type").asText(),
        field.path("words").asText(),
        field.path("names").asText(),
        field.path("autocomplete").asText(),
        field.path("value").asText(),
        field.path("visible").asBoolean());
  }
}
