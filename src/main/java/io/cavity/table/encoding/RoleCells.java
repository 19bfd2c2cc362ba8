package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Reads the columns that are no inputs, but say how a row counts: its weight, group or time. */
public final class RoleCells {
  private RoleCells() {}

  /** Rows for which it is not needed may have anything for a weight, and count as 1. */
  public static double weight(Column column, int row, IntPredicate isNeeded) {
    double weight = column.number(row);
    if (Limits.isWeight(weight)) {
      return weight;
    }
    if (!isNeeded.test(row)) {
      return 1;
    }
    if (column.missing().amongNumbers(column.text(row))) {
      throw missing("weight", column, row, "; 0 leaves the row out");
    }
    throw column.fault(row, Code.BAD_CELL, "is not a weight. " + Limits.WEIGHTS);
  }

  /**
   * Equal for the rows of one group, whose cells are matched as categories are. NA is a name like
   * any other.
   */
  public static List<String> groups(Column column, Spellings.Rule rule) {
    for (int row = 0; row < column.size(); row++) {
      if (column.text(row).isBlank()) {
        throw missing("group", column, row, "; a row that stands alone needs a group of its own");
      }
    }
    return givenGroups(column, rule);
  }

  /** The same, where a blank cell is a group of its own. */
  public static List<String> givenGroups(Column column, Spellings.Rule rule) {
    UnaryOperator<String> key = rule.of(column).keyAmong(List.of());
    Map<String, String> keys = new HashMap<>();
    List<String> groups = new ArrayList<>();
    for (int row = 0; row < column.size(); row++) {
      String cell = column.text(row);
      groups.add(cell.isBlank() ? "\0" + row : keys.computeIfAbsent(cell, key));
    }
    return groups;
  }

  /** Numbers that rise with time, from a column of dates, times of day or numbers. */
  public static double[] times(Column column) {
    double[] times =
        column.texts().anyMatch(DateText::isDate)
            ? DateFeature.fit(column, ScaleRule.NONE, false).read(column, new CellTallies())
            : new NumberColumn(
                    column, NumberColumn.Form.TIMES, "give {time} a column of dates or numbers")
                .values;
    for (int row = 0; row < times.length; row++) {
      if (Double.isNaN(times[row])) {
        throw missing("time", column, row, ", or remove the row");
      }
      times[row] += 0.0; // −0 is the same time as 0
    }
    return times;
  }

  private static InputException missing(String role, Column column, int row, String hint) {
    String template = "%s: the %s is missing. Fill it in%s.";
    return new InputException(Code.BAD_CELL, template, column.place(row), role, hint);
  }
}
