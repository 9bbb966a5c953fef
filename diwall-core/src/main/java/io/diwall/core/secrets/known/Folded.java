package io.diwall.core.secrets.known;

/**
 * A text without case, white space or joining signs, so that wrapping, regrouping and form encoding
 * change nothing.
 */
final class Folded {
  private static final int BLOCK = 64;
  private static final char SKIP = 0;
  private static final char[] ASCII = new char[128];

  static {
    for (char c = '!'; c < 127; c++) {
      ASCII[c] = "+-_:".indexOf(c) >= 0 ? SKIP : Character.toLowerCase(c);
    }
  }

  /** The first {@link #length} of these count. */
  final char[] chars;

  final int length;
  private final String source;

  /** How many characters were kept before each block of the source. */
  private final int[] keptBefore;

  Folded(String source) {
    this.source = source;
    char[] out = source.toCharArray();
    keptBefore = new int[(out.length + BLOCK - 1) / BLOCK];
    int kept = 0;
    for (int block = 0; block < keptBefore.length; block++) {
      keptBefore[block] = kept;
      for (int i = block * BLOCK, end = Math.min(out.length, i + BLOCK); i < end; i++) {
        char folded = fold(out[i]);
        out[kept] = folded;
        // 1 unless skipped. A branch would be mispredicted at every space.
        kept += -folded >>> 31;
      }
    }
    chars = out;
    length = kept;
  }

  static boolean keeps(char c) {
    return fold(c) != SKIP;
  }

  /** Where the character at an index stands in the source. */
  int sourceOffset(int index) {
    int block = 0;
    for (int high = keptBefore.length - 1; block < high; ) {
      int middle = (block + high + 1) / 2;
      if (keptBefore[middle] <= index) {
        block = middle;
      } else {
        high = middle - 1;
      }
    }
    int at = block * BLOCK - 1;
    for (int kept = keptBefore[block]; kept <= index; ) {
      kept += keeps(source.charAt(++at)) ? 1 : 0;
    }
    return at;
  }

  private static char fold(char c) {
    if (c < 128) {
      return ASCII[c];
    }
    int type = Character.getType(c);
    return Character.isSpaceChar(c)
            || type == Character.FORMAT
            || type == Character.DASH_PUNCTUATION
        ? SKIP
        : Character.toLowerCase(Character.toUpperCase(c));
  }

  @Override
  public String toString() {
    return new String(chars, 0, length);
  }
}
