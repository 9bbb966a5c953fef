package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;

/** A failure of the command line itself, with its own exit status. */
final class Refusal extends RuntimeException {
  /**
   * The command lacks an argument that it needs.
   *
   * <p>Add the option that the message names.
   */
  static final String MISSING_ARGUMENT = "argument_manquant";

  /**
   * An option is unknown, or has a value that it does not take.
   *
   * <p>Run the command with {@code --help}. Secrets are never taken as arguments.
   */
  static final String INVALID_ARGUMENT = "argument_invalide";

  /**
   * What {@code diwall shot --actions} was given is not a valid list of actions.
   *
   * <p>Correct the JSON or the file at the place that the message names.
   */
  static final String INVALID_ACTIONS = "actions_invalides";

  /**
   * {@code diwall watch} was not told what to do.
   *
   * <p>Add one of {@code --save-reference}, {@code --compare}, {@code --accept}, {@code --history},
   * {@code --list} and {@code --compare-pixels}.
   */
  static final String MISSING_MODE = "mode_requis";

  /**
   * A rectangle given to {@code diwall watch} is malformed.
   *
   * <p>Write it as four whole numbers: {@code X,Y,WIDTH,HEIGHT}.
   */
  static final String INVALID_REGION = "zone_invalide";

  /**
   * The image named by {@code --compare-pixels} does not exist.
   *
   * <p>Check its path.
   */
  static final String REFERENCE_NOT_FOUND = "reference_introuvable";

  /**
   * The image named by {@code --capture} does not exist.
   *
   * <p>Check its path.
   */
  static final String CAPTURE_NOT_FOUND = "capture_introuvable";

  /**
   * {@code --compare-pixels} has no second image to compare with.
   *
   * <p>Give one with {@code --capture}, or have one taken with {@code --url}.
   */
  static final String MISSING_CAPTURE = "capture_manquante";

  /**
   * The page for {@code --compare-pixels} did not load, or an error page came in its place.
   *
   * <p>Check the address, the site and the login.
   */
  static final String CAPTURE_FAILED = "capture_echec";

  private static final long serialVersionUID = 1L;

  final String code;
  final int exit;

  /** Further keys for the JSON document. */
  final ObjectNode details = Output.object();

  Refusal(String code, int exit, String message) {
    super(message);
    this.code = code;
    this.exit = exit;
  }

  /** Starts the JSON document that reports this. */
  ObjectNode toJson() {
    return Output.putFailure(Output.object(), code, String.valueOf(getMessage()));
  }

  static Refusal incompatible(String message) {
    return new Refusal(ErrorCodes.INCOMPATIBLE_OPTIONS, 2, message);
  }
}
