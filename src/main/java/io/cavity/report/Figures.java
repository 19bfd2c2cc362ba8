package io.cavity.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleFunction;

/** Numbers for people to read, the same in every locale. */
public final class Figures {
  private Figures() {}

  /** Up to four significant digits, such as 2.646, 1000 or 1e-6. */
  public static String brief(double value) {
    return brief(value, 4);
  }

  public static String brief(double value, int digits) {
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && (exponent < 7 || (exponent < 15 && rounded.precision() > 6))
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** To the place of the first digit of an accuracy, so that 1000000123 ± 5 keeps its 123. */
  public static String within(double value, double accuracy) {
    if (value == 0 || !(accuracy > 0)) {
      return brief(value);
    }
    int place = (int) Math.floor(Math.log10(accuracy));
    if (place < 0 && place >= -6 && Math.abs(value) >= 1e-4) {
      return fixed(value, -place);
    }
    double rounded = BigDecimal.valueOf(value).setScale(-place, RoundingMode.HALF_UP).doubleValue();
    return exact(rounded);
  }

  /** With all the digits that a table would have given it. */
  public static String exact(double value) {
    return brief(value, 14);
  }

  /** Such as "21.4 (17.2 to 26)", to the digits that the interval warrants. */
  public static String between(double value, double low, double high) {
    boolean isWide = low > 0 && high > 10 * low;
    DoubleFunction<String> spelt = each -> within(each, (isWide ? each : high - low) / 30);
    DoubleFunction<String> end =
        low % 1 == 0 && high % 1 == 0 && high - low < 30 ? Figures::exact : spelt;
    return "%s (%s to %s)".formatted(spelt.apply(value), end.apply(low), end.apply(high));
  }

  public static String fixed(double value, int decimals) {
    return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString();
  }

  public static String percent(double fraction) {
    return fixed(100 * fraction, 1) + " %";
  }

  /** Such as "1 row" or "2 rows". */
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Such as "1, 2, 3, 4, 5 and 2 more". */
  public static String firstFew(List<String> items) {
    String first = String.join(", ", items.stream().limit(5).toList());
    return items.size() > 5 ? first + " and " + (items.size() - 5) + " more" : first;
  }
}
