package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Meets labels in order, and gathers those that are not yet classes. */
final class NewClasses {
  /** Up to this many whole numbers are always taken as classes. */
  static final int FEW = 20;

  private final List<String> known;
  private final boolean exact;
  private final Spellings.Rule rule;
  private Spellings spellings;
  private final List<String> added = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();
  final NewValueNotices arrivals = new NewValueNotices(Code.NEW_CLASS, "class", "classes");
  private boolean hasWords;

  private String pastLimit = "";

  NewClasses(List<String> known, boolean exact, Spellings.Rule rule) {
    this.known = known;
    this.exact = exact;
    this.rule = rule;
    spellings = new Spellings(known, rule, false, List.of());
    hasWords = !known.stream().allMatch(NumberText::isNumber);
  }

  /** As in training, "None" and "-" are classes among words, but not among numbers. */
  boolean isMissing(String text, Missing missing, boolean isText) {
    if (Words.trim(text).isEmpty() || missing.isDeclared(text)) {
      return true;
    }
    if (exact || isText || spellings.position(text) != null) {
      return false;
    }
    return (hasWords || size() == 0) ? missing.amongWords(text) : missing.amongNumbers(text);
  }

  /** Returns, for each row, whether it has a label. */
  boolean[] read(Column column) {

    List<String> coming =
        column.written().distinct().filter(text -> !column.isMissingWord(text)).toList();
    spellings = new Spellings(known, rule, column.isText(), coming);
    boolean[] labelled = new boolean[column.size()];
    for (int row = 0; row < labelled.length; row++) {
      String text = column.cells().untrimmed(row);
      labelled[row] =
          counts.containsKey(text) || !isMissing(text, column.missing(), column.isText());
      if (labelled[row] && counts.merge(text, 1, Integer::sum) == 1 && add(text)) {
        arrivals.add(column, row);
        if (size() == Limits.CLASSES + 1) {
          pastLimit = ", from " + column.place(row).row() + " on";
        }
      }
    }
    return labelled;
  }

  void declare(String name, Missing missing) {
    if (isMissing(name, missing, false)) {
      throw new InputException(
          Code.BAD_VALUE, "%s cannot be a class, since it is read as no label.", Place.quote(name));
    }
    add(name);
  }

  private boolean add(String text) {
    if (!spellings.add(text)) {
      return false;
    }
    added.add(spellings.rule().name(text));
    hasWords |= !NumberText.isNumber(text);
    return true;
  }

  private int size() {
    return known.size() + added.size();
  }

  /** The known classes and the new, which were read from these cells or else declared. */
  List<String> all(@Nullable Column cells) {
    if (added.isEmpty()) {
      return known;
    }
    if (looksContinuous()) {
      throw refusal(
          cells,
          Code.NOT_CLASSES,
          "looks continuous, with %s new numbers (%s). Check that the column holds classes.",
          added.size(),
          Words.list(added));
    }
    if (size() > Limits.CLASSES) {
      throw refusal(
          cells,
          Code.PAST_LIMIT,
          "has more classes than the limit of %s%s. Check that it holds classes, and not measurements or ids.",
          Limits.CLASSES,
          pastLimit);
    }
    return NumberText.sorted(Words.concat(known, added));
  }

  private InputException refusal(
      @Nullable Column cells, Code code, String problem, Object... arguments) {
    return cells == null
        ? new InputException(code, "The label " + problem, arguments)
        : cells.refusal(code, Label.SUBJECT + problem, arguments);
  }

  /** Many new fractions that come once each, where training did not accept as many classes. */
  private boolean looksContinuous() {
    int loneFractions = 0;
    for (String name : added) {
      BigDecimal number = NumberText.exact(name);
      loneFractions +=
          number != null && number.scale() > 0 && counts.getOrDefault(name, 0) == 1 ? 1 : 0;
    }
    return known.size() <= FEW && loneFractions > FEW;
  }
}
