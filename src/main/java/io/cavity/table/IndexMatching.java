package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs the indices of LIBSVM tables with the training columns, in order and without the label. */
final class IndexMatching {
  private final String label;
  private final List<String> inputs;
  private final int inputsInUse;
  private final Notices notices;
  private final Set<String> countedFromOne;

  /** {@code countedFromOne} remembers, from block to block, the files read as counting from 1. */
  IndexMatching(
      Names training, String label, int inputsInUse, Notices notices, Set<String> countedFromOne) {
    this.countedFromOne = countedFromOne;
    this.label = label;
    this.inputs = training.all().stream().filter(name -> !name.equals(label)).toList();
    this.inputsInUse = inputsInUse;
    this.notices = notices;
  }

  /** The table's column for each training name. Indices past the table's highest are zeros. */
  Map<String, Column> match(Table table) {
    List<Column> indexed =
        new ArrayList<>(
            table.columns().stream()
                .filter(column -> column.naming() == Column.Naming.INDEX)
                .toList());
    Column labels = indexed.remove(indexed.size() - 1);
    refuseUnclearPositions(table, indexed.size());
    int first = firstIndex(table);
    Cells zeros = Cells.of(new double[table.rowCount()]);
    Map<String, Column> matches = new HashMap<>(Map.of(label, labels));
    for (int position = 0; position < inputs.size(); position++) {
      String name = Libsvm.name(first + position);
      matches.put(
          inputs.get(position),
          table.findColumn(name).isPresent()
              ? table.get(name)
              : new Column(name, Column.Naming.INDEX, zeros, labels.origin(), labels.missing()));
    }
    int last = first + inputs.size() - 1;
    if (table.findColumn(Libsvm.name(last + 1)).isPresent()) {
      notices.remark(
          table.source()
              + ": indices above "
              + last
              + " were not in training, and are not used. The model counts from "
              + first
              + ".");
    }
    return matches;
  }

  /** A file shows that it counts from 0 only by using that index, and a block may not. */
  private int firstIndex(Table table) {
    if (inputs.get(0).equals(Libsvm.name(0))) {
      return 0;
    }
    if (table.findColumn(Libsvm.name(0)).isEmpty()) {
      countedFromOne.add(table.source());
      return 1;
    }
    if (countedFromOne.contains(table.source())) {
      throw new InputException(
          table.source()
              + " first uses index 0 at or after "
              + table.place(0)
              + ", so the rows above were wrongly counted from 1. Add 0:0 to its first row.");
    }
    notices.remark(
        table.source()
            + " counts from 0, so index 0 is taken as the training column "
            + Words.quote(inputs.get(0))
            + ".");
    return 0;
  }

  private void refuseUnclearPositions(Table table, int width) {
    boolean numbered = inputs.get(0).equals(Libsvm.name(0)) || inputs.get(0).equals(Libsvm.name(1));
    if (!numbered && inputsInUse < inputs.size() && width <= inputsInUse) {
      throw new InputException(
          table.source()
              + ": its indices may or may not count the columns that training left out. If they do, add "
              + inputs.size()
              + ":0 to its first row; if not, give a table with names.");
    }
  }
}
