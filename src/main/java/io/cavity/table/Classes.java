package io.cavity.table;

import io.cavity.InputException;
import io.cavity.io.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The values of the label.
 *
 * @param names in sort order, as the user wrote them
 * @param exact whether letter case and outer spaces tell labels apart
 */
record Classes(List<String> names, boolean exact) {
  /** Up to this many whole numbers are always taken as classes. */
  static final int FEW = 20;

  /** Finds the classes of a training column, which the user may have called categorical. */
  static Classes fit(Column column, boolean exact, boolean categorical, Consumer<String> warnings) {
    return fit(column, exact, categorical, 2, warnings);
  }

  /** Where fewer than two classes will do, the column is only the start of the labels. */
  static Classes fit(
      Column column, boolean exact, boolean categorical, int fewest, Consumer<String> warnings) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (int row = 0; row < column.size(); row++) {
      counts.merge(column.cells().untrimmed(row), 1, Integer::sum);
    }
    Levels levels = levels(counts, column, exact);
    String subject =
        column.origin().source() + ": the label, column " + Words.quote(column.name()) + ", ";
    if (levels.size() < fewest) {
      String found =
          levels.size() == 0
              ? "has no values"
              : "has only one class, " + Words.quote(levels.names().get(0));
      String hint =
          levels.size() > 0 && levels.total() < column.size() && !exact
              ? ", or give --exact-labels if a label such as NA is a class."
              : ".";
      throw new InputException(
          subject
              + found
              + ". A classifier needs two classes or more: choose the label with --label"
              + hint);
    }
    List<String> names = levels.names();
    if (!categorical && !column.isText() && looksContinuous(names, levels)) {
      throw new InputException(
          subject
              + "looks continuous, with "
              + names.size()
              + " different numbers in "
              + levels.total()
              + " rows. Choose a column of classes with --label, or name this one in --categorical if these are classes.");
    }
    if (names.size() > Limits.CLASSES) {
      throw new InputException(
          subject
              + "has "
              + names.size()
              + " classes, more than the limit of "
              + Limits.CLASSES
              + ". Choose the label with --label.");
    }
    if (!categorical && names.size() > FEW && 3L * names.size() > 2L * levels.total()) {
      throw new InputException(
          subject
              + "differs in "
              + (names.size() == levels.total() ? "every row" : "most rows")
              + ", like an id or free text. Choose a column of classes with --label.");
    }
    if (!categorical
        && !column.isText()
        && names.size() > FEW
        && names.stream().allMatch(DateText::isDate)) {
      throw new InputException(subject + "holds dates. Choose a column of classes with --label.");
    }
    if (!levels.firstMerged().isEmpty()) {
      List<String> merged = levels.firstMerged().stream().map(Words::quote).toList();
      warnings.accept(
          subject
              + "has spellings that differ only in case or spaces, such as "
              + merged.get(0)
              + " and "
              + merged.get(1)
              + ". They were merged; --exact-labels keeps them apart.");
    }
    Classes classes = new Classes(names, exact);
    if (fewest >= 2) {
      classes.reportLoneClasses(column, levels, warnings);
    }
    return classes;
  }

  /** In a table that is not tiny, a label that comes only once may be a slip of the pen. */
  private void reportLoneClasses(Column column, Levels levels, Consumer<String> warnings) {
    List<String> lone = new ArrayList<>();
    for (String name : names) {
      if (levels.count(name) == 1) {
        lone.add(name);
      }
    }
    if (lone.isEmpty() || levels.total() < FEW) {
      return;
    }
    int wanted = names.indexOf(lone.get(0));
    int[] indices = indices(column);
    int row = 0;
    while (indices[row] != wanted) {
      row++;
    }
    warnings.accept(
        column.place(row)
            + ": only this row has the class "
            + Words.quote(lone.get(0))
            + (lone.size() > 1 ? ", and " + (lone.size() - 1) + " more have one row each" : "")
            + ". Check the spelling.");
  }

  /** "None" and "-" are classes among words, but not among numbers. */
  private static Levels levels(Map<String, Integer> counts, Column column, boolean exact) {
    Missing missing = column.missing();
    int numbers = 0;
    int words = 0;
    for (String text : counts.keySet()) {
      if (!missing.amongNumbers(text)) {
        numbers += NumberText.isNumber(text) ? 1 : 0;
        words += NumberText.isNumber(text) ? 0 : 1;
      }
    }
    boolean numeric = numbers >= 2 && words == 0 && !column.isText();
    Levels levels = new Levels(exact);
    for (Map.Entry<String, Integer> entry : counts.entrySet()) {
      String text = entry.getKey();
      boolean usual = numeric ? missing.amongNumbers(text) : column.isMissingWord(text);
      if (!text.isEmpty() && !missing.isDeclared(text) && (exact || !usual)) {
        levels.add(text, entry.getValue());
      }
    }
    return levels;
  }

  /** Classes recur; measurements have many values, or many that come only once. */
  private static boolean looksContinuous(List<String> names, Levels levels) {
    boolean fractions = false;
    int singles = 0;
    for (String name : names) {
      if (!NumberText.isNumber(name)) {
        return false;
      }
      BigDecimal number = NumberText.exact(name);
      fractions |= number == null || number.scale() > 0;
      singles += levels.count(name) == 1 ? 1 : 0;
    }
    if (fractions) {
      return names.size() > FEW || (names.size() > 2 && 2 * singles > names.size());
    }
    return names.size() > FEW
        ? 10 * singles >= names.size()
        : names.size() >= 10 && 2 * singles > names.size();
  }

  /** Each row's position in {@link #names}, or -1 where it has no label. */
  int[] indices(Column column) {
    Map<String, Integer> positions = positions();
    Map<String, Integer> known = new HashMap<>();
    int[] indices = new int[column.size()];
    for (int row = 0; row < indices.length; row++) {
      String text = column.cells().untrimmed(row);
      Integer index = known.get(text);
      if (index == null) {
        index =
            column.missing().isDeclared(text)
                ? -1
                : positions.getOrDefault(Levels.key(text, exact), -1);
        if (index < 0 && !column.missing().amongNumbers(text)) {
          throw column.fault(
              row,
              "is not one of the model's classes ("
                  + (names.isEmpty() ? "it has none yet" : Words.list(names))
                  + "). Correct it, or name it with --missing.");
        }
        known.put(text, index);
      }
      indices[row] = index;
    }
    return indices;
  }

  Map<String, Integer> positions() {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      positions.put(Levels.key(names.get(i), exact), i);
    }
    return positions;
  }

  static Classes fromJson(Json json) {
    Classes classes =
        new Classes(json.get("classes").items(Json::text), json.get("exact_labels").flag());
    if (classes.positions().size() != classes.names.size() || classes.names.contains("")) {
      throw new Json.Malformed("the classes are not distinct");
    }
    return classes;
  }
}
