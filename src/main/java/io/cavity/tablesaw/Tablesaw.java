package io.cavity.tablesaw;

import io.cavity.model.Predictions;
import io.cavity.model.number.Estimates;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.targets.Asked;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.TimeColumn;
import tech.tablesaw.columns.Column;

/**
 * Converts from and to Tablesaw's tables. These are not overloads of {@code fit} and {@code
 * predict}, because every caller of those would then need Tablesaw to compile.
 */
public final class Tablesaw {
  private static final double NANOSECONDS_IN_A_DAY = 86_400e9;

  private Tablesaw() {}

  /**
   * A copy for Cavity. A string column stays text even if it looks like numbers or dates, a float
   * is the decimal that it prints as, and a time of day is a fraction of a day.
   *
   * @throws io.cavity.InputException if a number is infinite
   */
  public static Table from(tech.tablesaw.api.Table table) {
    TableBuilder copy = new TableBuilder("the Tablesaw table", table.rowCount());
    for (Column<?> column : table.columns()) {
      String name = column.name();
      if (column instanceof StringColumn) {
        copy.texts(name, written(column));
      } else if (column instanceof FloatColumn floats) {
        copy.numbers(
            name, numbers(column, row -> Double.parseDouble(Float.toString(floats.getFloat(row)))));
      } else if (column instanceof NumericColumn<?> numbers && !(column instanceof LongColumn)) {
        copy.numbers(name, numbers(column, numbers::getDouble));
      } else if (column instanceof TimeColumn times) {
        copy.numbers(
            name,
            numbers(column, row -> (double) times.get(row).toNanoOfDay() / NANOSECONDS_IN_A_DAY));
      } else {
        // Longs keep every digit this way, and dates print year first.
        copy.cells(name, written(column));
      }
    }
    return copy.build();
  }

  /**
   * The columns that {@code predict} prints: row, predicted, p_CLASS for each class, and with two
   * classes field_mean and field_variance. Tablesaw's names ignore case, so the classes "Yes" and
   * "yes" give "p_Yes" and "p_yes (2)".
   */
  public static tech.tablesaw.api.Table of(Predictions predictions) {
    int size = predictions.size();
    tech.tablesaw.api.Table table =
        tech.tablesaw.api.Table.create(
            "predictions",
            IntColumn.indexColumn("row", size, 1),
            StringColumn.create(
                "predicted", IntStream.range(0, size).mapToObj(predictions::label).toList()));
    for (String label : predictions.classes()) {
      add(table, "p_" + label, row -> predictions.probability(row, label));
    }
    if (predictions.classes().size() == 2) {
      add(table, "field_mean", predictions::fieldMean);
      add(table, "field_variance", predictions::fieldVariance);
    }
    return table;
  }

  /** The same for a number or a time, with {@code low} and {@code high} of the 90 % interval. */
  public static tech.tablesaw.api.Table of(Estimates estimates) {
    tech.tablesaw.api.Table table =
        tech.tablesaw.api.Table.create(
            "predictions", IntColumn.indexColumn("row", estimates.size(), 1));
    estimates
        .columns(new Asked(OptionalDouble.of(0.9), List.of(), List.of(), List.of()))
        .forEach(column -> add(table, column.heading(), row -> column.cell().apply(row).number()));
    return table;
  }

  private static void add(tech.tablesaw.api.Table table, String name, IntToDoubleFunction value) {
    String free = name.trim();
    for (int copy = 2; table.columnNames().stream().anyMatch(free::equalsIgnoreCase); copy++) {
      free = name.trim() + " (" + copy + ")";
    }
    table.addColumns(
        DoubleColumn.create(
            free, IntStream.range(0, table.rowCount()).mapToDouble(value).toArray()));
  }

  private static double[] numbers(Column<?> column, IntToDoubleFunction value) {
    return IntStream.range(0, column.size())
        .mapToDouble(row -> column.isMissing(row) ? Double.NaN : value.applyAsDouble(row))
        .toArray();
  }

  private static List<String> written(Column<?> column) {
    return IntStream.range(0, column.size())
        .mapToObj(row -> column.isMissing(row) ? "" : column.get(row).toString())
        .toList();
  }
}
