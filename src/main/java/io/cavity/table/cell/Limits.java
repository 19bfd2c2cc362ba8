package io.cavity.table.cell;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.util.function.Supplier;

/** The sizes past which input is refused. The manual lists them. */
public final class Limits {
  public static final int COLUMNS = 100_000;
  public static final int CELL_LENGTH = 1_000_000;
  public static final int ROW_LENGTH = 16_000_000;
  public static final int BLANK_ROWS_IN_A_RUN = 10_000_000;
  public static final int CATEGORIES = 1_000_000;
  public static final int CLASSES = 1_000;

  /** How far a file is searched for the first bytes that show its character set. */
  public static final int BYTES_BEFORE_AN_ACCENT = 32 << 20;

  public static final long DECOMPRESSED_BYTES = 64L << 30;

  /** Applies once {@link #BYTES_AT_ANY_RATIO} have come out. Gzip cannot pass about 1,030. */
  public static final int COMPRESSION_RATIO = 250;

  static final long BYTES_AT_ANY_RATIO = 64L << 20;

  public static final int WORKBOOK_BYTES = 256 << 20;
  public static final long UNPACKED_WORKBOOK_BYTES = 4L << 30;
  public static final int SHARED_STRINGS = 5_000_000;
  public static final long CELLS_TIMES_ARRAY_FORMULAS = 1_000_000_000;

  /** Excel's own limit, here for a number or the result of a formula. */
  public static final int WORKBOOK_VALUE_LENGTH = 32_767;

  private Limits() {}

  /** How many bytes may come out of this many packed ones. */
  public static long unpacked(long packed) {
    return Math.min(Math.max(BYTES_AT_ANY_RATIO, packed * COMPRESSION_RATIO), DECOMPRESSED_BYTES);
  }

  public static InputException outOfMemory(Place source) {
    return outOfMemory(source, "");
  }

  public static InputException outOfMemory(Place source, String aside) {
    return new InputException(
        Code.OUT_OF_MEMORY,
        "%s%s does not fit in the %s MB that Java may use. Raise that with java -Xmx, or use fewer rows or columns.",
        source,
        aside,
        Runtime.getRuntime().maxMemory() >> 20);
  }

  /** The end of a message about a number that {@link #isWeight} refuses. */
  public static final String WEIGHTS = "A weight is a finite number, 0 or more.";

  public static boolean isWeight(double number) {
    return number >= 0 && Double.isFinite(number);
  }

  /** How many times a row of this weight counts, where one of the unit counts once. */
  public static double timesCounted(double weight, double unit, Supplier<Place> row) {
    if (weight / unit > 1e6) {
      throw new InputException(
          Code.BAD_CELL,
          "%s: by its weight this row counts over a million times, which is the most.",
          row.get());
    }
    return weight == 0 ? 0 : Math.max(1e-12, weight / unit);
  }
}
