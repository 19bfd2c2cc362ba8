package io.cavity.table;

import io.cavity.InputException;

/** The sizes past which input is refused. The manual lists them. */
final class Limits {
  static final int COLUMNS = 100_000;
  static final int CELL_LENGTH = 1_000_000;
  static final int ROW_LENGTH = 16_000_000;
  static final int BLANK_ROWS_IN_A_RUN = 10_000_000;
  static final int CATEGORIES = 1_000_000;
  static final int CLASSES = 1_000;
  static final long DECOMPRESSED_BYTES = 64L << 30;

  /** Applies once {@link #BYTES_AT_ANY_RATIO} have come out. Gzip cannot pass about 1,030. */
  static final int COMPRESSION_RATIO = 250;

  static final long BYTES_AT_ANY_RATIO = 64L << 20;

  static final int WORKBOOK_BYTES = 256 << 20;
  static final long UNPACKED_WORKBOOK_BYTES = 4L << 30;
  static final int SHARED_STRINGS = 5_000_000;
  static final long CELLS_TIMES_ARRAY_FORMULAS = 1_000_000_000;

  /** Excel's own limit, here for a number or the result of a formula. */
  static final int WORKBOOK_VALUE_LENGTH = 32_767;

  private Limits() {}

  /** How many bytes may come out of this many packed ones. */
  static long unpacked(long packed) {
    return Math.min(Math.max(BYTES_AT_ANY_RATIO, packed * COMPRESSION_RATIO), DECOMPRESSED_BYTES);
  }

  static InputException outOfMemory(String source) {
    return new InputException(
        source
            + " does not fit in the "
            + (Runtime.getRuntime().maxMemory() >> 20)
            + " MB that Java may use. Raise that with java -Xmx, or use fewer rows or columns.");
  }
}
