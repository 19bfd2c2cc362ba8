package io.cavity.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Gathers the data rows of a {@link RowSource} into columns. */
final class RowBlocks implements BlockSource {
  private final String source;
  private final ReadOptions options;
  private final RowSource file;
  private final DataRows rows;
  private final CellsBuilder[] builders;
  private boolean finished;

  RowBlocks(String source, RowSource file, ReadOptions options, Consumer<String> warnings) {
    this.source = source;
    this.options = options;
    this.file = file;
    rows = new DataRows(source, file, options, warnings);
    builders = new CellsBuilder[rows.names().size()];
    for (int column = 0; column < builders.length; column++) {
      builders[column] = new CellsBuilder();
    }
  }

  @Override
  public List<Column> read(int rowLimit, long cellLimit) {
    try {
      long[] lines = gather(Math.min(rowLimit, cellLimit / builders.length));
      return buildColumns(new Origin(source, file.unit(), lines));
    } catch (OutOfMemoryError e) {
      Arrays.fill(builders, null); // leaves room to report it
      throw e;
    }
  }

  /** Hands rows to the builders, and returns their line numbers. */
  private long[] gather(long limit) {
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
    return Arrays.copyOf(lines, count);
  }

  private List<Column> buildColumns(Origin origin) {
    char fileMark = markOfFile();
    Missing missing = new Missing(options.missing);
    List<Heading> declared = file.headings();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < builders.length; i++) {
      char mark =
          options.decimalMark == null ? builders[i].provenMark(fileMark) : options.decimalMark;
      Cells cells = builders[i].build(mark, options.dateOrder);
      boolean isText = !declared.isEmpty() && declared.get(i).isText();
      String name = rows.names().get(i);
      if (!rows.hasNames()) {
        columns.add(new Column("x" + (i + 1), Column.Naming.POSITION, cells, origin, missing));
      } else if (name.isEmpty()) {
        String invented = "column " + (i + 1);
        while (rows.names().contains(invented)) {
          invented += "'";
        }
        columns.add(new Column(invented, Column.Naming.BLANK, cells, origin, missing, isText));
      } else {
        columns.add(new Column(name, Column.Naming.GIVEN, cells, origin, missing, isText));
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

  @Override
  public boolean finished() {
    return finished;
  }

  @Override
  public void close() {
    file.close();
  }
}
