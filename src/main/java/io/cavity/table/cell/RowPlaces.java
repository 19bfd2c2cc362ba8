package io.cavity.table.cell;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Where the rows of a table came from, and how much their source says that they count.
 *
 * @param numbers each row's number in the unit; never changed
 * @param weights what the file itself gives each row, as ARFF can; empty in other formats
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowPlaces(Place source, Unit unit, long[] numbers, double[] weights) {
  /** What the numbers count. A plain row is one of an array. */
  public enum Unit {
    LINE,
    SHEET_ROW,
    RECORD,
    ROW
  }

  public static RowPlaces inMemory(String source, int rows) {
    long[] numbers = LongStream.rangeClosed(1, rows).toArray();
    return new RowPlaces(Place.in(source), Unit.ROW, numbers, new double[0]);
  }

  public boolean isFile() {
    return unit != Unit.ROW;
  }

  public Place place(int row) {
    return source.row(unit.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + numbers[row]);
  }

  /** Refuses a new column that does not have a cell for each row. */
  public void requireSize(String column, int cells) {
    if (cells != numbers.length) {
      throw new InputException(
          Code.WRONG_CELL_COUNT,
          "Column %s has %s, but %s has %s.",
          Place.quote(column),
          Words.count(cells, "cell"),
          source,
          Words.count(numbers.length, "row"));
    }
  }

  public double weight(int row) {
    return weights.length == 0 ? 1 : weights[row];
  }

  public RowPlaces select(int[] rows) {
    long[] chosen = Arrays.stream(rows).mapToLong(row -> numbers[row]).toArray();
    double[] own =
        weights.length == 0 ? weights : Arrays.stream(rows).mapToDouble(this::weight).toArray();
    return new RowPlaces(source, unit, chosen, own);
  }
}
