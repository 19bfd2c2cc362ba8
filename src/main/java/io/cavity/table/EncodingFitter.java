package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.ColumnChoice;
import io.cavity.table.encoding.InputChoice;
import io.cavity.table.encoding.Inputs;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.RoleCells;
import io.cavity.table.encoding.Roles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Learns what the columns of a table are. */
final class EncodingFitter {
  private EncodingFitter() {}

  /** What a table is to the model that learns from it. */
  enum Sample {
    WHOLE,
    FIRST_ROWS,
    POOL
  }

  static ColumnPlan of(Table table, Schema schema, Sample sample, Consumer<Notice> warnings) {
    if (table.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s has no rows of data.", table.place());
    }
    try {
      return learn(table, schema, sample, warnings);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.place());
    }
  }

  private static ColumnPlan learn(
      Table table, Schema schema, Sample sample, Consumer<Notice> warnings) {
    ColumnRoles named =
        sample == Sample.POOL
            ? ColumnRoles.ofPool(table, schema)
            : new ColumnRoles(table, schema, List.of());
    String name = named.label(sample != Sample.WHOLE, warnings);
    if (named.columns().size() == 1) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has only one column, so no usable input column beside the label ({label}). If it should have more, give {delimiter}.",
          table.place());
    }
    ColumnChoice.Rules rules = named.rules();
    Consumer<Notice> rowWarnings = sample == Sample.FIRST_ROWS ? warning -> {} : warnings;
    boolean isText = table.columnNames().contains(name) && table.get(name).isText();
    Classes none = Classes.none(isText, schema.has(Schema.Switch.EXACT_LABELS), rules.spelling());
    Classes label = none;
    Table rows;
    if (sample == Sample.POOL) {
      Table filled = table.rowsWhere(row -> !table.isBlank(row));
      rows = filled.rowCount() == 0 ? table : filled;
    } else {
      Table weighty = weighty(table, schema, none, name, rowWarnings);
      Column cells = weighty.get(name);
      int fewest = sample == Sample.WHOLE ? 2 : 1;
      label = none.fit(cells, rules.categorical().contains(name), fewest, warnings);
      label.requireDistinct(cells, none);
      label.requireRareMarkers(cells);
      rows = labelledRows(weighty, cells, label, rowWarnings);
      if (schema.columnFor(Role.GROUP).isEmpty()) {
        named.id().map(rows::get).flatMap(RoleCells::repeatedId).ifPresent(rowWarnings);
      }
    }
    Map<String, Role> aside = new LinkedHashMap<>();
    named
        .columns()
        .forEach(column -> named.roleOf(column).ifPresent(role -> aside.put(column, role)));
    List<Column> candidates = new ArrayList<>(rows.columns());
    candidates.removeIf(column -> aside.containsKey(column.name()) || column.name().equals(name));
    Inputs inputs = InputChoice.among(candidates, table.place(), rules, warnings);
    CellTallies gaps = new CellTallies();
    inputs.features().forEach(feature -> feature.countGaps(rows.get(feature.column()), gaps));
    gaps.all().forEach(rowWarnings);
    Roles roles = new Roles(aside, named.id().or(inputs::detectedId).orElse(null));
    Missing missing = table.columns().get(0).missing();
    return new ColumnPlan(
        new NameIndex(named.columns()), inputs, roles, name, label, missing, table.dialect());
  }

  /** A row of weight 0 is as if it were not there. */
  private static Table weighty(
      Table table, Schema schema, Label label, String name, Consumer<Notice> warnings) {
    Optional<Column> column = schema.columnFor(Role.WEIGHT).map(table::get);
    double[] weights = table.weights(column, label, table.get(name));
    CellTallies tallies = new CellTallies();
    tallies.weightless(weights, table::placeOf);
    tallies.all().forEach(warnings);
    Table kept = table.rowsWhere(row -> weights[row] > 0);
    if (kept.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s: every row has weight zero.", table.place());
    }
    return kept;
  }

  private static Table labelledRows(
      Table table, Column cells, Label label, Consumer<Notice> warnings) {
    double[] values = label.values(cells);
    int[] left =
        IntStream.range(0, values.length).filter(row -> Double.isNaN(values[row])).toArray();
    if (left.length > 0) {
      Notice tally = Encoder.unlabelled(left.length, cells.place(left[0]));
      String hint = "%s If %s is a class, give {exact-labels}.";
      warnings.accept(
          Arrays.stream(left)
              .mapToObj(cells::text)
              .filter(text -> !text.isEmpty() && !cells.missing().isDeclared(text))
              .findFirst()
              .map(text -> tally.within(hint, tally, Place.quote(text)))
              .orElse(tally));
    }
    return table.rowsWhere(row -> !Double.isNaN(values[row]));
  }
}
