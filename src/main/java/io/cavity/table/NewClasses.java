package io.cavity.table;

import io.cavity.InputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Meets labels in order, and gathers those that are not yet classes. */
final class NewClasses {
  private final Classes known;
  private final Set<String> keys;
  private final List<String> added = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Arrivals arrivals = new Arrivals("class", "classes");
  private boolean hasWords;
  private String subject = "The label";
  private String pastLimit = "";

  NewClasses(Classes known) {
    this.known = known;
    keys = new HashSet<>(known.positions().keySet());
    hasWords = !known.names().stream().allMatch(NumberText::isNumber);
  }

  /** As in training, "None" and "-" are classes among words, but not among numbers. */
  boolean isMissing(String text, Missing missing, boolean isText) {
    if (Words.trim(text).isEmpty() || missing.isDeclared(text)) {
      return true;
    }
    if (known.exact() || isText || keys.contains(Levels.key(text, false))) {
      return false;
    }
    return (hasWords || keys.isEmpty()) ? missing.amongWords(text) : missing.amongNumbers(text);
  }

  /** Returns, for each row, whether it has a label. */
  boolean[] read(Column column) {
    subject = column.origin().source() + ": the label, column " + Words.quote(column.name()) + ",";
    boolean[] labelled = new boolean[column.size()];
    for (int row = 0; row < labelled.length; row++) {
      String text = column.cells().untrimmed(row);
      labelled[row] =
          counts.containsKey(text) || !isMissing(text, column.missing(), column.isText());
      if (labelled[row] && counts.merge(text, 1, Integer::sum) == 1 && add(text)) {
        arrivals.add(column, row);
        if (keys.size() == Limits.CLASSES + 1) {
          pastLimit = ", from " + column.origin().place(row) + " on";
        }
      }
    }
    return labelled;
  }

  void declare(String name, Missing missing) {
    if (isMissing(name, missing, false)) {
      throw new InputException(
          Words.quote(name) + " cannot be a class, since it is read as no label.");
    }
    add(name);
  }

  private boolean add(String text) {
    if (!keys.add(Levels.key(text, known.exact()))) {
      return false;
    }
    added.add(known.exact() ? text : Words.trim(text));
    hasWords |= !NumberText.isNumber(text);
    return true;
  }

  Arrivals arrivals() {
    return arrivals;
  }

  /** The known classes and the new. */
  Classes all() {
    if (added.isEmpty()) {
      return known;
    }
    if (looksContinuous()) {
      throw new InputException(
          subject
              + " looks continuous, with "
              + added.size()
              + " new numbers ("
              + Words.list(added)
              + "). Check that the column holds classes.");
    }
    if (keys.size() > Limits.CLASSES) {
      throw new InputException(
          subject
              + " has more classes than the limit of "
              + Limits.CLASSES
              + pastLimit
              + ". Check that it holds classes, and not measurements or ids.");
    }
    List<String> names = new ArrayList<>(known.names());
    names.addAll(added);
    return new Classes(Words.sorted(names), known.exact());
  }

  /** Many new fractions that come once each, where training did not accept as many classes. */
  private boolean looksContinuous() {
    int loneFractions = 0;
    for (String name : added) {
      BigDecimal number = NumberText.exact(name);
      loneFractions +=
          number != null && number.scale() > 0 && counts.getOrDefault(name, 0) == 1 ? 1 : 0;
    }
    return known.names().size() <= Classes.FEW && loneFractions > Classes.FEW;
  }
}
