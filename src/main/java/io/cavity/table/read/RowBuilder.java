package io.cavity.table.read;

import io.cavity.io.parquet.ParquetInput;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** Makes a {@link Row} for a format that knows which of its cells are numbers and dates. */
final class RowBuilder implements ParquetInput.Sink {
  private final StringBuilder chars = new StringBuilder();
  private final int[] ends;
  private final double[] numbers;
  private int size;

  /** Exactly this many cells must be added. */
  RowBuilder(int width) {
    ends = new int[width];
    numbers = new double[width];
  }

  @Override
  public void text(String text) {
    chars.append(text);
    number(Double.NaN);
  }

  /** A number that no decimal mark can change. NaN is a blank. */
  @Override
  public void number(double value) {
    numbers[size] = value;
    ends[size++] = chars.length();
  }

  /** Written year first, which is never ambiguous. */
  @Override
  public void date(LocalDateTime date) {
    text(
        date.toLocalTime().equals(LocalTime.MIDNIGHT)
            ? date.toLocalDate().toString()
            : date.toString());
  }

  Row build(long line) {
    return new Row(line, chars.toString().toCharArray(), ends, numbers);
  }
}
