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
  final List<NewValue> arrivals = new ArrayList<>();
  private boolean hasWords;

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
    if (exact || isText || spellings.position(text) >= 0) {
      return false;
    }
    boolean mayBeWords = hasWords || (known.isEmpty() && added.isEmpty());
    return mayBeWords ? missing.amongWords(text) : missing.amongNumbers(text);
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
        arrivals.add(new NewValue(column, row));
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

  /** The known classes and the new. */
  List<String> all() {
    if (known.size() <= FEW && added.stream().filter(this::isLoneFraction).count() > FEW) {
      String problem =
          "looks continuous, with %s new numbers (%s). Check that the column holds classes, or fit afresh with {target number}.";
      throw arrivals
          .get(0)
          .cells()
          .refusal(Code.NOT_CLASSES, Label.SUBJECT + problem, added.size(), Words.list(added));
    }
    if (!added.isEmpty() && known.size() + added.size() > Limits.CLASSES) {
      String problem =
          "has more classes than the limit of %s%s. Check that it holds classes, and not measurements or ids.";
      if (arrivals.isEmpty()) {
        throw new InputException(Code.PAST_LIMIT, "The label " + problem, Limits.CLASSES, "");
      }
      NewValue first = arrivals.get(Math.max(0, Limits.CLASSES - known.size()));
      String from = ", from " + first.place().row() + " on";
      throw first.cells().refusal(Code.PAST_LIMIT, Label.SUBJECT + problem, Limits.CLASSES, from);
    }
    return added.isEmpty() ? known : NumberText.sorted(Words.concat(known, added));
  }

  private boolean isLoneFraction(String name) {
    BigDecimal number = NumberText.exact(name);
    return number != null && number.scale() > 0 && counts.getOrDefault(name, 0) == 1;
  }
}
