package io.cavity.table.cell;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * Where the rows of a table came from, for messages.
 *
 * @param numbers each row's number in the unit; never changed
 */
@SuppressWarnings("ArrayRecordComponent")
public record RowPlaces(Place source, Unit unit, long[] numbers) {
  /** What the numbers count. A plain row is one of an array. */
  public enum Unit {
    LINE,
    SHEET_ROW,
    RECORD,
    ROW
  }

  public static RowPlaces inMemory(String source, int rows) {
    return new RowPlaces(Place.in(source), Unit.ROW, LongStream.rangeClosed(1, rows).toArray());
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

  public RowPlaces select(int[] rows) {
    return new RowPlaces(
        source, unit, Arrays.stream(rows).mapToLong(row -> numbers[row]).toArray());
  }
}
