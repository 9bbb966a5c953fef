package io.diwall;

import java.util.OptionalInt;

/** Why a step or run failed. All text is cleaned. */
public interface Failure {
  /** Returns the code to branch on. See {@link ErrorCodes}. */
  String code();

  /** Returns the index of the step, from 0, unless the run failed outside its steps. */
  OptionalInt step();

  /** Returns what the step needed, or an empty string. */
  String expected();

  /** Returns what there was instead. */
  String found();

  /** Returns what to try next, or an empty string. */
  String nextMove();

  /** Returns all of the above for a person or model to read. */
  String message();
}
