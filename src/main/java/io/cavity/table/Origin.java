package io.cavity.table;

/** Where the rows of a table came from, for messages. */
final class Origin {
  private final String source;
  private final String unit;
  private final long[] numbers;

  /**
   * Takes over the array, which holds each row's number in the unit "line", "sheet row" or "row".
   */
  Origin(String source, String unit, long[] numbers) {
    this.source = source;
    this.unit = unit;
    this.numbers = numbers;
  }

  static Origin inMemory(String source, int rows) {
    long[] numbers = new long[rows];
    for (int row = 0; row < rows; row++) {
      numbers[row] = row + 1L;
    }
    return new Origin(source, "row", numbers);
  }

  String source() {
    return source;
  }

  boolean isFile() {
    return !unit.equals("row");
  }

  int rowCount() {
    return numbers.length;
  }

  String place(int row) {
    return unit + " " + numbers[row];
  }

  Origin select(int[] rows) {
    long[] chosen = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = numbers[rows[i]];
    }
    return new Origin(source, unit, chosen);
  }
}
