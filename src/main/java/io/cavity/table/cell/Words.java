package io.cavity.table.cell;

import io.cavity.Place;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Comparing text the way people mean it, and wording it for messages. */
public final class Words {
  /** What stands for a cell that has no value. */
  public static final String MISSING = "(missing)";

  private static final int LISTED = 6;

  private Words() {}

  /** Includes the no-break and zero-width spaces that come with pasted text. */
  public static boolean isSpace(char c) {
    return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B));
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** With single spaces between words, and none around them. */
  public static String spaced(String text) {
    StringBuilder spaced = new StringBuilder();
    String trimmed = trim(text);
    for (int i = 0; i < trimmed.length(); i++) {
      char c = trimmed.charAt(i);
      if (!isSpace(c)) {
        spaced.append(c);
      } else if (!isSpace(trimmed.charAt(i - 1))) {
        spaced.append(' ');
      }
    }
    return spaced.toString();
  }

  /** With the ordinary letters, digits and signs in place of the full-width ones. */
  public static String narrow(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] >= '！' && chars[i] <= '～' ? (char) (chars[i] - '！' + '!') : chars[i];
    }
    return new String(chars);
  }

  /** Lower case, with single spaces between words and one Unicode form for each letter. */
  public static String fold(String text) {
    return Normalizer.normalize(spaced(text), Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  public static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** The first few items, separated by commas. */
  public static String list(List<String> items) {
    List<String> shown = items.stream().limit(LISTED).map(Place::shorten).toList();
    return String.join(", ", shown) + (items.size() > LISTED ? ", ..." : "");
  }

  /** As in "1 row" and "2 rows". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** The number to three significant digits. */
  public static String rounded(double number) {
    return rounded(number, 3);
  }

  public static String rounded(double number, int digits) {
    BigDecimal rounded = new BigDecimal(number).round(new MathContext(digits)).stripTrailingZeros();
    return Math.abs(rounded.scale()) < 7 ? rounded.toPlainString() : rounded.toString();
  }
}
