package io.diwall.core.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.Question;
import io.diwall.core.result.RecordedQuestion;
import io.diwall.core.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The list {@code questions}, and back. */
final class QuestionJson {
  static final String KEY = "questions";

  private QuestionJson() {}

  static void put(ObjectNode json, List<Question> questions) {
    for (Question question : questions) {
      ObjectNode item =
          json.withArray(KEY)
              .addObject()
              .put("etape", Json.boxed(question.step()))
              .put("type", name(question.kind()))
              .put("resume", question.summary())
              .put("reponse", name(question.outcome()));
      question.note().ifPresent(note -> item.put("mot", note));
      question.capture().ifPresent(file -> item.put("capture", file.toString()));
    }
  }

  static List<Question> read(JsonNode json) {
    return Json.items(json.path(KEY))
        .<Question>map(
            item ->
                new RecordedQuestion(
                    named(item.path("type"), QuestionJson::name, Question.Kind.REQUEST),
                    Json.number(item.path("etape")),
                    item.path("resume").asText(),
                    named(item.path("reponse"), QuestionJson::name, Question.Outcome.UNANSWERED),
                    Json.text(item, "mot"),
                    Json.text(item, "capture").map(Path::of)))
        .toList();
  }

  private static <E extends Enum<E>> E named(
      JsonNode name, Function<E, String> names, E otherwise) {
    return Stream.of(otherwise.getDeclaringClass().getEnumConstants())
        .filter(constant -> names.apply(constant).equals(name.asText()))
        .findFirst()
        .orElse(otherwise);
  }

  private static String name(Question.Kind kind) {
    return switch (kind) {
      case REQUEST -> "requete";
      case SECRET_TO_ANOTHER_SITE -> "secret_vers_autre_site";
      case PASSWORD_IN_A_FORM -> "mot_de_passe_hors_connexion";
      case REPLACING_A_SECRET -> "remplacement_de_secret";
      case DATA_TO_AN_UNNAMED_SITE -> "donnees_vers_site_non_nomme";
    };
  }

  private static String name(Question.Outcome outcome) {
    return switch (outcome) {
      case APPROVED -> "oui";
      case APPROVED_ALWAYS -> "toujours";
      case REFUSED -> "non";
      case UNANSWERED -> "sans_reponse";
    };
  }
}
