package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;
import io.cavity.table.cell.Units;
import io.cavity.table.cell.Words;

/** A column read as numbers, with NaN for a missing cell. Any other cell is an error. */
final class NumberColumn {
  /** What the cells may be, besides bare numbers. */
  enum Form {
    /** Numbers with a percent or currency sign. */
    SIGNED,
    /** Those, or numbers with one of the {@link Units}. */
    MEASURES,
    /** {@link TimeText}. */
    TIMES
  }

  /** The unit of a column of {@link TimeText}. */
  static final String DAYS = "days";

  private final Column column;
  private final Form form;
  final double[] values;

  /** The unit that the cells share, or empty. */
  String unit = "";

  private int firstWithUnit = -1;

  /** The first number other than 0 that has no unit. */
  private int firstBare = -1;

  /** The remedy ends the template of the error about a cell that is not a number. */
  NumberColumn(Column column, Form form, String remedy) {
    this.form = form;
    this.column = column;
    values = new double[column.size()];
    for (int row = 0; row < column.size(); row++) {
      values[row] = readCell(row, remedy);
      if (Double.isInfinite(values[row])) {
        throw notFinite(row);
      }
    }
    requireClearBareNumbers(unit, Code.BAD_CELL, "other cells of the column");
  }

  /** Refuses cells that are not, or may not be, in the unit of the training cells. */
  void requireUnit(String trained) {
    boolean isAdded = trained.isEmpty() && !unit.equals("%");
    if (!unit.isEmpty() && !isAdded && !Units.key(unit).equals(Units.key(trained))) {
      throw column.fault(
          firstWithUnit,
          Code.CHANGED_UNIT,
          "is in %s, but the training cells %s. Write it as they were written.",
          unit,
          trained.isEmpty()
              ? "were bare numbers, which may be percentages or fractions"
              : "were in " + trained);
    }
    requireClearBareNumbers(trained, Code.CHANGED_UNIT, "the training cells");
  }

  /**
   * Beside 12% or 1:30, the text 10 could mean two things. But a workbook or a frame holds a time
   * as days and a percentage as a fraction, and does not write them as text.
   */
  private void requireClearBareNumbers(String wanted, Code code, String others) {
    boolean isTime = wanted.equals(DAYS);
    for (int row = firstBare;
        row >= 0 && row < values.length && (isTime || Units.isFactor(wanted));
        row++) {
      double bare = column.plainNumber(row);
      boolean isStored =
          !column.cells().isWritten(row) && (isTime || (wanted.equals("%") && Math.abs(bare) <= 1));
      if ((row == firstBare || Math.abs(bare) > 0) && !isStored) {
        throw column.fault(
            row, code, "has no unit, though %s have. %s", others, question(wanted, row));
      }
    }
  }

  private String question(String wanted, int row) {
    if (wanted.equals("%")) {
      String asFraction = Words.rounded(100 * values[row], 12);
      return "Is it " + column.text(row) + "% or " + asFraction + "%? Write the percent sign.";
    }
    return wanted.equals(DAYS)
        ? "Is it days, hours or minutes? Write it as a time."
        : "Is it in " + wanted + "? Write that too.";
  }

  private double readCell(int row, String remedy) {
    double value = column.plainNumber(row);
    if (Double.isNaN(value)) {
      String text = column.text(row);
      if (column.missing().amongNumbers(text)) {
        return Double.NaN;
      }
      char mark = column.cells().decimalMark();
      NumberText number = NumberText.parse(text, mark);
      number = number == null && form == Form.MEASURES ? Units.parse(text, mark) : number;
      if (number == null) {
        double days = form == Form.TIMES ? TimeText.days(text) : Double.NaN;
        if (Double.isNaN(days)) {
          throw notANumber(row, remedy);
        }
        adoptUnit(row, DAYS);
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

  private void adoptUnit(int row, String written) {
    if (unit.isEmpty()) {
      unit = written;
      firstWithUnit = row;
    } else if (!unit.equals(written) && !Units.key(unit).equals(Units.key(written))) {
      throw column.fault(
          row,
          Code.BAD_CELL,
          "is not in %s, as the cells above it are. Convert them to one unit.",
          unit);
    }
  }

  private InputException notANumber(int row, String remedy) {
    String text = column.text(row);
    char mark = column.cells().decimalMark();
    if (NumberText.isInfinity(text)) {
      return notFinite(row);
    }
    if (!NumberText.isNumber(text) && (form != Form.MEASURES || Units.of(text).isEmpty())) {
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
