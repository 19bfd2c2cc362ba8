package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;

/** A column read as numbers, with NaN for a missing cell. Any other cell is an error. */
final class NumberColumn {
  private final Column column;
  private final boolean takesTimes;
  private final double[] values;
  private String unit = "";
  private int firstBare = -1;

  private NumberColumn(Column column, boolean takesTimes) {
    this.takesTimes = takesTimes;
    this.column = column;
    this.values = new double[column.size()];
  }

  /** The remedy ends the template of the error about a cell that is not a number. */
  static NumberColumn read(Column column, boolean takesTimes, String remedy) {
    NumberColumn numbers = new NumberColumn(column, takesTimes);
    for (int row = 0; row < column.size(); row++) {
      numbers.values[row] = numbers.readCell(row, remedy);
      if (Double.isInfinite(numbers.values[row])) {
        throw numbers.notFinite(row);
      }
    }
    if (numbers.unit.equals("%") && numbers.firstBare >= 0) {
      throw column.fault(
          numbers.firstBare,
          Code.BAD_CELL,
          "has no percent sign, though other cells of the column have. Write them all one way.");
    }
    return numbers;
  }

  double[] values() {
    return values;
  }

  /** The percent or currency sign that the cells share, or empty. */
  String unit() {
    return unit;
  }

  boolean hasNonZero() {
    return firstBare >= 0 || !unit.isEmpty();
  }

  private double readCell(int row, String remedy) {
    double value = column.plainNumber(row);
    if (Double.isNaN(value)) {
      String text = column.text(row);
      if (column.missing().amongNumbers(text)) {
        return Double.NaN;
      }
      NumberText number = NumberText.parse(text, column.cells().decimalMark());
      if (number == null) {
        double days = takesTimes ? TimeText.days(text) : Double.NaN;
        if (Double.isNaN(days)) {
          throw notANumber(row, remedy);
        }
        return days;
      }
      value = number.value();
      if (!number.unit().isEmpty()) {
        adoptUnit(row, number.unit());
        return value;
      }
    }
    if (firstBare < 0 && value != 0) {
      firstBare = row;
    }
    return value;
  }

  private void adoptUnit(int row, String sign) {
    if (!unit.isEmpty() && !unit.equals(sign)) {
      throw column.fault(
          row,
          Code.BAD_CELL,
          "is not in %s, as the cells above it are. Convert them to one unit.",
          unit);
    }
    unit = sign;
  }

  private InputException notANumber(int row, String remedy) {
    String text = column.text(row);
    char mark = column.cells().decimalMark();
    if (NumberText.isInfinity(text)) {
      return notFinite(row);
    }
    if (!NumberText.isNumber(text)) {
      return column.fault(
          row,
          Code.BAD_CELL,
          "is not a number. Correct it, name it with {missing}, or " + remedy + ".");
    }
    if (mark == NumberText.UNKNOWN_MARK) {
      return column.fault(
          row,
          Code.AMBIGUOUS_CELL,
          "could have a decimal mark or a thousands mark. Name the decimal mark with {decimal ','} or {decimal '.'}");
    }
    return column.fault(
        row,
        Code.BAD_CELL,
        "does not fit the column's decimal mark, '%s'. Correct it, or give {decimal} or {categorical}.",
        mark);
  }

  private InputException notFinite(int row) {
    return column.fault(
        row,
        Code.BAD_CELL,
        "is infinite, or too large to compute with. Correct it, or name it with {missing}.");
  }
}
