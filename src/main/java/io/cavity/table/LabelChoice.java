package io.cavity.table;

import io.cavity.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Checks the last column as the label when the user has named none, and looks for a better. */
final class LabelChoice {
  private static final Set<String> LABEL_NAMES =
      Set.of("class", "label", "target", "outcome", "response", "diagnosis");
  private static final int FEW_CLASSES = 10;

  private LabelChoice() {}

  /**
   * The last column if it can be a label; otherwise the only one that can and is named like one.
   *
   * @param free the columns without another role, in order
   * @param partial whether a label may have under two classes so far
   */
  static String among(
      List<Column> free,
      Set<String> categorical,
      boolean exact,
      boolean partial,
      Consumer<String> warnings) {
    Column last = free.get(free.size() - 1);
    if (free.size() == 1 || isNamedAsLabel(last) || categorical.contains(last.name())) {
      return last.name();
    }
    List<Column> others = free.subList(0, free.size() - 1);
    List<String> named = withFewValues(others.stream().filter(LabelChoice::isNamedAsLabel));
    if (partial && named.isEmpty()) {
      named =
          others.stream()
              .filter(column -> isNamedAsLabel(column) && hasOneValueAtMost(column))
              .map(Column::name)
              .toList();
    }
    String subject = last.origin().source() + ": the label is ";
    try {
      Classes.fit(last, exact, false, repeatedLater -> {});
    } catch (InputException refusal) {
      if (named.size() != 1) {
        if (partial && couldBeClasses(last, exact)) {
          return last.name();
        }
        throw withCandidates(refusal, withFewValues(others.stream()));
      }
      warnings.accept(
          subject
              + "column "
              + Words.quote(named.get(0))
              + ", since the last, "
              + Words.quote(last.name())
              + ", does not hold classes. To choose, give --label.");
      return named.get(0);
    }
    if (!named.isEmpty()) {
      warnings.accept(
          subject
              + "the last column, "
              + Words.quote(last.name())
              + ". If it should be "
              + Words.quote(named.get(0))
              + ", give --label.");
    }
    return last.name();
  }

  /** The last column named like a label, or else a last column that is a fifth blank or more, or else a new one. */
  static String ofPool(List<Column> free, boolean exact) {
    for (int i = free.size() - 1; i >= 0; i--) {
      if (isNamedAsLabel(free.get(i))) {
        return free.get(i).name();
      }
    }
    Column last = free.get(free.size() - 1);
    return free.size() > 1 && isPartlyBlank(last) && couldBeClasses(last, exact)
        ? last.name()
        : "label";
  }

  private static boolean isPartlyBlank(Column column) {
    long blanks = 0;
    for (int row = 0; row < column.size(); row++) {
      blanks += column.isMissingWord(column.text(row)) ? 1 : 0;
    }
    return 5 * blanks >= column.size();
  }

  private static boolean couldBeClasses(Column column, boolean exact) {
    try {
      Classes.fit(column, exact, false, 0, repeatedLater -> {});
      return true;
    } catch (InputException refusal) {
      return false;
    }
  }

  private static boolean hasOneValueAtMost(Column column) {
    for (int row = 1; row < column.size(); row++) {
      if (!column.text(row).equals(column.text(0))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isNamedAsLabel(Column column) {
    return LABEL_NAMES.contains(Words.fold(column.name()));
  }

  private static List<String> withFewValues(Stream<Column> columns) {
    return columns.filter(LabelChoice::hasFewValues).map(Column::name).toList();
  }

  private static boolean hasFewValues(Column column) {
    Set<String> values = new HashSet<>();
    int most = isNamedAsLabel(column) ? Limits.CLASSES : FEW_CLASSES;
    for (int row = 0; row < column.size() && values.size() <= most; row++) {
      values.add(column.text(row));
    }
    return values.size() >= 2 && values.size() <= Math.min(most, column.size() / 2);
  }

  private static InputException withCandidates(InputException refusal, List<String> candidates) {
    return candidates.isEmpty()
        ? refusal
        : new InputException(
            refusal.getMessage() + " Columns with few values: " + Words.list(candidates), refusal);
  }
}
