package io.diwall.core.gate;

import io.diwall.Question;

/**
 * How a question ended.
 *
 * @param words why it was no, for a failure to quote
 */
public record OwnersAnswer(Question.Outcome outcome, String words) {
  static OwnersAnswer unanswered(String words) {
    return new OwnersAnswer(Question.Outcome.UNANSWERED, words);
  }

  public boolean approved() {
    return outcome.isApproval();
  }
}
