package io.diwall.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.diwall.ErrorCodes;

/** A failure of the command line itself, with its own exit status. */
final class Refusal extends RuntimeException {
  static final String MISSING_ARGUMENT = "argument_manquant";
  static final String INVALID_ARGUMENT = "argument_invalide";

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

  static Refusal incompatible(String message) {
    return new Refusal(ErrorCodes.INCOMPATIBLE_OPTIONS, 2, message);
  }
}
