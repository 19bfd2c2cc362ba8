package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.util.List;
import java.util.Locale;

/** Whether classes are grades, and what puts them in order. */
public enum Grading {
  NONE,
  /** They are numbers, and a new one takes its place among them. */
  BY_VALUE,
  /** The user or the source has listed them all, lowest first. */
  LISTED;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Refuses a list with fewer than two grades, a blank, or one grade twice. */
  static List<String> distinct(List<String> listed, Spellings.Rule rule, Missing missing) {
    if (listed.size() < 2) {
      throw new InputException(
          Code.BAD_VALUE, "{grades} needs two grades or more, lowest first, such as low,high.");
    }
    Spellings seen = new Spellings(List.of(), rule, true, listed);
    for (String name : listed) {
      if (Words.trim(name).isEmpty() || missing.isDeclared(name)) {
        String text = "{grades} has %s, which is read as no label.";
        throw new InputException(Code.BAD_VALUE, text, Place.quote(name));
      }
      if (!seen.add(name)) {
        throw new InputException(Code.BAD_VALUE, "{grades} has %s twice.", Place.quote(name));
      }
    }
    return listed.stream().map(rule::name).toList();
  }

  /** Refuses a label among these that this order has no place for. */
  void requirePlaces(List<String> names, Column column) {
    if (this == BY_VALUE && names.stream().anyMatch(name -> NumberText.exact(name) == null)) {
      throw column.refusal(
          Code.BAD_VALUE,
          Label.SUBJECT
              + "has grades that are not all plain numbers (%s), so their order is unknown. Fit with {grades}, and list them from the lowest.",
          Words.list(names));
    }
  }
}
