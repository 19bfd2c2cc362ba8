package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs the columns of a training table with those of a later one, by name or by position. */
final class Matching {
  private final Table table;
  private final Map<String, Column> matches = new HashMap<>();

  Matching(
      Table table,
      Names training,
      String label,
      List<FittedFeature> features,
      Notices notices,
      Set<String> countedFromOne) {
    this.table = table;
    if (!table.columns().isEmpty() && table.columns().get(0).naming() == Column.Naming.INDEX) {
      matches.putAll(
          new IndexMatching(training, label, features.size(), notices, countedFromOne)
              .match(table));
      return;
    }
    List<Column> unnamed = new ArrayList<>();
    for (Column column : table.columns()) {
      if (column.naming() == Column.Naming.POSITION) {
        unnamed.add(column);
      }
    }
    for (String name : training.all()) {
      Column column = table.findColumn(name).isPresent() ? table.get(name) : null;
      // "width" cannot stand in for "Width" if training had both.
      if (column != null
          && column.naming() != Column.Naming.POSITION
          && training.find(column.name()) == training.find(name)) {
        matches.put(name, column);
      }
    }
    if (!unnamed.isEmpty()) {
      matchByPosition(unnamed, training.all(), label, features);
    }
  }

  /** The unnamed columns may be all the training columns, all but the label, or just the inputs. */
  private void matchByPosition(
      List<Column> unnamed, List<String> training, String label, List<FittedFeature> features) {
    List<String> all = new ArrayList<>(training);
    all.removeAll(matches.keySet());
    List<String> withoutLabel = new ArrayList<>(all);
    withoutLabel.remove(label);
    List<String> inputs = new ArrayList<>();
    for (Feature feature : features) {
      if (!matches.containsKey(feature.column())) {
        inputs.add(feature.column());
      }
    }
    for (List<String> names : List.of(all, withoutLabel, inputs)) {
      if (names.size() == unnamed.size()) {
        for (int i = 0; i < names.size(); i++) {
          matches.put(names.get(i), unnamed.get(i));
        }
        return;
      }
    }
    throw new InputException(
        table.source()
            + " has "
            + Words.count(unnamed.size(), "column")
            + " without names, but the model expects "
            + withoutLabel.size()
            + " ("
            + Words.list(withoutLabel)
            + "), with or without the label. Give the columns names, or check --delimiter.");
  }

  boolean has(String trainingName) {
    return matches.containsKey(trainingName);
  }

  Column get(String trainingName) {
    Column column = matches.get(trainingName);
    if (column == null) {
      throw table.noSuchColumn(trainingName);
    }
    return column;
  }
}
