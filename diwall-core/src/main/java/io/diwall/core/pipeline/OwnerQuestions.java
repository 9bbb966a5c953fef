package io.diwall.core.pipeline;

import io.diwall.ErrorCodes;
import io.diwall.Question;
import io.diwall.VaultEntry;
import io.diwall.core.gate.Doubt;
import io.diwall.core.gate.OwnersAnswer;
import io.diwall.core.gate.Remedies;
import io.diwall.core.page.PageServices;
import io.diwall.core.page.secrets.SecretField;
import io.diwall.core.secrets.detection.FormPurpose;
import io.diwall.core.support.Fault;
import io.diwall.core.text.CleanText;
import io.diwall.core.text.RawText;
import io.diwall.core.text.Texts;
import io.diwall.core.wire.CaptureNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks the owner about a model's step, which fails unless they say yes. */
record OwnerQuestions(RunContext run, PageServices services) {
  private static final int MAX_SHOWN = 500;

  void requireYesToPassword(SecretField field, VaultEntry entry, FormPurpose purpose) {
    String url = services.text().url().toString();
    require(
        new Doubt(
            Question.Kind.PASSWORD_IN_A_FORM,
            clean(
                    "The agent wants to type the secret "
                        + Texts.quote(entry.name())
                        + " into "
                        + field.description().get())
                + " on "
                + Texts.quote(url, 200),
            "",
            url,
            field.neighbours().get(),
            purpose.words),
        "a form that proves who the user is",
        "--insecure-secrets-in-any-field (in Java, insecureAllowSecretsInAnyField on the toolbox)");
  }

  void requireYesToReplacing(VaultEntry entry, String reason) {
    String url = services.text().url().toString();
    require(
        new Doubt(
            Question.Kind.REPLACING_A_SECRET,
            clean(
                    "The agent wants to replace the vault entry "
                        + Texts.quote(entry.name())
                        + entry
                            .account()
                            .map(account -> " of account " + Texts.quote(account))
                            .orElse(""))
                + " with a value from the page "
                + Texts.quote(url, 200),
            "",
            url,
            Map.of(),
            reason),
        "a name that is free, or that of a token which an agent stored",
        Remedies.remove(entry));
  }

  void requireYesToOpening(String url, String origin) {
    String link = run.guards().text().link(new RawText(url)).toString();
    requireYesToSite(
        origin,
        "The agent wants to open "
            + Texts.quote(link, 2_000)
            + ", an address that no page has shown as a link",
        Map.of());
  }

  void requireYesToEntering(String origin, String text) {
    requireYesToSite(
        origin,
        "The agent wants to enter data on "
            + (origin.isEmpty() ? "a frame with no address" : Texts.quote(clean(origin))),
        Map.of("data", List.of(Texts.cut(clean(text), MAX_SHOWN))));
  }

  private void requireYesToSite(String origin, String headline, Map<String, List<String>> fields) {
    require(
        new Doubt(
            Question.Kind.DATA_TO_AN_UNNAMED_SITE,
            headline,
            "",
            clean(origin),
            fields,
            "the session is logged in, and the owner has not named that site"),
        "a site that the owner has named",
        Remedies.trust(origin));
    run.gate().sites().name(origin);
  }

  private void require(Doubt doubt, String expected, String remedy) {
    OwnersAnswer verdict = run.gate().ask(doubt, this::capture, services.browser());
    if (!verdict.approved()) {
      throw new Fault(
          ErrorCodes.NOT_APPROVED,
          expected + ", or their yes",
          doubt.rule() + "; " + verdict.words(),
          CleanText.of(
              "Nothing was done. Do not look for a way around: only the owner can allow it, with:"
                  + " %s",
              services.text().own(remedy)));
    }
  }

  private Optional<Path> capture() {
    return run.takesCaptures() && services.browser().usableTab().isPresent()
        ? services.photographer().viewport(CaptureNames.QUESTION)
        : Optional.empty();
  }

  private String clean(String words) {
    return services.text().own(words).toString();
  }
}
