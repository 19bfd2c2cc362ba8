package io.cavity.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a table a block at a time, in memory that does not grow with its rows. Not thread-safe. */
public final class TableReader implements AutoCloseable {
  private static final int BLOCK_ROWS = 4096;
  private static final int BLOCK_CELLS = 4_000_000;

  private final String source;
  private final ReadOptions options;
  private final RowSource file;
  private final List<String> warnings;
  private final DataRows rows;
  private final CellsBuilder[] builders;
  private boolean started;
  private boolean finished;

  private TableReader(String source, RowSource file, ReadOptions options, List<String> warnings) {
    this.source = source;
    this.options = options;
    this.file = file;
    this.warnings = warnings;
    rows = new DataRows(source, file, options, warnings::add);
    builders = new CellsBuilder[rows.names().size()];
    for (int column = 0; column < builders.length; column++) {
      builders[column] = new CellsBuilder();
    }
  }

  static TableReader open(Path path, ReadOptions options) {
    String source = ByteInput.nameOf(path);
    List<String> warnings = new ArrayList<>();
    try {
      InputStream bytes = ByteInput.open(path);
      try {
        Reader text = new TextInput(bytes, options.charset, source, warnings::add);
        return new TableReader(source, new DelimitedText(text, source, options), options, warnings);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        bytes.close();
        throw e;
      }
    } catch (IOException e) {
      throw ByteInput.unreadable(source, e);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(source);
    }
  }

  /**
   * The next few thousand rows, or empty after the last. A file with only a header gives one table
   * without rows, and so may the end of a file that has nothing left but a warning.
   */
  public Optional<Table> next() {
    if (finished) {
      return Optional.empty();
    }
    Table block = read(Math.min(BLOCK_ROWS, BLOCK_CELLS / builders.length));
    boolean worthGiving = !started || block.rowCount() > 0 || !block.warnings().isEmpty();
    started = true;
    return worthGiving ? Optional.of(block) : Optional.empty();
  }

  /** Up to this many further rows. */
  Table read(int limit) {
    try {
      return readBlock(limit);
    } catch (OutOfMemoryError e) {
      Arrays.fill(builders, null);
      finished = true;
      throw Limits.outOfMemory(source);
    }
  }

  private Table readBlock(int limit) {
    long[] lines = new long[16];
    int count = 0;
    while (count < limit) {
      Row row = rows.next();
      if (row == null) {
        finished = true;
        break;
      }
      if (count == lines.length) {
        lines = Arrays.copyOf(lines, count + count / 2);
      }
      lines[count++] = row.line();
      for (int column = 0; column < builders.length; column++) {
        row.addCell(column, builders[column]);
      }
    }
    Origin origin = new Origin(source, "line", Arrays.copyOf(lines, count));
    Table block = new Table(origin, buildColumns(origin), warnings);
    warnings.clear();
    return block;
  }

  private List<Column> buildColumns(Origin origin) {
    char fileMark = markOfFile();
    Missing missing = new Missing(options.missing);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < builders.length; i++) {
      char mark =
          options.decimalMark == null ? builders[i].provenMark(fileMark) : options.decimalMark;
      Cells cells = builders[i].build(mark, options.dateOrder);
      String name = rows.names().get(i);
      if (!rows.hasHeader()) {
        columns.add(new Column("x" + (i + 1), Column.Naming.POSITION, cells, origin, missing));
      } else if (name.isEmpty()) {
        String invented = "column " + (i + 1);
        while (rows.names().contains(invented)) {
          invented += "'";
        }
        columns.add(new Column(invented, Column.Naming.BLANK, cells, origin, missing));
      } else {
        columns.add(new Column(name, Column.Naming.GIVEN, cells, origin, missing));
      }
    }
    return columns;
  }

  /** The mark for columns that do not show their own: the one that all the others agree on. */
  private char markOfFile() {
    boolean points = false;
    boolean commas = false;
    for (CellsBuilder builder : builders) {
      points |= builder.provenMark(NumberText.UNKNOWN_MARK) == '.';
      commas |= builder.provenMark(NumberText.UNKNOWN_MARK) == ',';
    }
    if (points != commas) {
      return points ? '.' : ',';
    }
    for (CellsBuilder builder : builders) {
      if (builder.hasCommas()) {
        return NumberText.UNKNOWN_MARK;
      }
    }
    return file.usualDecimalMark();
  }

  /** Closes the file. Standard input stays open. */
  @Override
  public void close() {
    finished = true;
    file.close();
  }
}
