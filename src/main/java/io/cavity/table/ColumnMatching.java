package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Feature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Pairs the columns of a training table with those of a later one, by name or by position. */
final class ColumnMatching {
  private final Table table;
  private final ColumnPlan plan;
  private final Map<String, Column> matches = new HashMap<>();

  ColumnMatching(Table table, ColumnPlan plan, CellTallies tallies) {
    this.table = table;
    this.plan = plan;
    if (!table.columns(Column.Naming.INDEX).isEmpty()) {
      matches.putAll(IndexMatching.match(table, plan, tallies));
      return;
    }
    NameIndex training = plan.columns();
    for (String name : training.all()) {
      Column column = table.findColumn(name).isPresent() ? table.get(name) : null;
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
