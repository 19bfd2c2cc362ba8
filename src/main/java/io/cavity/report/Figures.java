package io.cavity.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Numbers for people to read, the same in every locale. */
public final class Figures {
  private Figures() {}

  /** Up to four significant digits, such as 2.646, 1000 or 1e-6. */
  public static String brief(double value) {
    return brief(value, 4);
  }

  static String brief(double value, int digits) {
    BigDecimal rounded =
        BigDecimal.valueOf(value).round(new MathContext(digits)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < 7
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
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
