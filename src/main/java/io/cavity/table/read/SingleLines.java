package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.NumberText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text in which each line is a row of its own, so that a bad line spoils no other.
 * Nothing is read ahead.
 */
public final class SingleLines {
  private final TableFile file;
  private final Reader text;
  private final boolean hasHeader;
  private @Nullable RowBlocks blocks;
  private char delimiter = ',';
  private long number;

  /** The line feed that may follow is skipped with the next line, so that nothing is read ahead. */
  private boolean endedInReturn;

  private final RowSource lines =
      new RowSource() {
        @Override
        public @Nullable Row next() {
          String line = readLine();
          return line == null ? null : parse(line);
        }

        @Override
        public char usualDecimalMark() {
          return delimiter == ';' ? NumberText.UNKNOWN_MARK : '.';
        }
      };

  public SingleLines(TableFile file, InputStream bytes) {
    this.file = file;
    Charset usual =
        file.options.usual.charset().isEmpty()
            ? StandardCharsets.UTF_8
            : Charset.forName(file.options.usual.charset());
    text =
        new BufferedReader(
            TextInput.decoding(bytes, Objects.requireNonNullElse(file.options.charset, usual)));
    hasHeader = Objects.requireNonNullElse(file.options.header, !file.options.usual.lacksHeader());
  }

  public boolean hasHeader() {
    return hasHeader;
  }

  /**
   * The columns of the next record, or at first of the header, which has no rows; empty at the end.
   * After an {@link io.cavity.InputException} it goes on with the line after.
   */
  public Optional<List<Column>> next() {
    if (blocks != null) {
      List<Column> columns = blocks.read(1, Long.MAX_VALUE);
      return blocks.finished() ? Optional.empty() : Optional.of(columns);
    }
    for (String line = readLine(); line != null; line = readLine()) {
      String first = line.replaceFirst("^\uFEFF", "");
      if (!first.isBlank() && number > file.options.skipped()) {
        delimiter =
            file.options.delimiter == null
                ? Delimiters.detect(first + "\n" + first, file.options.usual)
                : file.options.delimiter;
        file.delimiter = String.valueOf(delimiter);
        blocks = new RowBlocks(file, lines, new DataRows(file, lines, parse(first), hasHeader));
        return Optional.of(blocks.read(hasHeader ? 0 : 1, Long.MAX_VALUE));
      }
    }
    return Optional.empty();
  }

  private Row parse(String line) {
    String place = "line " + number;
    if (line.length() > Limits.CELL_LENGTH) {
      throw file.faultAt(
          place,
          Code.PAST_LIMIT,
          "more than the limit of %s characters in a line of a stream.",
          Limits.CELL_LENGTH);
    }
    if (line.indexOf(TextInput.UNDECODABLE) >= 0 || line.indexOf(0) >= 0) {
      throw file.faultAt(
          place, Code.NOT_TEXT, "some bytes are not text in this character set. Give {encoding}.");
    }
    return DelimitedText.onlyRow(line, delimiter)
        .map(row -> new Row(number, row.chars(), row.ends(), row.numbers()))
        .orElseThrow(
            () ->
                file.faultAt(
                    place,
                    Code.BAD_SYNTAX,
                    "a quote is unclosed, or is followed by more text. In a stream, a cell cannot hold a line break."));
  }

  /** Of a line past the limit, only enough is kept to refuse it. */
  private @Nullable String readLine() {
    StringBuilder line = new StringBuilder();
    try {
      int next = text.read();
      if (endedInReturn && next == '\n') {
        next = text.read();
      }
      if (next < 0) {
        return null;
      }
      for (; next >= 0 && next != '\n' && next != '\r'; next = text.read()) {
        if (line.length() <= Limits.CELL_LENGTH) {
          line.append((char) next);
        }
      }
      endedInReturn = next == '\r';
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    number++;
    return line.toString();
  }
}
