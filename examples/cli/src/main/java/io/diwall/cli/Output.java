package io.diwall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.DiwallException;
import io.diwall.ErrorCodes;
import io.diwall.RunResult;
import io.diwall.core.Diwall;
import io.diwall.core.Installation;
import io.diwall.core.UserTerminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.stream.Stream;

/**
 * One JSON document on standard output, in UTF-8 whatever the locale; the rest on standard error.
 */
final class Output {
  static final PrintStream OUT =
      new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);

  private static final ObjectMapper JSON = new ObjectMapper();

  private static boolean failuresAsJson = true;

  private Output() {}

  /** For a command whose standard output belongs to a protocol or to a model. */
  static void reportFailuresOnStandardError() {
    failuresAsJson = false;
  }

  static ObjectNode object() {
    return JSON.createObjectNode();
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new IllegalStateException("Diwall returned malformed JSON.");
    }
  }

  /** Starts the document of a command that worked. */
  static ObjectNode success() {
    return object().put("succes", true);
  }

  static int print(JsonNode document, int exit) {
    OUT.println(document);
    return exit;
  }

  static int print(RunResult result) {
    int exit = result.failure().map(failure -> exitStatus(failure.code())).orElse(0);
    if (exit == 42) {
      return print(((ObjectNode) parse(result.toJson())).put("code_sortie_recommande", exit), exit);
    }
    OUT.println(result.toJson());
    return exit;
  }

  /** Reports what stopped a command, and returns its exit status. */
  static int failure(Exception e) {
    Refusal refusal;
    if (e instanceof Refusal own) {
      refusal = own;
    } else if (e instanceof DiwallException known) {
      refusal = new Refusal(known.code(), exitStatus(known.code()), known.getMessage());
    } else if (e instanceof IllegalArgumentException) {
      refusal = new Refusal(Refusal.INVALID_ARGUMENT, 2, String.valueOf(e.getMessage()));
    } else {
      // An unknown exception's message has not been cleaned.
      String place =
          Stream.of(e.getStackTrace()).findFirst().map(frame -> " at " + frame).orElse("");
      refusal =
          new Refusal(
              ErrorCodes.INTERNAL, 1, e.getClass().getName() + place + ". Please report this.");
    }
    if (!failuresAsJson) {
      noteFailure(refusal.code, String.valueOf(refusal.getMessage()));
      return refusal.exit;
    }
    ObjectNode document = refusal.toJson();
    document.setAll(refusal.details);
    if (refusal.exit == 42) {
      document.put("code_sortie_recommande", 42);
    }
    document.put(
        "horodatage",
        OffsetDateTime.now(ZoneId.systemDefault())
            .truncatedTo(ChronoUnit.SECONDS)
            .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME));
    compass(document.putObject("boussole"));
    if (UserTerminal.showsErrors()) {
      noteFailure(refusal.code, String.valueOf(refusal.getMessage()));
    }
    return print(document, refusal.exit);
  }

  static ObjectNode putFailure(ObjectNode document, String code, String message) {
    return document
        .put("succes", false)
        .put("erreur", code)
        .put("message", message)
        .put("aide", ErrorCodes.manualEntry(code));
  }

  static void noteFailure(String code, String message) {
    note(message + "\n  Help:     " + ErrorCodes.manualEntry(code));
  }

  static int exitStatus(String code) {
    return switch (code) {
      case ErrorCodes.URL_FORBIDDEN,
          ErrorCodes.INCOMPATIBLE_OPTIONS,
          ErrorCodes.PATH_REFUSED,
          ErrorCodes.RULES_INVALID ->
          2;
      case ErrorCodes.BROWSER_MISSING -> 3;
      case ErrorCodes.SECRETS_CLOSED -> 42;
      case ErrorCodes.SECRETS_NOT_CONFIGURED -> 43;
      default -> 1;
    };
  }

  static void note(String text) {
    text.lines().map(Output::inert).forEach(System.err::println);
  }

  /** Keeps a page's words from moving the cursor or starting a line. */
  static String inert(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
  }

  private static void compass(ObjectNode compass) {
    compass
        .put("utilisateur", System.getProperty("user.name"))
        .put("repertoire", Path.of("").toAbsolutePath().toString());
    Installation installation = Diwall.installation();
    try {
      compass
          .put(
              "secrets_dir_effectif",
              installation.secretsDirectory().map(Path::toString).orElse(null))
          .put("secrets_dir_source", installation.secretsSource().orElse("non_configure"));
    } catch (DiwallException unreadableConfig) {
      compass.putNull("secrets_dir_effectif").put("secrets_dir_source", "erreur_resolution");
    }
  }
}
