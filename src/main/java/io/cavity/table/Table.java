package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.io.StoredColumn;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.RowPlaces;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.RoleCells;
import io.cavity.table.read.Dialect;
import io.cavity.table.read.TableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Named columns of cells, kept as they were written. A table gives its columns no types: an
 * encoding does. Immutable. Rows count from 0.
 */
public final class Table implements Noticed {
  private final RowPlaces places;
  final List<Column> columns;
  private final NameIndex names;
  private final List<Notice> notices;
  final Dialect dialect;
  final Weighing weighing;

  /** Of a file's next block, with what there is to say of it. */
  Table(List<Column> columns, TableFile file) {
    this(columns.get(0).places(), columns, file.takeWarnings(), file.dialect(), Weighing.USUAL);
  }

  Table(
      RowPlaces places,
      List<Column> columns,
      List<Notice> notices,
      Dialect dialect,
      Weighing weighing) {
    this.weighing = weighing;
    this.dialect = dialect;
    this.places = places;
    this.columns = List.copyOf(columns);
    this.notices = List.copyOf(notices);
    this.names = new NameIndex(columns.stream().map(Column::name).toList());
  }

  /** The file's name as it was given, "standard input" or "the array". */
  public String source() {
    return places.source().source();
  }

  public int rowCount() {
    return places.numbers().length;
  }

  /** In order. Without a header they are x1, x2 and so on; a blank third name is "column 3". */
  public List<String> columnNames() {
    return names.all();
  }

  /**
   * The actual name of the column that {@code name} matches.
   *
   * @throws InputException if there is none; the message lists the nearest names
   */
  public String column(String name) {
    return get(name).name();
  }

  /** The same name, or else the only one that differs just in case, spaces and underscores. */
  public Optional<String> findColumn(String name) {
    int position = names.find(name);
    return position < 0 ? Optional.empty() : Optional.of(columnNames().get(position));
  }

  /** The cell as the user wrote it, without the spaces around it. */
  public String text(int row, String column) {
    return get(column).text(row);
  }

  /** The values of a typed file, if its reader was keeping them. */
  public Optional<StoredColumn> stored(String column) {
    return Optional.ofNullable(get(column).cells().stored());
  }

  /** Where to look for a row in its source: "line 12" of a file, or "row 3" of an array. */
  public String place(int row) {
    return placeOf(row).row();
  }

  /** The source and the {@link #place} of a row. */
  public Place placeOf(int row) {
    return places.place(row);
  }

  /** These rows, in this order. Each keeps its {@link #place}. */
  public Table rows(int[] rows) {
    RowPlaces chosen = places.select(rows);
    List<Column> selected = columns.stream().map(column -> column.select(rows, chosen)).toList();
    return new Table(chosen, selected, notices, dialect, weighing);
  }

  /**
   * The same, for a fitted model to test on or to learn, with the row weights of this column in
   * place of any that the model would look for. To fit with weights, use a schema.
   */
  public Table weightedBy(String column) {
    return with(new Weighing(Optional.of(column(column)), OptionalDouble.empty()));
  }

  /** As {@link #weightedBy}, but the column says how many times each row counts. */
  public Table countedBy(String column) {
    return weightedBy(column).inUnitsOf(1);
  }

  Table inUnitsOf(double weight) {
    return with(new Weighing(weighing.column(), OptionalDouble.of(weight)));
  }

  private Table with(Weighing other) {
    return new Table(places, columns, notices, dialect, other);
  }

  /**
   * Each row's weight as written: the file's own, times its cell in the column of {@link
   * #weightedBy}, or else in the usual one. A row without a label needs none.
   */
  double[] weights(Optional<Column> usual, Label label, Column labels) {
    IntPredicate isNeeded =
        row -> !label.isMissing(labels.text(row), labels.missing(), labels.isText());
    Optional<Column> column = weighing.column().map(this::get).or(() -> usual);
    return Vectors.of(
        rowCount(),
        row ->
            places.weight(row)
                * (column.isEmpty() ? 1 : RoleCells.weight(column.get(), row, isNeeded)));
  }

  boolean hasOwnWeights() {
    return places.weights().length > 0;
  }

  Table rowsWhere(IntPredicate isKept) {
    int[] kept = IntStream.range(0, rowCount()).filter(isKept).toArray();
    return kept.length == rowCount() ? this : rows(kept);
  }

  /** Whether a row has no cell at all, as a line of commas has none. */
  public boolean isBlank(int row) {
    return columns.stream().allMatch(column -> column.isBlank(row));
  }

  /** This table with one more column at the end, or with new cells in the column of this name. */
  public Table withColumn(String name, List<String> cells) {
    return withColumn(name, cells, '.');
  }

  /** The same for cells that are written as the table's own, with any decimal comma. */
  public Table withTyped(String name, List<String> cells) {
    Stream<Column> like = names.contains(name) ? Stream.of(get(name)) : columns.stream();
    return withColumn(name, cells, like.anyMatch(c -> c.cells().decimalMark() == ',') ? ',' : '.');
  }

  private Table withColumn(String name, List<String> cells, char mark) {
    places.requireSize(name, cells.size());
    Cells built = CellsBuilder.of(cells, mark);
    List<Column> extended = new ArrayList<>(columns);
    if (names.contains(name)) {
      extended.set(names.find(name), get(name).with(built));
    } else {
      extended.add(new Column(name, Column.Naming.GIVEN, built, places, Missing.USUAL, false));
    }
    return new Table(places, extended, notices, dialect, weighing);
  }

  /** What the reader skipped or assumed. A block holds only the warnings that are new with it. */
  @Override
  public List<Notice> notices() {
    return notices;
  }

  Place place() {
    return places.source();
  }

  List<Column> columns(Column.Naming naming) {
    return columns.stream().filter(column -> column.naming() == naming).toList();
  }

  Column get(String name) {
    int position = names.find(name);
    if (position < 0) {
      throw noSuchColumn(name);
    }
    return columns.get(position);
  }

  InputException noSuchColumn(String name) {
    String template = "%s has no column %s. The nearest names are: %s";
    Notice absent =
        Notice.of(Code.NO_SUCH_COLUMN, template, source(), Place.quote(name), names.nearest(name));
    return new InputException(absent.at(places.source().column(name)), null);
  }
}
