package io.cavity.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import io.cavity.InputException;
import java.util.Arrays;

/** Gathers the cells that FastCSV finds into rows, and refuses those that cannot be a table's. */
final class RowCollector extends CsvCallbackHandler<Row> {
  /** Put on a line after the text. FastCSV accepts an unclosed quote; this shows up inside it. */
  static final char END = 0xFFFE;

  private final String source;
  private final long linesBefore;
  private final boolean mergeDelimiters;
  private char[] chars = new char[256];
  private int[] ends = new int[32];
  private int length;
  private int size;
  private long line;

  RowCollector(String source, long linesBefore, boolean mergeDelimiters) {
    this.source = source;
    this.linesBefore = linesBefore;
    this.mergeDelimiters = mergeDelimiters;
  }

  /** An error at the cell that is being read. */
  InputException fault(String problem) {
    return new InputException(
        source + ", line " + line + ", column " + (size + 1) + ": " + problem);
  }

  InputException tooLong() {
    return fault(
        "longer than the limit of "
            + Limits.CELL_LENGTH
            + " characters for a cell or "
            + Limits.ROW_LENGTH
            + " for a row. Look for an unclosed quote, or give --delimiter.");
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = linesBefore + startingLine;
    length = 0;
    size = 0;
  }

  @Override
  protected void addField(char[] buffer, int offset, int count, boolean quoted) {
    if (!quoted && (count == 0 ? mergeDelimiters : buffer[offset] == END)) {
      return;
    }
    makeRoom(count);
    // The apostrophe that keeps a spreadsheet from running a cell is no part of its text.
    boolean guarded = count > 1 && buffer[offset] == '\'' && "=+-@".indexOf(buffer[offset + 1]) >= 0 && buffer[offset + count - 1] != '\'';
    for (int at = guarded ? offset + 1 : offset; at < offset + count; at++) {
      char c = buffer[at];
      if (c < '\b' || c >= END) {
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
      throw fault("more than the limit of " + Limits.COLUMNS + " columns.");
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
        switch (c) {
          case END -> "a quote opens here and is never closed. Close it, or remove it.";
          case TextInput.UNDECODABLE ->
              "these bytes are not text in the file's encoding. Give the right one with --encoding.";
          default -> "this is binary data, not text. Save the table as CSV, or give --encoding.";
        });
  }

  @Override
  protected Row buildRecord() {
    return new Row(line, Arrays.copyOf(chars, length), Arrays.copyOf(ends, size));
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
