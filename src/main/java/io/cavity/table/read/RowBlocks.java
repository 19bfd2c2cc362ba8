package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Column.Naming;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.RowPlaces;
import io.cavity.table.cell.RowPlaces.Unit;
import io.cavity.table.read.RowSource.Heading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** Gathers the data rows of a {@link RowSource} into columns. */
final class RowBlocks implements BlockSource {
  private final TableFile file;
  private final RowSource format;
  private final DataRows rows;
  private final CellsBuilder[] builders;

  RowBlocks(TableFile file, RowSource format) {
    this(file, format, new DataRows(file, format));
  }

  RowBlocks(TableFile file, RowSource format, DataRows rows) {
    this.file = file;
    this.format = format;
    this.rows = rows;
    builders = new CellsBuilder[rows.names.size()];
    Arrays.setAll(builders, column -> new CellsBuilder());
  }

  @Override
  public List<Column> read(int rowLimit, long cellLimit) {
    try {
      return buildColumns(gather(Math.min(rowLimit, cellLimit / builders.length)));
    } catch (OutOfMemoryError e) {
      Arrays.fill(builders, null); // leaves room to report it
      throw e;
    }
  }

  /** Hands rows to the builders, and returns their places. */
  private RowPlaces gather(long limit) {
    LongStream.Builder lines = LongStream.builder();
    DoubleStream.Builder weighed = DoubleStream.builder();
    for (int count = 0; count < limit; count++) {
      Row row = rows.next(builders);
      if (row == null) {
        break;
      }
      lines.add(row.line());
      format.weight().ifPresent(weighed);
      for (int column = 0; column < builders.length; column++) {
        row.addCell(column, builders[column]);
      }
    }
    double[] weights = weighed.build().toArray();
    return new RowPlaces(file.source(), format.unit(), lines.build().toArray(), weights);
  }

  private List<Column> buildColumns(RowPlaces places) {
    char fileMark = markOfFile();
    if (file.options.decimalMark != null) {
      file.decimalMark = file.options.decimalMark.toString();
    }
    List<Heading> declared = format.headings();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < builders.length; i++) {
      char mark =
          Objects.requireNonNullElse(file.options.decimalMark, builders[i].provenMark(fileMark));
      Cells cells = builders[i].build(mark, file.options.dateOrder);
      boolean isText = !declared.isEmpty() && declared.get(i).isText();
      String name = rows.names.get(i);
      Naming naming =
          !rows.hasNames() ? Naming.POSITION : name.isEmpty() ? Naming.BLANK : Naming.GIVEN;
      if (naming != Naming.GIVEN) {
        name = (naming == Naming.BLANK ? "column " : "x") + (i + 1);
      }
      while (naming == Naming.BLANK && rows.names.contains(name)) {
        name += "'";
      }
      Column column = new Column(name, naming, cells, places, file.options.missing, isText);
      columns.add(format.completed(i, column));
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
      file.decimalMark = points ? "." : ",";
      return file.decimalMark.charAt(0);
    }
    // Where semicolons are usual, 1.234 is over a thousand; and a sheet may come from any country.
    boolean inDoubt =
        Arrays.stream(builders).anyMatch(builder -> builder.holds(','))
            || file.delimiter.equals(";")
            || format.unit() == Unit.SHEET_ROW;
    char guess = inDoubt ? NumberText.UNKNOWN_MARK : '.';
    Dialect usual = file.options.usual;
    boolean isAlike = builders.length == 1 || usual.delimiter().equals(file.delimiter);
    if (points || !isAlike || usual.decimalMark().isEmpty() || file.options.decimalMark != null) {
      return guess;
    }
    if (guess == '.'
        && usual.decimalMark().equals(",")
        && Arrays.stream(builders).anyMatch(builder -> builder.holds('.'))) {
      file.warnAt(
          "",
          Code.ASSUMED_LAYOUT,
          "%s1.234 is read as over a thousand, as in training. If that is wrong, give {decimal}.");
    }
    return usual.decimalMark().charAt(0);
  }

  @Override
  public void keep(List<String> columns) {
    format.keep(columns);
  }
}
