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
public final class NewClasses {
  private final Classes known;
  private Spellings spellings;
  private final List<String> added = new ArrayList<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final NewValueNotices arrivals = new NewValueNotices(Code.NEW_CLASS, "class", "classes");
  private boolean hasWords;
  private @Nullable Column lastRead;
  private String pastLimit = "";

  public NewClasses(Classes known) {
    this.known = known;
    spellings = new Spellings(known.names(), known.rule(), false, List.of());
    hasWords = !known.names().stream().allMatch(NumberText::isNumber);
  }

  /** As in training, "None" and "-" are classes among words, but not among numbers. */
  public boolean isMissing(String text, Missing missing, boolean isText) {
    if (Words.trim(text).isEmpty() || missing.isDeclared(text)) {
      return true;
    }
    if (known.exact() || isText || spellings.position(text) != null) {
      return false;
    }
    return (hasWords || size() == 0) ? missing.amongWords(text) : missing.amongNumbers(text);
  }

  /** Returns, for each row, whether it has a label. */
  public boolean[] read(Column column) {
    lastRead = column;
    List<String> coming =
        DistinctValues.written(column)
            .distinct()
            .filter(text -> !column.isMissingWord(text))
            .toList();
    spellings = new Spellings(known.names(), known.rule(), column.isText(), coming);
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

  public void declare(String name, Missing missing) {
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
    return known.names().size() + added.size();
  }

  public NewValueNotices arrivals() {
    return arrivals;
  }

  /** The known classes and the new. */
  public Classes all() {
    if (added.isEmpty()) {
      return known;
    }
    if (looksContinuous()) {
      throw refusal(
          Code.NOT_CLASSES,
          "looks continuous, with %s new numbers (%s). Check that the column holds classes.",
          added.size(),
          Words.list(added));
    }
    if (size() > Limits.CLASSES) {
      throw refusal(
          Code.PAST_LIMIT,
          "has more classes than the limit of %s%s. Check that it holds classes, and not measurements or ids.",
          Limits.CLASSES,
          pastLimit);
    }
    Classes all =
        new Classes(Words.sorted(Words.concat(known.names(), added)), known.exact(), known.rule());
    if (lastRead != null) {
      all.requireDistinct(lastRead, known);
    }
    return all;
  }

  private InputException refusal(Code code, String problem, Object... arguments) {
    return lastRead == null
        ? new InputException(code, "The label " + problem, arguments)
        : Classes.refusal(lastRead, code, problem, arguments);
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
