package io.cavity.table.read;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the cells that FastCSV finds into rows, and refuses those that cannot be a table's. */
final class RowCollector extends AbstractBaseCsvCallbackHandler<Row> {
  /** Stands for any run of spaces and tabs. */
  static final char WHITESPACE = ' ';

  private static final double[] NO_NUMBERS = {};

  private final Place source;
  private final long linesBefore;
  private final char delimiter;
  private char[] chars = new char[256];
  private int[] ends = new int[32];
  private int length;
  private int size;
  private long line;
  private int sinceLastCell;

  RowCollector(Place source, long linesBefore, char delimiter) {
    this.source = source;
    this.linesBefore = linesBefore;
    this.delimiter = delimiter;
  }

  /** The rows of a sample that hold something, as far as they can be parsed. */
  static List<Row> firstRows(String sample, char delimiter, int limit) {
    List<Row> rows = new ArrayList<>();
    try {
      Iterator<Row> parsed =
          new RowCollector(Place.NOWHERE, 0, delimiter)
              .rows(new StringReader(sample), sample, true);
      while (rows.size() < limit && parsed.hasNext()) {
        Row row = parsed.next();
        if (!row.holdsNothing()) {
          rows.add(row);
        }
      }
    } catch (CsvParseException | InputException e) {
      return rows; // The real pass reports the fault, with its place.
    }
    return rows;
  }

  /** The row of one line; null if its quotes are wrong. */
  static @Nullable Row onlyRow(String line, long number, char delimiter) {
    String text = delimiter == WHITESPACE ? line.replace('\t', ' ') : line;
    try {
      return new RowCollector(Place.NOWHERE, number - 1, delimiter)
          .rows(new StringReader(text + "\n"), text, false)
          .next();
    } catch (CsvParseException | InputException e) {
      return null;
    }
  }

  Iterator<Row> rows(Reader text, String sample, boolean lenient) {
    // Trimming around quotes takes FastCSV's slower parser, so it is only for files that need it.
    boolean padded =
        delimiter > ' '
            && (sample.contains(delimiter + " \"") || sample.contains("\" " + delimiter));
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .commentCharacter('\0')
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(lenient)
        .trimWhitespacesAroundQuotes(padded)
        .allowExtraCharsAfterClosingQuote(lenient && !padded)
        .build(this, text)
        .iterator();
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
  protected void handleBegin(long startingLine) {
    line = linesBefore + startingLine;
    length = 0;
    size = 0;
    sinceLastCell = 0;
  }

  @Override
  protected void handleField(int field, char[] buffer, int offset, int count, boolean quoted) {
    sinceLastCell = 0;
    if (!quoted && count == 0 && delimiter == WHITESPACE) {
      return;
    }
    makeRoom(count);
    // The apostrophe that keeps a spreadsheet from running a cell is no part of its text.
    boolean guarded =
        count > 1
            && buffer[offset] == '\''
            && "=+-@".indexOf(buffer[offset + 1]) >= 0
            && buffer[offset + count - 1] != '\'';
    int start = guarded ? offset + 1 : offset;
    for (int at = start; at < offset + count; at++) {
      if (buffer[at] < '\b') {
        throw notText(buffer[at]);
      }
    }
    System.arraycopy(buffer, start, chars, length, offset + count - start);
    length += offset + count - start;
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
}
