package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.io.InputStream;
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
  private final Lines lines;
  private @Nullable RowBlocks blocks;

  public SingleLines(TableFile file, InputStream bytes) {
    this.file = file;
    String trained = file.options.usual.charset();
    Charset usual = trained.isEmpty() ? StandardCharsets.UTF_8 : Charset.forName(trained);
    lines =
        new Lines(
            TextInput.decoding(bytes, Objects.requireNonNullElse(file.options.charset, usual)),
            file);
  }

  private boolean hasHeader() {
    return Objects.requireNonNullElse(file.options.header, !file.options.usual.lacksHeader());
  }

  /**
   * The columns of the next record, or at first of the header, which has no rows; empty at the end.
   * After an {@link io.cavity.InputException} it goes on with the line after.
   */
  public Optional<List<Column>> next() {
    if (blocks != null) {
      return Optional.of(blocks.read(1, Long.MAX_VALUE)).filter(row -> row.get(0).size() > 0);
    }
    for (String line = readLine(); line != null; line = readLine()) {
      String first = line.replaceFirst("^" + TextInput.MARK, "");
      if (!first.isBlank() && lines.number() > file.options.skipped()) {
        Character given = file.options.delimiter;
        char delimiter =
            given == null ? Delimiters.detect(first + "\n" + first, file.options.usual) : given;
        file.delimiter = String.valueOf(delimiter);
        RowSource rest =
            () -> {
              String next = readLine();
              return next == null ? null : parse(next);
            };
        blocks = new RowBlocks(file, rest, new DataRows(file, rest, parse(first), hasHeader()));
        return Optional.of(blocks.read(hasHeader() ? 0 : 1, Long.MAX_VALUE));
      }
    }
    return Optional.empty();
  }

  private Row parse(String line) {
    if (line.length() > Limits.CELL_LENGTH) {
      throw lines.fault(
          Code.PAST_LIMIT,
          "more than the limit of %s characters in a line of a stream.",
          Limits.CELL_LENGTH);
    }
    if (line.indexOf(TextInput.UNDECODABLE) >= 0 || line.indexOf(0) >= 0) {
      throw lines.fault(
          Code.NOT_TEXT, "some bytes are not text in this character set. Give {encoding}.");
    }
    Row row = RowCollector.onlyRow(line, lines.number(), file.delimiter.charAt(0));
    if (row == null) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "a quote is unclosed, or is followed by more text. In a stream, a cell cannot hold a line break.");
    }
    return row;
  }

  private @Nullable String readLine() {
    try {
      return lines.readUpTo(Limits.CELL_LENGTH);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
