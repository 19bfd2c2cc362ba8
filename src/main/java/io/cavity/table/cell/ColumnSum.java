package io.cavity.table.cell;

import java.math.BigDecimal;

/** The sum of a column's numbers so far, under each decimal mark, by which a total is known. */
final class ColumnSum {
  private double withPoint;
  private double withComma;
  private long count;

  /** Half a unit in the last place of the first number with decimals; 0 if all are whole. */
  private double rounding;

  void add(double underPoint, double underComma, int decimals) {
    withPoint += underPoint;
    withComma += underComma;
    count++;
    if (decimals > 0 && rounding == 0) {
      rounding = halfUnit(decimals);
    }
  }

  /** Whether a number is the sum, as nearly as the rounding of the cells allows. */
  boolean isSum(NumberText number, char mark) {
    double slack = rounding * Math.sqrt((double) count);
    return count > 1 && isNear(number, mark == '.' ? withPoint : withComma, slack);
  }

  boolean isMean(NumberText number, char mark) {
    return count > 1 && isNear(number, (mark == '.' ? withPoint : withComma) / count, rounding);
  }

  private static boolean isNear(NumberText number, double value, double slack) {
    BigDecimal written = new BigDecimal(number.digits());
    double own = written.scale() > 0 ? halfUnit(written.scale()) : 0;
    return Math.abs(written.doubleValue() - value) <= slack + own + 1e-9 * Math.abs(value);
  }

  private static double halfUnit(int decimals) {
    return 0.5 * Math.pow(10, -decimals);
  }
}
