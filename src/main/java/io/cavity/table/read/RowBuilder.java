package io.cavity.table.read;

import java.time.LocalDateTime;
import java.time.LocalTime;

/** Makes a {@link Row} for a format that knows which of its cells are numbers and dates. */
final class RowBuilder {
  private final StringBuilder chars = new StringBuilder();
  private final int[] ends;
  private final double[] numbers;
  private int size;

  /** Exactly this many cells must be added. */
  RowBuilder(int width) {
    ends = new int[width];
    numbers = new double[width];
  }

  /**
   * A number, which no decimal mark can change and of which NaN is a blank; a date, which is
   * written year first; or a text.
   */
  void add(Object cell) {
    numbers[size] = cell instanceof Number number ? number.doubleValue() : Double.NaN;
    if (cell instanceof LocalDateTime date && date.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      chars.append(date.toLocalDate());
    } else if (!(cell instanceof Number)) {
      chars.append(cell);
    }
    ends[size++] = chars.length();
  }

  Row build(long line) {
    return new Row(line, chars.toString().toCharArray(), ends, numbers);
  }
}
