package io.cavity.table.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import java.util.Arrays;

/** Gathers the cells that FastCSV finds into rows, and refuses those that cannot be a table's. */
final class RowCollector extends CsvCallbackHandler<Row> {

  private static final double[] NO_NUMBERS = {};

  private final Place source;
  private final long linesBefore;
  private final boolean mergeDelimiters;
  private char[] chars = new char[256];
  private int[] ends = new int[32];
  private int length;
  private int size;
  private long line;
  private int sinceLastCell;

  RowCollector(Place source, long linesBefore, boolean mergeDelimiters) {
    this.source = source;
    this.linesBefore = linesBefore;
    this.mergeDelimiters = mergeDelimiters;
  }

  /** An error at the cell that is being read. */
  InputException fault(Code code, String problem, Object... arguments) {
    Place place = source.row("line " + line);
    return new InputException(
        code, "%s, column %s: %s", place, size + 1, Notice.of(code, problem, arguments));
  }

  /** Told how much text goes to FastCSV, which would gather an endless cell before it gave it. */
  void expect(int count) {
    sinceLastCell += count;
    if (sinceLastCell > 4 * Limits.CELL_LENGTH) {
      throw tooLong();
    }
  }

  private InputException tooLong() {
    return fault(
        Code.PAST_LIMIT,
        "longer than the limit of %s characters for a cell or %s for a row. Look for an unclosed quote, or give {delimiter}.",
        Limits.CELL_LENGTH,
        Limits.ROW_LENGTH);
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = linesBefore + startingLine;
    length = 0;
    size = 0;
    sinceLastCell = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int count, boolean quoted) {
    sinceLastCell = 0;
    if (!quoted && count == 0 && mergeDelimiters) {
      return;
    }
    makeRoom(count);
    // The apostrophe that keeps a spreadsheet from running a cell is no part of its text.
    boolean guarded =
        count > 1
            && buffer[offset] == '\''
            && "=+-@".indexOf(buffer[offset + 1]) >= 0
            && buffer[offset + count - 1] != '\'';
    for (int at = guarded ? offset + 1 : offset; at < offset + count; at++) {
      char c = buffer[at];
      if (c < '\b') {
        throw notText(c);
      }
      chars[length++] = c;
    }
    ends[size++] = length;
  }

  private void makeRoom(int count) {
    if (count > Limits.CELL_LENGTH || length + count > Limits.ROW_LENGTH) {
      throw tooLong();
    }
    if (size == Limits.COLUMNS) {
      throw fault(Code.PAST_LIMIT, "more than the limit of %s columns.", Limits.COLUMNS);
    }
    if (length + count > chars.length) {
      chars = Arrays.copyOf(chars, 2 * (length + count));
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, 2 * size);
    }
  }

  private InputException notText(char c) {
    return fault(
        Code.NOT_TEXT,
        c == TextInput.UNDECODABLE
            ? "these bytes are not text in the file's encoding. Give the right one with {encoding}."
            : "this is binary data, not text. Save the table as CSV, or give {encoding}.");
  }

  @Override
  protected Row buildRecord() {
    return new Row(line, Arrays.copyOf(chars, length), Arrays.copyOf(ends, size), NO_NUMBERS);
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return size;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int count) {
    throw new IllegalStateException("comments are switched off");
  }

  @Override
  protected void setEmpty() {
    size = 0;
  }
}
