package io.diwall.core.observe;

import io.diwall.core.text.Texts;

/** How well wanted words fit a text, from best to worst. Only the best fit on a page counts. */
enum MatchQuality {
  EXACT,
  WHOLE_WORDS,
  START_OF_WORD,
  NONE;

  static MatchQuality of(String text, String wanted) {
    MatchQuality best = text.equals(wanted) ? EXACT : NONE;
    for (int at = 0;
        at + wanted.length() <= text.length()
            && !wanted.isEmpty()
            && best.compareTo(WHOLE_WORDS) > 0;
        at++) {
      best = best.orBetter(at(text, at, wanted));
    }
    return best;
  }

  /** Never from inside a word: "Publish" is not "Unpublish". Nor is "1" the start of "12". */
  static MatchQuality at(String text, int start, String wanted) {
    int end = start + wanted.length();
    if (!text.regionMatches(true, start, wanted, 0, wanted.length())
        || Texts.isInsideWord(text, start)) {
      return NONE;
    }
    return !Texts.isInsideWord(text, end)
        ? WHOLE_WORDS
        : Character.isDigit(text.charAt(end - 1)) && Character.isDigit(text.charAt(end))
            ? NONE
            : START_OF_WORD;
  }

  MatchQuality orBetter(MatchQuality other) {
    return other.compareTo(this) < 0 ? other : this;
  }
}
