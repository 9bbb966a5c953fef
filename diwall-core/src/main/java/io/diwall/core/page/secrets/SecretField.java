package io.diwall.core.page.secrets;

import io.diwall.CredentialBroker;
import io.diwall.Target;
import io.diwall.core.browser.Element;
import io.diwall.core.page.input.Fields;
import io.diwall.core.secrets.detection.FormPurpose;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A field that has the focus, and is about to get a secret. Its words are cleaned.
 *
 * @param target what the step called it
 * @param description names it for a message
 * @param purpose what its form is for
 * @param neighbours what the other fields of its form hold
 */
public record SecretField(
    Target target,
    Element element,
    String origin,
    Fields.Names names,
    boolean isPassword,
    boolean singleLine,
    boolean search,
    boolean sensitive,
    Supplier<String> description,
    Supplier<FormPurpose> purpose,
    Supplier<Map<String, List<String>>> neighbours)
    implements CredentialBroker.Field {
  @Override
  public String type() {
    return names.type();
  }

  @Override
  public String name() {
    return names.name();
  }

  @Override
  public String id() {
    return names.id();
  }

  @Override
  public String label() {
    return names.label();
  }
}
