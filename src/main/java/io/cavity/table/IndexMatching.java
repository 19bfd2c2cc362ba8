package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.Column;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.read.Libsvm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs the indices of LIBSVM tables with the training columns, in order and without the label. */
final class IndexMatching {
  private IndexMatching() {}

  /** The table's column for each training name. Indices past the table's highest are zeros. */
  static Map<String, Column> match(Table table, ColumnPlan plan, CellTallies tallies) {
    String label = plan.labelColumn();
    List<String> inputs =
        plan.columns().all().stream().filter(name -> !name.equals(label)).toList();
    List<Column> indexed = table.columns(Column.Naming.INDEX);
    Column labels = indexed.get(indexed.size() - 1);
    refuseUnclearPositions(table, indexed.size() - 1, inputs, plan.inputs().features().size());
    int first = firstIndex(table, inputs.get(0), tallies);
    Cells zeros = Cells.of(new double[table.rowCount()]);
    Map<String, Column> matches = new HashMap<>(Map.of(label, labels));
    for (int position = 0; position < inputs.size(); position++) {
      String name = Libsvm.name(first + position);
      matches.put(
          inputs.get(position),
          table.findColumn(name).isPresent()
              ? table.get(name)
              : new Column(name, Column.Naming.INDEX, zeros, labels.places(), labels.missing()));
    }
    int last = first + inputs.size() - 1;
    if (table.findColumn(Libsvm.name(last + 1)).isPresent()) {
      tallies.remark(
          Notice.of(
              Code.UNUSED_DATA,
              "%s: indices above %s were not in training, and are not used. The model counts from %s.",
              table.place(),
              last,
              first));
    }
    return matches;
  }

  /** A file shows that it counts from 0 only by using that index, and a block may not. */
  private static int firstIndex(Table table, String firstInput, CellTallies tallies) {
    if (firstInput.equals(Libsvm.name(0))) {
      return 0;
    }
    if (table.findColumn(Libsvm.name(0)).isEmpty()) {
      tallies.countedFromOne.add(table.source());
      return 1;
    }
    if (tallies.countedFromOne.contains(table.source())) {
      throw new InputException(
          Code.AMBIGUOUS_LAYOUT,
          "%s first uses index 0 at or after %s, so the rows above were wrongly counted from 1. Add 0:0 to its first row.",
          table.place(),
          table.place(0));
    }
    tallies.remark(
        Notice.of(
            Code.ASSUMED_LAYOUT,
            "%s counts from 0, so index 0 is taken as the training column %s.",
            table.place(),
            Place.quote(firstInput)));
    return 0;
  }

  private static void refuseUnclearPositions(
      Table table, int width, List<String> inputs, int inputsInUse) {
    boolean numbered = inputs.get(0).equals(Libsvm.name(0)) || inputs.get(0).equals(Libsvm.name(1));
    if (!numbered && inputsInUse < inputs.size() && width <= inputsInUse) {
      throw new InputException(
          Code.AMBIGUOUS_LAYOUT,
          "%s: its indices may or may not count the columns that training left out. If they do, add %s:0 to its first row; if not, give a table with names.",
          table.place(),
          inputs.size());
    }
  }
}
