package io.cavity.table.cell;

import java.math.BigDecimal;
import java.math.RoundingMode;
import tools.jackson.core.io.NumberInput;

/**
 * The fast path for cells such as -12.50 and 1.5e-3, which makes no String. Most of them can be
 * spelled again from the value and the count of decimals, so their text need not be kept.
 */
public final class PlainNumber {
  private static final int MAX_DECIMALS = 20;
  private static final long MAX_MANTISSA = 1_000_000_000_000_000_000L;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20
  };

  /** The value, if the mark is a decimal mark. */
  double value;

  /** The point or comma in the cell, or 0. */
  char mark;

  int decimals;

  /** Whether the mark might group thousands instead, as in 1,234. */
  boolean ambiguous;

  /** Whether {@link #spell} gives the cell back. */
  boolean respellable;

  static String spell(double value, int decimals, char mark) {
    if (decimals == 0 && value != 0) {
      return Long.toString((long) value);
    }
    String digits =
        new BigDecimal(Math.abs(value)).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    return (Math.copySign(1, value) < 0 ? "-" : "") + digits.replace('.', mark);
  }

  /** A number as programs write it, with a decimal point; NaN for any other text. */
  public static double parse(String text) {
    PlainNumber number = new PlainNumber();
    if (number.scan(text.toCharArray(), 0, text.length())) {
      return number.mark == ',' ? Double.NaN : number.value;
    }
    return text.matches("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?")
        ? Double.parseDouble(text)
        : Double.NaN;
  }

  /** Fills the fields from a trimmed cell, or returns false if it is not a plain number. */
  boolean scan(char[] chars, int start, int end) {
    boolean negative = start < end && chars[start] == '-';
    int first = negative ? start + 1 : start;
    int markAt = -1;
    long mantissa = 0;
    boolean overflows = false;
    int at = first;
    for (; at < end; at++) {
      char c = chars[at];
      if (Words.isDigit(c)) {
        overflows |= mantissa >= MAX_MANTISSA / 10;
        mantissa = mantissa * 10 + (c - '0');
      } else if ((c == '.' || c == ',') && markAt < 0) {
        markAt = at;
      } else {
        break;
      }
    }
    int wholeDigits = (markAt < 0 ? at : markAt) - first;
    if (wholeDigits == 0 || markAt == at - 1 || (at < end && !isExponent(chars, at, end))) {
      return false;
    }
    mark = markAt < 0 ? 0 : chars[markAt];
    decimals = markAt < 0 ? 0 : at - markAt - 1;
    ambiguous = decimals == 3 && wholeDigits <= 3 && chars[first] != '0' && at == end;
    respellable = at == end && !overflows && decimals <= MAX_DECIMALS;
    if (respellable
        && mantissa < 1L << 52) { // both are exact, and so their quotient is rounded once
      value = Math.copySign(mantissa / POWERS_OF_TEN[decimals], negative ? -1 : 1);
    } else {
      value =
          mark == ','
              ? NumberInput.parseDouble(
                  new String(chars, start, end - start).replace(',', '.'), true)
              : NumberInput.parseDouble(chars, start, end - start, true);
      respellable = respellable && givesBack(mantissa);
    }
    respellable &= wholeDigits == 1 || chars[first] != '0';
    return true;
  }

  /** Whether the value, rounded to the cell's decimals, has these digits. */
  private boolean givesBack(long mantissa) {
    double rounded = (double) mantissa;
    double excess = Math.fma(Math.abs(value), POWERS_OF_TEN[decimals], -rounded);
    return Math.abs(excess - (double) (mantissa - (long) rounded)) < 0.5;
  }

  private static boolean isExponent(char[] chars, int start, int end) {
    if (chars[start] != 'e' && chars[start] != 'E') {
      return false;
    }
    int first =
        start + 1 < end && (chars[start + 1] == '-' || chars[start + 1] == '+')
            ? start + 2
            : start + 1;
    for (int at = first; at < end; at++) {
      if (!Words.isDigit(chars[at])) {
        return false;
      }
    }
    return first < end && end - first <= 4;
  }
}
