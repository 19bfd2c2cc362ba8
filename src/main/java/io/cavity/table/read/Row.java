package io.cavity.table.read;

import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Words;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of one row of a file, end to end in one array so that numbers need no String.
 *
 * @param ends cell i ends before {@code chars[ends[i]]}
 * @param numbers the cells that the format holds as numbers, and NaN for the others; or empty
 */
@SuppressWarnings("ArrayRecordComponent")
record Row(long line, char[] chars, int[] ends, double[] numbers) {
  /**
   * For a format that knows what each cell is: a number, which no decimal mark can change and of
   * which NaN is a blank; a date, which is written year first; or a text.
   */
  static Row of(long line, Object[] cells) {
    StringBuilder chars = new StringBuilder();
    int[] ends = new int[cells.length];
    double[] numbers = new double[cells.length];
    for (int c = 0; c < cells.length; c++) {
      numbers[c] = cells[c] instanceof Number number ? number.doubleValue() : Double.NaN;
      if (cells[c] instanceof LocalDateTime date && date.toLocalTime().equals(LocalTime.MIDNIGHT)) {
        chars.append(date.toLocalDate());
      } else if (!(cells[c] instanceof Number)) {
        chars.append(cells[c]);
      }
      ends[c] = chars.length();
    }
    return new Row(line, chars.toString().toCharArray(), ends, numbers);
  }

  String place() {
    return "line " + line;
  }

  int size() {
    return ends.length;
  }

  /** The trimmed cell; empty past the end of the row. */
  String text(int cell) {
    if (isNumber(cell)) {
      return Cells.spell(numbers[cell]);
    }
    return cell < size()
        ? Words.trim(new String(chars, start(cell), ends[cell] - start(cell)))
        : "";
  }

  Stream<String> texts() {
    return IntStream.range(0, size()).mapToObj(this::text);
  }

  private boolean isBlank(int cell) {
    for (int at = start(cell); at < ends[cell]; at++) {
      if (!Words.isSpace(chars[at])) {
        return false;
      }
    }
    return !isNumber(cell);
  }

  /** The size without the blank cells at the end. */
  int usedSize() {
    int size = size();
    while (size > 0 && isBlank(size - 1)) {
      size--;
    }
    return size;
  }

  int filledCells() {
    return (int) IntStream.range(0, size()).filter(cell -> !isBlank(cell)).count();
  }

  String firstText() {
    for (int cell = 0; cell < size(); cell++) {
      if (!isBlank(cell)) {
        return text(cell);
      }
    }
    return "";
  }

  boolean startsWithHash() {
    return text(0).startsWith("#");
  }

  /** Whether the row is blank, or a {@link #isFence fence}. */
  boolean holdsNothing() {
    return usedSize() == 0 || isFence();
  }

  /** Whether it is what Markdown puts around a pasted table. */
  boolean isFence() {
    return usedSize() == 1 && text(0).startsWith("```");
  }

  /** Whether it holds nothing, and has not even a delimiter or a pair of quotes. */
  boolean isEmptyLine() {
    return size() == 0 || (size() == 1 && chars.length > 0 && isBlank(0));
  }

  /** So many blank cells; with none, an empty line. */
  static Row blank(long line, int size) {
    return new Row(line, new char[0], new int[size], new double[0]);
  }

  boolean repeats(Row other) {
    for (int cell = 0; cell < Math.max(size(), other.size()); cell++) {
      if (!text(cell).equalsIgnoreCase(other.text(cell))) {
        return false;
      }
    }
    return true;
  }

  void addCell(int cell, CellsBuilder column) {
    if (isNumber(cell)) {
      column.add(numbers[cell]);
    } else {
      column.add(chars, start(cell), ends[cell]);
    }
  }

  /** The most common size of at least 2, the larger on a tie; 1 if no row has two cells. */
  static int usualSize(List<Row> rows) {
    Map<Integer, Integer> counts = new HashMap<>();
    int usual = 1;
    int most = 0;
    for (Row row : rows) {
      int count = counts.merge(row.size(), 1, Integer::sum);
      if (row.size() > 1 && (count > most || (count == most && row.size() > usual))) {
        usual = row.size();
        most = count;
      }
    }
    return usual;
  }

  /** The rows that do not start with #, or all of them if hardly any would be left. */
  static List<Row> withoutComments(List<Row> rows) {
    List<Row> kept = rows.stream().filter(row -> !row.startsWithHash()).toList();
    return kept.size() < 2 ? rows : kept;
  }

  private int start(int cell) {
    return cell == 0 ? 0 : ends[cell - 1];
  }

  private boolean isNumber(int cell) {
    return cell < numbers.length && !Double.isNaN(numbers[cell]);
  }
}
