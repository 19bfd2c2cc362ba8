package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn.Kind;
import io.cavity.io.parquet.PandasNotes;
import io.cavity.io.parquet.ParquetColumn;
import io.cavity.io.parquet.ParquetFooter;
import io.cavity.table.read.ParquetFolder.Part;
import io.cavity.table.read.RowSource.Heading;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The columns of a table, from the footers and the partitions of all its parts. */
final class ParquetLayout {
  private static final String WHOLE = "|0|-?[1-9]\\d{0,17}";

  private final TableFile file;
  private final Part first;
  private final ParquetFooter footer;
  private final Map<String, ParquetColumn> types = new HashMap<>();
  private final Set<String> mixed = new HashSet<>();
  private final Set<String> keysWithWords = new HashSet<>();
  private Optional<String> range;

  ParquetLayout(TableFile file, Part first, ParquetFooter footer) {
    this.file = file;
    this.first = first;
    this.footer = footer;
    range = rangeOf(footer).filter(name -> !first.keys().containsKey(name));
    add(first, footer);
  }

  void add(Part part, ParquetFooter its) {
    if (!part.keys().keySet().equals(first.keys().keySet())
        || !sorted(its.names()).equals(sorted(footer.names()))) {
      throw file.fault(
          Code.WRONG_FORMAT,
          "holds more than one table: %s has other columns than %s.",
          Place.quote(part.name()),
          Place.quote(first.name()));
    }
    range = range.filter(name -> rangeOf(its).equals(Optional.of(name)));
    part.keys().forEach(this::addKey);
    its.columns().forEach(this::addColumn);
  }

  private void addKey(String name, String value) {
    if (!value.matches(WHOLE)) {
      keysWithWords.add(name);
    }
  }

  private void addColumn(String name, ParquetColumn column) {
    ParquetColumn known =
        types.merge(name, column, (old, next) -> old.isAllNull() ? next : old.withWideCodes());
    if (!column.isAllNull() && !column.isLike(known)) {
      mixed.add(name);
    }
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }

  private static Optional<String> rangeOf(ParquetFooter part) {
    return part.range().map(PandasNotes.Range::name);
  }

  /** The name of the pandas index that numbers the rows of every part, and is stored in none. */
  Optional<String> range() {
    return range;
  }

  List<Heading> headings() {
    List<String> folderKeys =
        first.keys().keySet().stream().filter(key -> !footer.has(key)).toList();
    return Stream.concat(range.stream(), footer.pandas().order(folderKeys, footer.names()).stream())
        .map(name -> new Heading(name, footer.isCategory(name)))
        .toList();
  }

  /** Empty if the column cannot be read, or if the parts store it in different ways. */
  Optional<ParquetColumn> type(String name) {
    if (footer.has(name)) {
      return Optional.ofNullable(mixed.contains(name) ? null : types.get(name));
    }
    return Optional.of(ParquetColumn.of(keysWithWords.contains(name) ? Kind.TEXT : Kind.WHOLE));
  }

  /** What the name of a folder stands for, as a value of the key's {@link #type}. */
  Optional<Object> value(String key, String text) {
    return text.isEmpty()
        ? Optional.empty()
        : Optional.of(keysWithWords.contains(key) ? new Json.Text(text) : Long.valueOf(text));
  }
}
