package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import io.cavity.table.read.Libsvm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Pairs the columns of a training table with those of a later one, by name, position or index. */
final class ColumnMatching {
  private final Table table;
  private final ColumnPlan plan;
  private final Map<String, Column> matches = new HashMap<>();

  ColumnMatching(Table table, ColumnPlan plan, CellTallies tallies) {
    this.table = table;
    this.plan = plan;
    if (!table.columns(Column.Naming.INDEX).isEmpty()) {
      matchByIndex(table.columns(Column.Naming.INDEX), tallies);
      return;
    }
    NameIndex training = plan.columns();
    for (String name : training.all()) {
      Column column = table.findColumn(name).map(table::get).orElse(null);
      // "width" cannot stand in for "Width" if training had both.
      if (column != null
          && column.naming() != Column.Naming.POSITION
          && training.find(column.name()) == training.find(name)) {
        matches.put(name, column);
      }
    }
    List<Column> unnamed = table.columns(Column.Naming.POSITION);
    if (!unnamed.isEmpty()) {
      matchByPosition(unnamed);
    }
  }

  /** The unnamed columns may be all the training columns, all but the label, or just the inputs. */
  private void matchByPosition(List<Column> unnamed) {
    List<String> all = new ArrayList<>(plan.columns().all());
    all.removeAll(matches.keySet());
    List<String> withoutLabel = new ArrayList<>(all);
    withoutLabel.remove(plan.labelColumn());
    plan.columnFor(Role.EVENT).ifPresent(withoutLabel::remove);
    List<String> inputs = new ArrayList<>(all);
    inputs.retainAll(
        plan.inputs().features().stream().map(Feature::column).collect(Collectors.toSet()));
    for (List<String> names : List.of(all, withoutLabel, inputs)) {
      if (names.size() == unnamed.size()) {
        for (int i = 0; i < names.size(); i++) {
          matches.put(names.get(i), unnamed.get(i));
        }
        return;
      }
    }
    throw new InputException(
        Code.WRONG_CELL_COUNT,
        "%s has %s without names, but the model expects %s (%s), with or without the label. Give the columns names, or check {delimiter}.",
        table.place(),
        Words.count(unnamed.size(), "column"),
        withoutLabel.size(),
        Words.list(withoutLabel));
  }

  /** LIBSVM's indices count the columns but the label. Those past the table's highest are zeros. */
  private void matchByIndex(List<Column> indexed, CellTallies tallies) {
    List<String> inputs = new ArrayList<>(plan.columns().all());
    inputs.remove(plan.labelColumn());
    int inUse = plan.inputs().features().size();
    boolean isNumbered = List.of(Libsvm.name(0), Libsvm.name(1)).contains(inputs.get(0));
    if (!isNumbered && inUse < inputs.size() && indexed.size() - 1 <= inUse) {
      throw new InputException(
          Code.AMBIGUOUS_LAYOUT,
          "%s: its indices may or may not count the columns that training left out. If they do, add %s:0 to its first row; if not, give a table with names.",
          table.place(),
          inputs.size());
    }
    int first = inputs.get(0).equals(Libsvm.name(0)) ? 0 : firstIndex(inputs.get(0), tallies);
    Column labels = indexed.get(indexed.size() - 1);
    Column zeros = labels.with(Cells.of(new double[table.rowCount()]));
    matches.put(plan.labelColumn(), labels);
    for (int position = 0; position < inputs.size(); position++) {
      String name = Libsvm.name(first + position);
      matches.put(
          inputs.get(position), table.findColumn(name).map(table::get).orElse(zeros.named(name)));
    }
    int last = first + inputs.size() - 1;
    if (table.findColumn(Libsvm.name(last + 1)).isPresent()) {
      String template =
          "%s: indices above %s were not in training, and are not used. The model counts from %s.";
      tallies.remark(Notice.of(Code.UNUSED_DATA, template, table.place(), last, first));
    }
  }

  /** A file shows that it counts from 0 only by using that index, and a block may not. */
  private int firstIndex(String firstInput, CellTallies tallies) {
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
    String template = "%s counts from 0, so index 0 is taken as the training column %s.";
    tallies.remark(
        Notice.of(Code.ASSUMED_LAYOUT, template, table.place(), Place.quote(firstInput)));
    return 0;
  }

  boolean has(String trainingName) {
    return matches.containsKey(trainingName);
  }

  /** With the spellings of a missing cell that training had. */
  Column get(String trainingName) {
    Column column = matches.get(trainingName);
    if (column == null) {
      throw table.noSuchColumn(trainingName);
    }
    return column.alsoMissing(plan.missing());
  }
}
